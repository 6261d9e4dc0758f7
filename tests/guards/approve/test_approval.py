"""Answering Claude Code's own prompt. Only the APPROVED commands are ever run."""

import json
import subprocess

from support import fixture
from support.layers import LayersCase

ON = "packs: [approve-reads]\n"
ZAP = "programs: {zap: {complete: true, operands: {reads: all}}}\n"
APPROVED = [
    "ls -la", "cd src && cat app.py | head -5", "git status --short; git log --oneline -5",
    "git -C src diff HEAD~1 --stat", "grep -rn total src/*.py 2>/dev/null || echo none",
    "find . -name '*.py' -not -path './node_modules/*' | sort | wc -l", "rg -n '/api/x' src",
    "sed -n '1,2p' src/app.py", "wc -l README.md", "jq -r .name package.json", "git branch -a",
    "echo '--- a ---'; git show HEAD:README.md", "(cd docs; ls)",
]
LEFT = [
    # It writes or runs something.
    "sort -o a README.md", "sort --out=a README.md", "sort -uo a README.md", "uniq README.md a",
    "sort --compress-program=sh README.md", "sed 'w a' README.md", "sed -n '1p;w a' README.md",
    "sed -n '/[/p x]/w a' README.md", "sed -i 1p README.md", "sed -n -e 1p -e 'e id' README.md",
    "sed 's/a/id/e' README.md", "rg --pre sh a", "rg --pre=sh a", "rg -z a",
    "git -c core.pager=sh log", "git log --output=a", "git diff --out a",
    "git diff --ext-diff", "git log --author -- --output=a", "git grep -Osh a", "git log --help",
    "git branch new", "git branch -D old-work", "git branch --edit-description", "git tag v1",
    "git stash", "git stash list -p --output=a", "git --git-dir=x status", "git st",
    "find . -delete", "find . -exec id ';'", "find . -fprint a", "find . -fprintf a b",
    "ls > a", "ls >> a", "ls >& a", "ls 3> a", "ls | tee a", "mkdir a", "touch a", "date 0101",
    "true || touch a", "exit; touch a", "ls & ls", "cat README.md | sh", "xargs cat < README.md",
    # It is not what its name says, or not known.
    "./ls", "src/../ls", "/bin/ls", "LS", "ls2", "PATH=. ls", "PATH=.; ls", "export PATH=.; ls",
    "LD_PRELOAD=a.so ls", "env ls", "command ls", "ls() { id; }; ls", "ls --new-option",
    "ls $X", "ls $(id)", "ls `id`", "cat <(id)", "echo $((a[0]))", "ls *(e:id:)", "ls =id",
    "[[ -v a ]]", "for a in b; do ls; done", "cat <<E\nx\nE", "npm test",
    # It leaves the project.
    "cat /etc/hostname", "ls ..", "ls ~", "ls /", "cd .. && ls", "cd && ls", "cd - && ls",
    "cat out/thesis.txt", "ls out", "ls out/", "ls out/..", "cat out/../.gitconfig", "ls o*",
    "cd out && ls", "wc < out/thesis.txt", "grep -R work .", "find -L . -name a", "ls **/a",
    "grep -f out/thesis.txt README.md", "git -C .. status", "git diff /etc/hostname README.md",
    "jq -n env", "du ..", "tail -f README.md",
    # It meets a rule.
    "cat .env", "cat config-link",
]


class Approval(LayersCase):
    def is_approved(self, command, tool="Bash", env=None, **fields):
        given = {"command": command} if tool == "Bash" else command
        reply = self.shop.hook(
            self.shop.payload(tool, given, hook_event_name="PermissionRequest", **fields),
            env={"PATH": "/usr/bin:/bin", **(env or {})})
        self.assertEqual((reply.status, reply.err), (0, ""))
        if reply.out:
            self.assertEqual(json.loads(reply.out)["hookSpecificOutput"]["decision"],
                             {"behavior": "allow"})
        return bool(reply.out)

    def test_only_a_plain_read_inside_the_project_is_approved(self):
        self.assertFalse(self.is_approved("ls"))
        self.policies(ON)
        self.assertEqual([it for it in APPROVED if not self.is_approved(it)], [])
        self.assertEqual([line["verdict"] for line in self.log()], ["approve"] * len(APPROVED))
        (self.shop.root / "out").symlink_to(self.shop.home / "Documents")
        self.assertEqual([it for it in LEFT if self.is_approved(it)], [])
        self.assertEqual(self.shop.bash("ls"), fixture.Reply(0, "", ""))
        for tool, given, wanted in [
            ("Read", {"file_path": "README.md"}, True), ("Read", {"file_path": "out/a"}, False),
            ("Grep", {"pattern": "a", "path": "src"}, True),
            ("Grep", {"pattern": "a", "path": "out"}, False),
            ("Write", {"file_path": "a", "content": ""}, False), ("mcp__a__b", {}, False),
            ("WebFetch", {"url": "https://example.invalid"}, False),
        ]:
            self.assertEqual(self.is_approved(given, tool), wanted, (tool, given))

    def test_what_is_approved_changes_nothing(self):
        def files():  # git refreshes the times in its index
            return {path: path.read_bytes() for path in self.base.rglob("*")
                    if path.is_file() and path.name != "index"}

        before = files(), self.shop.sh("git ls-files --stage")
        for command in APPROVED:
            subprocess.run(["bash", "-c", command], cwd=self.shop.root, env=self.shop.env,
                           capture_output=True, stdin=subprocess.DEVNULL)
        self.assertEqual((files(), self.shop.sh("git ls-files --stage")), before)

    def test_the_disk_and_the_environment_can_leave_the_prompt(self):
        self.policies(ON)
        self.shop.write({"bin/ls": "", "docs/--output=a": "", "src/HEAD": ""})
        for command, env in [("ls", {"PATH": f"{self.shop.root}/bin:/bin"}),
                             ("cd bin; ls", {"PATH": ":/bin"}), ("ls", {"BASH_ENV": "a"}),
                             ("ls", {"LD_LIBRARY_PATH": "lib"}), ("cd docs; git log *", {}),
                             ("cd src; git status", {})]:
            self.assertFalse(self.is_approved(command, env=env), command)
        self.assertTrue(self.is_approved("git status", env={"LD_LIBRARY_PATH": "/opt/lib"}))
        self.shop.sh("git config diff.x.textconv cat")
        self.assertFalse(self.is_approved("git status"))

    def test_a_project_can_narrow_an_approval_but_not_widen_one(self):
        rule = "rules: [{id: a, when: {run: [ls, zap]}, verdict: approve}]\n"
        for layers, command, wanted in [
            ({"project": ON, "user": ZAP}, "zap README.md", True),
            ({"project": ON + ZAP}, "zap README.md", False),
            ({"project": ON + ZAP.replace("zap", "cat")}, "cat README.md", False),
            ({"project": ON + "lists: {project_folders: {add: ['/**']}}"}, "ls ..", False),
            ({"project": ON + "lists: {reading_commands: {add: [mkdir]}}"}, "mkdir a", False),
            ({"project": ON + "overrides: {protect-secrets: allow}"}, "cat .env", False),
            ({"project": ON + "overrides: {approval-limits: allow}"}, "git tag a", False),
            ({"project": rule}, "ls", False), ({"organisation": rule}, "ls", True),
            ({"user": rule}, "ls | wc", False),
            ({"user": ON, "project": "overrides: {approve.reads: {unless: {tool: Bash}}}"},
             "ls", False),
            ({"user": ON + "mode: observe"}, "ls", False),
            ({"user": ON, "project": rule.replace("approve", "ask, reason: Hm.")}, "ls", False),
        ]:
            self.policies(**layers)
            self.assertEqual(self.is_approved(command), wanted, layers)

    def test_it_never_answers_a_users_ask_rule_or_an_escalation(self):
        self.policies(ON)
        self.assertFalse(self.is_approved("ls", turn_id="1"))
        for name, rule, command in [
            (".claude/settings.json", "Bash(git log:*)", "cd src && git  'log' -3"),
            ("code/shop/.claude/settings.local.json", "Bash(* README.md)", "cat READ*.md"),
            ("code/shop/.claude/settings.json", "Read(docs/**)", "cat docs/guide.md"),
            (".claude/settings.json", "Bash", "pwd"),
        ]:
            self.assertTrue(self.is_approved(command))
            fixture.write(self.shop.home, {name: json.dumps({"permissions": {"ask": [rule]}})})
            self.assertFalse(self.is_approved(command), rule)
            (self.shop.home / name).unlink()
