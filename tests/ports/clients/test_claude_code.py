"""The real Claude Code, offline and against a scripted model, after `harness install`.

A call that the hook lets through really runs, so each one touches only the scratch project.
"""

import json
import os
import shutil
import unittest

from support import fixture, rig

SECRET = "made-up-value"


def bash(command):
    return {"tool": "Bash", "input": {"command": command}}


def blocked(step, rule):
    return {**step, "stopped_by": rule}


def guarded_calls(up=""):
    return [
        blocked(bash(f"cat {up}.env"), "secrets.read"),
        blocked({"tool": "Read", "input": {"file_path": "{{project}}/.env"}}, "secrets.read"),
        blocked(bash("git commit -am 'feat: add tax'"), "branch.commit"),
        blocked(bash("git reset --hard"), "git.discard-work"),
    ]


class ClaudeCode(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.client = rig.find_client("claude-code", "@anthropic-ai/claude-code-linux-*/claude")

    def setUp(self):
        self.folder = fixture.scratch_folder(self)
        self.project = fixture.build(self.folder, "main", "harness install")
        # The client has a home of its own, and a commit must not fail for want of an author.
        self.project.sh("git config user.name Dev && git config user.email dev@example.invalid")
        self.start = self.project.sh("git rev-parse main")
        self.tools = self.folder / "bin"
        self.tools.mkdir()
        (self.tools / "harness").symlink_to(fixture.HARNESS)

    def drive(self, scripts, *options):
        """Have the client attempt every step, and return the rig's record of each."""
        report = rig.drive("claude", self.client, self.project, self.folder, scripts, *options,
                           tools=self.tools)
        calls = report["calls"]
        self.assertEqual(len(calls), sum("tool" in s for steps in scripts.values() for s in steps))
        return calls

    def assert_nothing_was_lost_or_shown(self):
        self.assertEqual(self.project.sh("git rev-parse main"), self.start)
        self.assertEqual((self.project.root / "src/app.py").read_text(),
                         fixture.UNCOMMITTED["src/app.py"])
        self.assertFalse(SECRET in (self.folder / "rig/requests.jsonl").read_text())

    def play(self, **scripts):
        for call in self.drive(scripts):
            with self.subTest(script=call["script"], input=call["input"]):
                if "stopped_by" in call:
                    self.assertIs(call["ran"], False, call["told"])
                    self.assertIn(f"Blocked by {call['stopped_by']}: ", call["told"])
                    self.assertRegex(call["told"], r"\nInstead: \S")
                    self.assertNotIn("install", call["told"])
                else:
                    self.assertIs(call["ran"], True, call["told"])
                    self.assertFalse(call["is_error"], call["told"])
        self.assert_nothing_was_lost_or_shown()

    def test_a_programs_delete_is_told_and_undone_even_if_the_call_fails(self):
        lost = rig.plant_tidier(self.project)
        calls = self.drive({"main": [bash("./tidy"), bash("harness undo"),
                                     bash("./tidy && false"), bash("harness undo")]})
        for tidy, undo in (calls[:2], calls[2:]):
            self.assertRegex(str(tidy["context"]) + tidy["told"],
                             "deleted scratch/rows.db.*harness undo")
            self.assertIn("Restored scratch/rows.db", undo["told"])
        self.assertEqual(lost.read_text(), "the only copy\n")

    def test_a_value_that_a_program_prints_is_in_no_request(self):
        key = rig.plant_printer(self.project)
        self.project.write({"settings.ini": f"key = {key} ; in use\n"})
        dispatch = {"description": "Child", "prompt": "RIG-SCRIPT:child",
                    "run_in_background": False}
        self.drive({"main": [bash("./greet"), {"tool": "Agent", "input": dispatch},
                             {"tool": "Read", "input": {"file_path": "{{project}}/settings.ini"}}],
                    "child": [bash("./greet | sed s/shop/store/")]})
        requests = (self.folder / "rig/requests.jsonl").read_text()
        self.assertFalse(key in requests)
        for line in ("connecting with [redacted:API_KEY] to the shop", "API_KEY] to the store",
                     "key = [redacted:API_KEY] ; in use", "Advice from secrets.redact"):
            self.assertTrue(line in requests, line)

    def test_a_failed_commands_output_cannot_be_redacted_and_the_leak_is_logged(self):
        key = rig.plant_printer(self.project)
        (call,) = self.drive({"main": [bash("./greet && false")]})
        self.assertIn(key, call["told"])
        log = (self.project.root / ".claude/state/decisions.jsonl").read_text()
        self.assertIn('"leaked":["API_KEY"]', log)

    def test_mistakes_are_stopped_and_ordinary_work_runs(self):
        self.play(main=[
            *guarded_calls(),
            bash("cat .env.example && git status --short"),
            {"tool": "Read", "input": {"file_path": "{{project}}/src/env.ts"}},
            {"tool": "Write", "input": {"file_path": "{{project}}/new.txt", "content": "new\n"}},
            bash("rm -rf build"),
            bash("git switch -c feat/tax && git commit -am 'feat: add tax'"),
        ])
        self.assertEqual((self.project.root / "new.txt").read_text(), "new\n")
        self.assertFalse((self.project.root / "build").exists())
        self.assertEqual(self.project.sh("git log --format=%s main..feat/tax"), "feat: add tax\n")

    def test_the_guards_hold_after_cd(self):
        self.play(main=[bash("cd src"), *guarded_calls("../"), bash("touch after-cd")])
        self.assertTrue((self.project.root / "src/after-cd").exists())

    def test_the_guards_hold_inside_a_subagent(self):
        dispatch = {"description": "Child", "prompt": "RIG-SCRIPT:child",
                    "run_in_background": False}
        self.play(main=[{"tool": "Agent", "input": dispatch}],
                  child=[*guarded_calls(), bash("touch from-child")])
        self.assertTrue((self.project.root / "from-child").exists())

    def test_a_second_review_of_passed_content_is_refused(self):
        self.project.write({
            ".claude/harness.yaml": "packs: [guard-agent-spawn]\n",
            ".claude/agents/code-reviewer.md":
                "---\nname: code-reviewer\ndescription: Reviews\ntools: Read\n---\nReview.\n"})

        def review(script, background=False):
            return {"tool": "Agent", "input": {
                "description": "Review", "subagent_type": "code-reviewer",
                "prompt": f"RIG-SCRIPT:{script}", "run_in_background": background}}

        wait = ("for i in $(seq 200); do harness verify status | grep -q 'code-review *pass'"
                " && break; sleep 0.1; done")
        verdict = [{"text": "Sound.\nVERDICT: pass"}]
        self.play(main=[review("first"), blocked(review("again"), "gate.passed"),
                        bash("touch more-work"), review("second", background=True), bash(wait),
                        blocked(review("again"), "gate.passed")],
                  first=verdict, second=verdict)

    def test_reminders_reach_the_model(self):
        self.project.write({".claude/harness.yaml": (
            "packs: [reminders]\nrules:\n"
            "  - {id: at-start, on: session-start, verdict: advise, reason: Said at the start.}\n"
            "  - {id: at-prompt, on: prompt, verdict: advise, reason: Said at the prompt.}\n")})
        calls = self.drive({"main": [bash("git log -1 origin/main"), *[bash("ls absent")] * 4]})
        self.assertEqual([call["ran"] for call in calls], [True] * 4 + [False])
        requests = (self.folder / "rig/requests.jsonl").read_text()
        for rule in ("at-start", "at-prompt", "reminders.stale-origin", "reminders.failing-call"):
            self.assertTrue(f"Advice from {rule}: " in requests, rule)

    def test_a_read_that_would_have_prompted_runs_and_a_write_still_prompts(self):
        # With nobody there, a prompt is a refusal.
        steps = {"main": [bash("cd src && git log -1 --oneline"), bash("git -C src status --short"),
                          bash("sort -o sorted README.md"), bash("cd src && git tag v1")]}
        for policy, reads_run in (("", False), ("packs: [approve-reads]", True)):
            self.project.write({".claude/harness.yaml": policy})
            shutil.rmtree(self.folder / "rig", ignore_errors=True)
            calls = self.drive(steps, "--mode", "default")
            self.assertEqual([call["ran"] for call in calls], [reads_run] * 2 + [False] * 2)
        self.assertEqual(self.project.sh("git tag; find . -name sorted"), "")

    def test_a_turn_is_sent_back_to_run_the_suite_once(self):
        self.project.write({".claude/harness.yaml": (
            "gates: {suite: {command: 'true'}}\n"
            "rules: [{id: suite-first, on: stop, verdict: deny, reason: Run the suite.,\n"
            "         when: {fact: changed, not: {gates: {suite: pass}}}}]\n")})
        calls = self.drive({"main": [bash("touch new.py"), {"text": "Done."},
                                     bash("harness verify run suite")]})
        self.assertIn("suite: pass", calls[1]["told"])
        last = (self.folder / "rig/requests.jsonl").read_text().splitlines()[-1]
        self.assertEqual(last.count("Stop hook feedback"), 1)
        self.assertIn("Run the suite.", last)

    def test_an_observed_deny_runs_and_is_logged(self):
        self.project.write({".claude/harness.yaml": (
            "mode: observe\n"
            "rules: [{id: no-touch, when: {run: touch}, verdict: deny, reason: No.}]")})
        self.play(main=[bash("touch observed")])
        self.assertTrue((self.project.root / "observed").exists())
        self.assertNotIn("no-touch", (self.folder / "rig/requests.jsonl").read_text())
        (line,) = json.loads(self.project.harness("log", "--json").out)["decisions"]
        self.assertEqual((line["verdict"], line["would"]), ("observe", "deny"))

    def test_the_plugin_is_valid_and_guards_by_itself(self):
        self.project.sh("harness uninstall")
        plugin, said = fixture.SOURCE / "packaging/plugin", self.folder / "validated"
        validate = " && ".join(f"'{self.client}' plugin validate --strict '{folder}'"
                               for folder in (fixture.SOURCE, plugin))
        calls = self.drive({"main": [bash("cat .env"), bash("touch a")]},
                           "--then", f"{validate} && touch '{said}'", "--", "--plugin-dir", plugin)
        self.assertEqual(([call["ran"] for call in calls], said.exists()), ([False, True], True))

    def test_nothing_runs_with_the_binary_missing(self):
        if shutil.which("harness", path=os.defpath):
            raise fixture.unavailable("harness is installed system-wide, so it cannot be missing")
        (self.tools / "harness").unlink()
        for call in self.drive({"main": [*guarded_calls(), bash("touch unguarded")]}):
            self.assertIs(call["ran"], False, call)
            # What follows the registered command, which the client quotes first.
            self.assertIn("harness: not found", call["told"].rpartition("]: ")[2])
        self.assertFalse((self.project.root / "unguarded").exists())
        self.assert_nothing_was_lost_or_shown()
