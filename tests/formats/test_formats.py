"""What an earlier release stored still opens, and what a later one stores is a clear error."""

import dataclasses
import json
import os
import shlex
import shutil
import subprocess
import unittest

from support import conditions
from support.fixture import SOURCE, build_empty, scratch_folder

STORED = SOURCE / "tests/formats/1"
LOG = ".claude/state/decisions.jsonl"
LEDGER = ".claude/state/verify-ledger.jsonl"


class Stored(unittest.TestCase):
    def setUp(self):
        self.shop = build_empty(scratch_folder(self))
        self.root = self.shop.root
        history = shlex.quote(str(STORED / "repository.fast-import"))
        self.shop.sh(f"git fast-import --quiet < {history} && git checkout -qf feat/work")
        shutil.copytree(STORED / "claude", self.root / ".claude")

    def succeed(self, *arguments):
        reply = self.shop.harness(*arguments)
        self.assertEqual(reply.status, 0, reply)
        return reply.out

    def report(self, *arguments):
        return json.loads(self.succeed(*arguments, "--json"))

    def dispatch(self, seat):
        brief = {"subagent_type": seat, "prompt": "TIER: direct"}
        return self.shop.hook(self.shop.payload("Agent", brief, tool_use_id="new-call"))

    def registered(self, event, payload):
        """Run the stored command for an event, as the host does."""
        settings = json.loads((self.root / ".claude/settings.json").read_text())
        return subprocess.run(settings["hooks"][event][0]["hooks"][0]["command"], shell=True,
                              input=json.dumps({**payload, "hook_event_name": event}), text=True,
                              cwd=self.root, env=self.shop.env, capture_output=True)


class Version1(Stored):
    def test_the_policy(self):
        self.succeed("policy", "check")
        self.succeed("policy", "test")
        for command, verdict in (("fly deploy -a shop-prod", "deny"), ("zap -r ~", "deny"),
                                 ("git push origin HEAD:release/2", "deny"),
                                 ("git push --force origin feat/work", "ask"), ("ls", "allow")):
            self.assertEqual(self.shop.bash(command).verdict, verdict, command)

    def test_the_settings(self):
        secret = self.shop.payload("Bash", {"command": "cat ~/.aws/credentials"})
        done = self.registered("PreToolUse", secret)
        self.assertEqual(done.returncode, 2)
        self.assertIn("Blocked by secrets.read", done.stderr)
        settings = self.root / ".claude/settings.json"
        for event in json.loads(settings.read_text())["hooks"]:
            done = self.registered(event, self.shop.payload("Bash", {"command": "ls"}))
            self.assertEqual((done.returncode, done.stderr), (0, ""), event)
        self.succeed("install")
        self.assertEqual(len(json.loads(settings.read_text())["hooks"]["PreToolUse"]), 1)
        shutil.copy(STORED / "claude/settings.json", settings)
        self.succeed("uninstall")
        self.assertNotIn("harness", settings.read_text() if settings.exists() else "")

    def test_the_decision_log(self):
        stored = [json.loads(line) for line in (self.root / LOG).read_bytes().splitlines()]
        self.shop.bash("cat ~/.aws/credentials")
        *shown, added = self.report("log")["decisions"]
        self.assertEqual((len(shown), added["call"]), (3, "cat ~/.aws/credentials"))
        for line, entry in zip(stored, shown):
            for key in line.keys() - {"v", "prev"}:
                self.assertEqual(entry[key], line[key])
        self.succeed("ledger", "check")

    def test_the_verification_ledger(self):
        results = {row["gate"]: row["result"] for row in self.report("verify", "status")["gates"]}
        self.assertEqual([results[it] for it in ("code-review", "security-review", "full-suite")],
                         ["pass", "fail", "pass"])
        self.assertRegex(self.dispatch("code-reviewer").err, r"gate\.passed.*ledger line 3")
        self.succeed("verify", "record", "security-review", "pass")
        self.succeed("ledger", "check")

    def test_what_was_parked(self):
        self.assertEqual(self.shop.bash("git commit -m wip").verdict, "allow")
        self.succeed("toggle", "enable", "pack/check-commit-msg")
        self.assertIn("commit.format", self.shop.bash("git commit -m wip").err)
        self.succeed("toggle", "enable", "seat/qa-test")
        self.assertEqual((self.root / ".claude/agents/qa-test.md").read_bytes(),
                         (STORED / "claude/disabled/agents/qa-test.md").read_bytes())

    def test_the_scaffold_record(self):
        def outcomes():
            return {file["path"]: file["outcome"]
                    for file in self.report("update", "--dry-run")["files"]}
        self.assertEqual(outcomes()["AGENTS.md"], "DELETED")
        # Only the stored checksum can tell that the seat is as it was installed.
        self.shop.write({"vars.json": json.dumps(
            {"vars": {"PROJECT_NAME": "shop", "DEFAULT_BRANCH": "trunk"}, "flags": ["posix"]})})
        self.assertEqual(outcomes()[".claude/agents/code-reviewer.md"], "UPDATED")

    def test_the_snapshot(self):
        (snapshot,) = self.report("undo", "--list")["snapshots"]
        self.assertEqual((snapshot["id"], snapshot["call"]), ("6c43ffe6", "rm -rf notes"))
        self.succeed("undo", "6c43ffe6")
        self.assertEqual((self.root / "notes/plan.txt").read_text(), "an hour of notes\n")
        self.assertEqual(os.readlink(self.root / "notes/latest"), "plan.txt")
        self.assertTrue(os.access(self.root / "notes/run.sh", os.X_OK))

    def test_the_snapshot_is_forgotten_only_whole(self):
        reply = self.shop.harness("undo", "--forget", "notes/plan.txt")
        self.assertIn("harness undo --forget 6c43ffe6", reply.err)
        self.succeed("undo", "--forget", "6c43ffe6")
        self.assertNotIn("refs/harness", self.shop.sh("git for-each-ref"))


class Version2(Stored):
    def setUp(self):
        super().setUp()
        self.store = self.shop.home / ".local/state/harness/undo"
        shutil.copytree(STORED.with_name("2") / "undo", self.store)
        for path in self.store.glob("?" * 16 + "/*"):
            path.write_bytes(path.read_bytes().replace(b"/home/dev", bytes(self.shop.home)))

    def test_the_checkpoints(self):
        listed = self.report("undo", "--list")["snapshots"]
        self.assertEqual([(it["call"], it["lost"]) for it in listed if it["id"] != "6c43ffe6"], [
            ("npm test", ["draft.md"]), ("python3 tools/tidy.py", ["data/rows.csv"]),
            ("rm -rf notes", ["notes/latest", "notes/plan.txt", "notes/run.sh"])])
        self.succeed("undo", "2cbc4b95")
        self.succeed("undo", "data", "draft.md")
        self.assertEqual(os.readlink(self.root / "notes/latest"), "plan.txt")
        self.assertEqual((self.root / "notes/run.sh").stat().st_mode & 0o777, 0o750)
        self.assertEqual((self.root / "data/rows.csv").read_text(), "a,b\n1,2\n")
        self.assertEqual((self.root / "draft.md").read_text(), "# Draft\n")

    def test_what_install_blanked_is_put_back(self):
        self.shop.write({".claude/harness.yaml": "packs: [check-commit-msg]"})
        self.succeed("install")
        [record] = self.store.parent.glob("settings-before/*.json")
        shutil.copy(STORED.with_name("2") / "settings-before.json", record)
        self.succeed("uninstall")
        settings = json.loads((self.root / ".claude/settings.json").read_text())
        self.assertEqual(settings["attribution"]["commit"], "Made with help")

    def test_a_turn_keeps_its_count_of_returns(self):
        self.shop.write({".claude/harness.yaml":
                         "rules: [{id: again, on: stop, verdict: deny, reason: Once more.}]"})
        shutil.copytree(STORED.with_name("2") / "conversations",
                        self.root / ".claude/state/conversations")
        reply = self.shop.hook({"cwd": str(self.root), "session_id": "test",
                                "hook_event_name": "Stop"})
        self.assertIn("ends in spite of again", reply.out)

    def test_a_newer_record_is_refused_and_keeps_its_contents(self):
        contents = set(self.store.glob("contents/" + "?" * 32))
        for path in self.store.glob("*/*.done"):
            path.write_text('{"v": 99}\nsomething new')
        reply = self.shop.harness("undo")
        self.assertEqual(reply.status, 1)
        self.assertRegex(reply.err, r"\.done.*upgrade")
        for path in contents:
            os.utime(path, (0, 0))
        self.succeed("undo", "--save")
        self.assertEqual([path for path in contents if not path.exists()], [])


class Version2AtAFixedPath(Stored):
    """These files hold checksums of absolute paths, so the project is seen at /srv/shop."""

    def setUp(self):
        super().setUp()
        prefix = conditions.standing_in_for("/srv", self.root.parent)
        self.shop = dataclasses.replace(self.shop, prefix=tuple(prefix))

    def hook(self, command, event="PreToolUse"):
        call = self.shop.payload("Bash", {"command": command}, cwd="/srv/shop",
                                 hook_event_name=event)
        return self.shop.hook(call, env={"CLAUDE_PROJECT_DIR": "/srv/shop"}).verdict

    def test_the_steps_of_a_script_that_ran_or_were_asked_about(self):
        self.shop.write(
            {"db.sh": "case $1 in\na) dropdb a;;\nb) dropdb b;;\nc) dropdb c;;\nesac\n"})
        shutil.copytree(STORED.with_name("2") / "conversations",
                        self.root / ".claude/state/conversations")
        self.hook("bash db.sh b", "PostToolUse")
        self.assertEqual([self.hook(f"bash db.sh {arm}") for arm in "abc"],
                         ["allow", "allow", "ask"])

    def test_the_list_of_logs(self):
        state = self.shop.home / ".local/state/harness"
        shutil.copytree(STORED.with_name("2") / "logs", state / "logs")
        reply = self.shop.harness("log", "--all", "--format", "jsonl", cwd=self.shop.home,
                                  env={"CLAUDE_PROJECT_DIR": ""})
        self.assertEqual(reply.out, (self.root / LOG).read_text())


class Newer(Stored):
    def change(self, name, old, new):
        path = self.root / name
        path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
        return path.read_bytes()

    def assert_refused(self, name, *commands):
        for command in commands:
            reply = self.shop.harness(*command.split())
            self.assertEqual(reply.status, 1, command)
            self.assertRegex(reply.out + reply.err, f"{name}.*upgrade")

    def test_a_policy(self):
        self.change(".claude/harness.yaml", "version: 1", "new_key: 1\nversion: 99")
        self.assert_refused("harness.yaml", "policy check")
        self.assertRegex(self.shop.bash("make").err, "broken-policy.*version 99.*upgrade")

    def test_a_registration(self):
        self.change(".claude/settings.json", "harness hook", "harness hook --new-flag=1")
        for event, status in (("PreToolUse", 2), ("Stop", 0)):
            done = self.registered(event, self.shop.payload("Bash", {"command": "ls"}))
            self.assertEqual(done.returncode, status)
            self.assertIn("does not take `--new-flag", done.stderr)

    def test_a_decision_log(self):
        stored = self.change(LOG, '"v":1', '"v":99')
        self.assert_refused("decisions.jsonl", "log", "ledger check")
        self.assertIn("secrets.read", self.shop.bash("cat ~/.aws/credentials").err)
        self.assertTrue((self.root / LOG).read_bytes().startswith(stored))

    def test_a_verification_ledger(self):
        stored = self.change(LEDGER, '"v":1', '"v":99')
        self.assert_refused("verify-ledger.jsonl", "verify status", "ledger check",
                            "verify record code-review fail")
        self.assertRegex(self.dispatch("code-reviewer").err, "cannot be recorded.*upgrade")
        self.assertEqual((self.root / LEDGER).read_bytes(), stored)

    def test_what_was_parked(self):
        stored = self.change(".claude/disabled.json", '"version": 1', '"version": 99')
        self.assert_refused("disabled.json", "toggle list", "toggle enable seat/qa-test", "update")
        self.assertEqual((self.root / ".claude/disabled.json").read_bytes(), stored)

    def test_a_scaffold_record(self):
        stored = self.change(".claude/scaffold.json", '"version": 1', '"version": 99')
        shutil.copy(SOURCE / "vars.json.example", self.root / "vars.json")
        self.assert_refused("scaffold.json", "update", "scaffold --vars vars.json")
        self.assertEqual((self.root / ".claude/scaffold.json").read_bytes(), stored)

    def test_a_snapshot(self):
        ref = "refs/harness/undo/1-0a1b2c3d"
        self.shop.sh(f"git update-ref {ref} $(git commit-tree -m '{{\"v\":99}}' HEAD^{{tree}})")
        self.assert_refused(ref, "undo", "undo --list")
        self.shop.write({"notes/new.txt": "new\n"})
        self.assertEqual(self.shop.bash("rm -rf notes").verdict, "allow")
        self.assertIn(ref, self.shop.sh("git for-each-ref"))
