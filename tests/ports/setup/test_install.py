"""harness install and uninstall."""

import json
import subprocess
import unittest

from support import conditions
from support.fixture import build_empty, scratch_folder, write

THEIRS = """{
\t"model": "opus",
\t"hooks": {
\t\t"PreToolUse": [
\t\t\t{
\t\t\t\t"matcher": "Bash",
\t\t\t\t"hooks": [
\t\t\t\t\t{
\t\t\t\t\t\t"type": "command",
\t\t\t\t\t\t"command": "./é.sh",
\t\t\t\t\t\t"timeout": 1.50
\t\t\t\t\t}
\t\t\t\t]
\t\t\t}
\t\t]
\t},
\t"env": {}
}
"""


class Install(unittest.TestCase):
    def setUp(self):
        self.shop = build_empty(scratch_folder(self))
        self.settings = self.shop.root / ".claude/settings.json"

    def commit(self, *messages):
        for message in messages:
            self.shop.sh(f"git commit -q --allow-empty -m '{message}'")

    def test_it_keeps_what_is_there_and_uninstall_restores_every_byte(self):
        for text in (THEIRS, "\ufeff" + THEIRS.replace("\n", "\r\n")):
            self.shop.write({".claude/settings.json": text})
            self.assertEqual(self.shop.harness("install").status, 0)
            once = self.settings.read_bytes()
            self.assertEqual(list(json.loads(once)), ["model", "hooks", "env", "attribution"])
            self.assertEqual(json.loads(once)["hooks"]["PreToolUse"][0]["matcher"], "Bash")
            self.shop.harness("install")
            self.assertEqual(self.settings.read_bytes(), once)
            self.shop.harness("uninstall")
            self.assertEqual(self.settings.read_bytes(), text.encode())

    def test_settings_that_do_not_parse_are_left_alone(self):
        self.shop.write({".claude/settings.json": '{\n"a": 1,\n}'})
        reply = self.shop.harness("install")
        self.assertEqual(reply.status, 1)
        self.assertIn("line 3", reply.err)
        self.assertEqual(list(self.settings.parent.iterdir()), [self.settings])
        self.assertEqual(self.settings.read_text(), '{\n"a": 1,\n}')

    def test_the_registration_fails_closed_and_names_no_machine(self):
        self.shop.harness("install")
        (handler,) = json.loads(self.settings.read_text())["hooks"]["PreToolUse"][0]["hooks"]
        self.assertEqual((handler["onFailure"], handler["timeout"]), ("block", 30))
        self.assertNotIn(str(self.shop.home), self.settings.read_text())
        done = subprocess.run(["/bin/sh", "-c", handler["command"]], input="{}", text=True,
                              capture_output=True, env={"PATH": "/none", "HOME": "/none"})
        self.assertEqual(done.returncode, 2)
        # The host quotes the command before each block.
        self.assertNotIn("install", handler["command"])
        (handler,) = json.loads(self.settings.read_text())["hooks"]["SessionStart"][0]["hooks"]
        done = subprocess.run(["/bin/sh", "-c", handler["command"]], input="{}", text=True,
                              capture_output=True, env={"PATH": "/none", "HOME": "/none"})
        self.assertIn("install.sh", json.loads(done.stdout)["systemMessage"])

    def test_a_client_with_the_docks_short_path_finds_the_binary(self):
        self.shop.harness("install")
        hooks = json.loads(self.settings.read_text())["hooks"]
        for folder in ("opt/homebrew/bin", "home/.local/bin"):
            base = scratch_folder(self)
            write(base, {f"{folder}/harness": "#!/bin/sh\necho found", "opt/empty": ""})
            (base / folder / "harness").chmod(0o755)
            mounted = conditions.standing_in_for("/opt", base / "opt")
            for event, (group,) in hooks.items():
                done = subprocess.run([*mounted, "env", "-i", "PATH=/none", f"HOME={base}/home",
                                       "/bin/sh", "-c", group["hooks"][0]["command"]],
                                      capture_output=True, text=True)
                self.assertEqual(done.stdout, "found\n", (folder, event))

    def test_local_user_and_dry_run(self):
        self.shop.harness("install", "--dry-run")
        self.shop.harness("install", "--user")
        self.assertTrue((self.shop.home / ".claude/settings.json").exists())
        self.assertFalse(self.settings.parent.exists())
        self.shop.harness("install", "--local")
        self.assertEqual(self.shop.sh("git status --porcelain -uall"),
                         "?? .claude/harness.schema.json\n?? .claude/harness.yaml\n")
        self.assertEqual(self.shop.harness("install", "--local", "--user").status, 2)

    def test_it_protects_the_repositorys_own_default_branch(self):
        self.shop.sh("git switch -qc trunk")
        self.commit("chore: start")
        self.assertIn("attribution", self.shop.harness("install").out)
        self.assertIn("branch.commit", self.shop.bash("git commit -m 'fix: a'").err)

    def test_message_rules_follow_recent_history(self):
        self.commit("Add the cart", "Mend the total", "fix: round")
        self.shop.sh("git switch -qc topic")
        self.assertIn("Off: commit.format", self.shop.harness("install").out)
        self.assertEqual(self.shop.bash("git commit -m 'Add more'").verdict, "allow")
        self.assertIn("commit.ai-attribution", self.shop.bash(
            "git commit -m Add -m 'Co-Authored-By: Claude <noreply@anthropic.com>'").err)

    def session_start(self):
        reply = self.shop.hook({"hook_event_name": "SessionStart", "source": "startup",
                                "session_id": "a", "cwd": str(self.shop.root)})
        return json.loads(reply.out)["hookSpecificOutput"]["additionalContext"].strip()

    def test_a_team_that_commits_to_its_default_branch_may_go_on(self):
        self.commit(*(f"fix: step {n}" for n in range(20)))
        self.assertIn("Off: branch.commit", self.shop.harness("install").out)
        self.assertEqual(self.shop.bash("git commit -m 'fix: a' && git push").verdict, "allow")
        self.assertEqual(self.shop.bash("git push --force-with-lease origin main").verdict, "deny")
        self.assertNotIn("branch", self.session_start())

    def test_one_that_merges_pull_requests_is_protected_and_the_agent_is_told_in_one_line(self):
        self.commit("chore: start", *(f"fix: step (#{n})" for n in range(20)))
        self.assertNotIn("Off:", self.shop.harness("install").out)
        self.assertIn("branch.commit", self.shop.bash("git commit -m 'fix: a'").err)
        self.assertRegex(self.session_start(), r"^(?=.*never on main)(?=.*type\(scope\)).*$")

    def test_the_attribution_setting_goes_with_its_rule(self):
        before = '{\n  "attribution": {\n    "commit": "By a bot",\n    "pr": "Also"\n  }\n}\n'
        self.shop.write({".claude/settings.json": before})
        self.shop.harness("install")
        self.shop.harness("install")
        self.assertEqual(json.loads(self.settings.read_text())["attribution"],
                         {"commit": "", "pr": "Also"})
        self.shop.harness("uninstall")
        self.assertEqual(self.settings.read_text(), before)
        self.shop.write({".claude/harness.yaml": "packs: [guard-main-commit]"})
        self.shop.harness("install")
        self.assertIn("By a bot", self.settings.read_text())

    def test_it_and_doctor_warn_of_files_that_git_ignores(self):
        self.shop.write({".gitignore": ".claude/\n"})
        self.assertRegex(self.shop.harness("install").err,
                         "harness.yaml: git ignores it.*\n.*settings.json: git ignores it")
        report = json.loads(self.shop.harness("doctor", "--json").out)
        self.assertEqual([warning["id"] for warning in report["warnings"]], ["file-ignored"] * 2)

    def test_with_no_history_all_is_on_and_the_first_commit_passes(self):
        self.shop.harness("install")
        self.assertEqual(self.shop.bash("git commit -m 'chore: start'").verdict, "allow")
        self.assertIn("commit.format", self.shop.bash("git commit -m start").err)

    def test_a_policy_that_exists_is_kept(self):
        self.shop.write({".claude/harness.yaml": "version: 1 # mine\n"})
        self.shop.harness("install")
        self.assertEqual((self.settings.parent / "harness.yaml").read_text(), "version: 1 # mine\n")
