"""harness port, and the hook as Codex and Cursor call it."""

import json
import unittest

from support.fixture import build, build_empty, scratch_folder

PLAN = "docs/tasks/master-plan.md"
TASK = "docs/tasks/active/TASK-007-totals.md"
ADR = "docs/architecture/decisions/ADR-001-db.md"
ROW = "| TASK-007 | Totals | Active |"
KEY = "AK" + "IAQ7R2M9T4V6B1N8C3"
FILES = {
    ".claude/harness.yaml": "packs: [guard-board, protect-adr, guard-agent-spawn]\n",
    ".claude/agents/code-reviewer.md": "---\nname: code-reviewer\ntools: Read\nmodel: opus\n---\n",
    ".claude/agents/dev.md": "---\nname: dev\n---\n",
    PLAN: f"Draft plan.\n\n| Task | Title | Status |\n|---|---|---|\n{ROW}\n",
    TASK: "---\nstatus: Active\n---\nRound them.\n",
    ADR: "---\nstatus: Accepted\n---\n",
    "old.py": f"KEY = '{KEY}'\nsize = 1\n",
}

# The body of a patch, and the rule that stops it.
PATCHES = [
    ("*** Add File: new.txt\n+cat .env", None),
    ("*** Add File: .env\n+A=1", "secrets.overwrite"),
    ("*** Add File: a.txt\n+a\n  *** Delete File: src/../.env  ", "secrets.delete"),
    ("*** Update File: .env\n*** Move to: docs/env.txt\n@@\n+A=1", "secrets.read"),
    ("*** Update File: README.md\n@@\n *** Delete File: .env\n+more", None),
    (f"*** Add File: a.py\n+KEY = '{KEY}'", "secrets.key-in-"),
    (f"*** Update File: {PLAN}\n@@\n-Draft plan.\n+Final plan.", None),
    (f"*** Update File: {PLAN}\n@@ Draft plan.\n {ROW}  \n+\n+Notes.\n*** End of File", None),
    (f"*** Delete File: {PLAN}\n*** Add File: {PLAN}\n"
     + "\n".join("+" + line for line in FILES[PLAN].replace("Draft", "New").splitlines()), None),
    (f"*** Update File: {PLAN}\n@@\n-{ROW}\n+{ROW.replace('Active', 'Done')}", "board.edit-row"),
    (f"*** Update File: {PLAN}\n@@\n+| TASK-008 | Tax | Planned |", "board.edit-row"),
    (f"*** Update File: {PLAN}\n@@\n-not there\n+new", "board.edit-row"),
    (f"*** Delete File: {PLAN}", "board.edit-row"),
    (f"*** Update File: {TASK}\n@@\n-Round them.\n+Round up.", None),
    (f"*** Update File: {TASK}\n@@\n-status: Active\n+status: Done", "board.edit-status"),
    (f"*** Update File: {TASK}\n*** Move to: {TASK.replace('active', 'done')}\n@@\n+x",
     "board.edit-status"),
    (f"*** Update File: {ADR}\n@@\n+More.", "adr.accepted"),
    ("*** Add File: .codex/hooks.json\n+{}", "harness.change-config"),
]


def patch(body):
    return f"*** Begin Patch\n{body}\n*** End Patch\n"


class Registration(unittest.TestCase):
    def setUp(self):
        self.shop = build_empty(scratch_folder(self))

    def test_uninstall_leaves_no_sign_of_a_host_that_only_we_set_up(self):
        self.shop.sh("harness port --tool all && harness port --tool opencode && harness uninstall")
        for name in (".codex", ".cursor", ".opencode"):
            self.assertFalse((self.shop.root / name).exists(), name)

    def test_it_keeps_what_is_there_and_uninstall_restores_every_byte(self):
        theirs = {
            ".codex/hooks.json": {"hooks": {"PreToolUse": [
                {"matcher": "Bash", "hooks": [{"type": "command", "command": "./mine"}]}]}},
            ".cursor/hooks.json": {"version": 1, "hooks": {"preToolUse": [{"command": "./mine"}]}}}
        texts = {name: json.dumps(value, indent=4) + "\n" for name, value in theirs.items()}
        self.shop.write(texts)
        self.assertIn("/hooks", self.shop.harness("port", "--tool", "all").out)
        self.assertEqual(self.shop.harness("port", "--tool", "all").out.count("Already"), 2)
        cursor = json.loads((self.shop.root / ".cursor/hooks.json").read_text())
        self.assertEqual([h.get("failClosed") for h in cursor["hooks"]["preToolUse"]], [None, True])
        self.assertFalse((self.shop.home / ".codex").exists(), "it must not grant trust")
        self.shop.harness("uninstall")
        self.assertEqual({name: (self.shop.root / name).read_text() for name in texts}, texts)

    def test_user_and_dry_run(self):
        self.assertIn("Would", self.shop.harness("port", "--tool", "all", "--dry-run").out)
        self.shop.harness("port", "--tool", "codex", "--user")
        self.assertEqual(self.shop.sh("git status --porcelain"), "")
        hooks = self.shop.home / ".codex/hooks.json"
        self.assertIn("--host codex", hooks.read_text())
        self.shop.harness("uninstall", "--user")
        self.assertFalse(hooks.exists())

    def test_one_file_that_does_not_parse_leaves_all_alone(self):
        self.shop.write({".cursor/hooks.json": "{"})
        self.assertEqual(self.shop.harness("port", "--tool", "all").status, 1)
        self.assertFalse((self.shop.root / ".codex").exists())
        self.assertEqual(self.shop.harness("port").status, 2)

    def test_the_self_test_covers_every_host(self):
        reply = self.shop.harness("port", "--self-test", "--json")
        trials = json.loads(reply.out)
        self.assertEqual([trial for trial in trials if not trial["ok"]], [])
        self.assertEqual(len({trial["host"] for trial in trials}), 11)
        self.assertEqual(reply.status, 0)


class Adapters(unittest.TestCase):
    def setUp(self):
        self.shop = build(scratch_folder(self))
        self.shop.write(FILES)

    def codex(self, tool, tool_input, **fields):
        return self.shop.hook(self.shop.payload(tool, tool_input, turn_id="1", **fields))

    def cursor(self, event, **fields):
        reply = self.shop.hook({"hook_event_name": event, "cursor_version": "2", "cwd": "",
                                "workspace_roots": [str(self.shop.root)], **fields},
                               "--host", "cursor")
        permission = json.loads(reply.out)["permission"]
        self.assertEqual(reply.status, 2 if permission == "deny" else 0)
        return permission

    def assert_stopped_by(self, reply, rule):
        self.assertEqual((reply.status, reply.out), (2 if rule else 0, ""), reply.err)
        self.assertIn(rule or "", reply.err)

    def test_a_patch_is_judged_alike_as_a_tool_and_through_the_shell(self):
        for body, rule in PATCHES:
            for tool, command in (("apply_patch", patch(body)),
                                  ("Bash", f"apply_patch <<'EOF'\n{patch(body)}EOF")):
                with self.subTest(tool=tool, body=body):
                    self.assert_stopped_by(self.codex(tool, {"command": command}), rule)

    def test_a_patch_in_the_shell_follows_cd_and_may_be_an_argument(self):
        command = f"cd docs/tasks && apply_patch '{patch('*** Delete File: master-plan.md')}'"
        self.assert_stopped_by(self.codex("Bash", {"command": command}), "board.edit-row")

    def test_only_added_lines_count_as_content(self):
        body = f"*** Update File: old.py\n@@\n-KEY = '{KEY}'\n+KEY = None"
        self.assert_stopped_by(self.codex("apply_patch", {"command": patch(body)}), None)

    def test_the_log_names_a_patchs_files_and_none_of_its_content(self):
        self.codex("apply_patch", {"command": patch("*** Add File: .env\n+A=private-words")})
        log = (self.shop.root / ".claude/state/decisions.jsonl").read_text()
        self.assertEqual(json.loads(log)["call"], "apply_patch .env")
        self.assertNotIn("private-words", log)

    def test_a_shell_left_open_is_stopped_in_codex_alone(self):
        for command in ("bash", "exec zsh -l", "sudo sh", "bash -c bash", "bash -s", "pwsh"):
            with self.subTest(command):
                self.assert_stopped_by(self.codex("Bash", {"command": command}), "open-shell")
                self.assertEqual(self.shop.bash(command).verdict, "allow")
        for command in ("bash -lc ls", "sh <<< ls", "sh < run.sh", 'bash "$SCRIPT"', "which bash"):
            with self.subTest(command):
                self.assert_stopped_by(self.codex("Bash", {"command": command}), None)

    def test_both_spawn_tools_are_dispatches(self):
        for tool, tool_input, rule in [
            ("spawn_agent", {"agent_type": "explorer", "message": "Look"}, None),
            ("spawn_agent", {"message": "Do it"}, "gate.unknown-seat"),
            ("spawn_agent", {"agent_type": "dev", "message": "Do it"}, "gate.no-task"),
            ("spawn_agent", {"agent_type": "dev", "message": "Do TASK-007"}, None),
            ("collaborationspawn_agent", {"task_name": "x", "message": "a"}, "gate.unknown-seat"),
            ("collaborationspawn_agent", {"task_name": "dev", "message": "gAAAA"}, None),
        ]:
            with self.subTest(tool=tool, input=tool_input):
                self.assert_stopped_by(self.codex(tool, tool_input), rule)

    def test_a_spawned_reviewers_verdict_reaches_the_gate(self):
        review = {"agent_type": "code-reviewer", "message": "Review", "model": "gpt-5.5"}
        self.assert_stopped_by(self.codex("spawn_agent", review, tool_use_id="a"), None)
        self.codex("spawn_agent", review, tool_use_id="a", hook_event_name="PostToolUse",
                   tool_response='{"agent_id": "child"}')
        self.codex("", {}, hook_event_name="SubagentStop", agent_id="child", agent_type="default",
                   last_assistant_message="VERDICT: pass")
        self.assert_stopped_by(self.codex("spawn_agent", review, tool_use_id="b"), "gate.passed")

    def test_cursor_always_gets_an_answer(self):
        def tool(name, **tool_input):
            return {"event": "preToolUse", "tool_name": name, "tool_input": tool_input}

        for fields, expected in [
            ({"event": "beforeShellExecution", "command": "ls"}, "allow"),
            ({"event": "beforeShellExecution", "command": "cat .env"}, "deny"),
            ({"event": "beforeShellExecution", "command": "echo A=1 > .env"}, "deny"),
            ({"event": "beforeReadFile", "file_path": ".env", "content": ""}, "deny"),
            ({"event": "beforeMCPExecution", "tool_name": "find", "tool_input": "{}"}, "allow"),
            (tool("Shell", command="echo A=1 > .env"), "allow"),  # its own event judges it
            (tool("Write", path=".env", contents="A=1"), "deny"),
            (tool("Write", file_path="a.txt", content="a"), "allow"),
            (tool("Delete", file_path=ADR), "deny"),
        ]:
            with self.subTest(fields):
                self.assertEqual(self.cursor(**fields), expected)
