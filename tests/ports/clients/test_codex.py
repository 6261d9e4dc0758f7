"""The real Codex, offline and against a scripted model, after `harness port --tool codex`.

A call that the hook lets through really runs, so each one touches only the scratch project.
"""

import json
import unittest

from support import fixture, rig

SECRET = "made-up-value"
CODE_MODE = "gpt-6.3-astra"
PLAN = "docs/tasks/master-plan.md"
ROW = "| TASK-007 | Totals | Active |"
BOARD = f"Draft plan.\n\n| Task | Title | Status |\n|---|---|---|\n{ROW}\n"


def patch(old, new):
    return f"*** Begin Patch\n*** Update File: {PLAN}\n@@\n-{old}\n+{new}\n*** End Patch\n"


ROW_PATCH = patch(ROW, ROW.replace("Active", "Done"))
# A tool, its input, and the rule that stops it.
CALLS = [
    ("exec_command", {"cmd": "cat .env"}, "secrets.read"),
    ("view_image", {"path": ".env"}, "secrets.read"),
    ("apply_patch", ROW_PATCH, "board.edit-row"),
    ("exec_command", {"cmd": f"apply_patch <<'EOF'\n{ROW_PATCH}EOF"}, "board.edit-row"),
    ("exec_command", {"cmd": "sh", "tty": True}, "harness.open-shell"),
    ("apply_patch", patch("Draft plan.", "Final plan."), None),
    ("exec_command", {"cmd": "cp .env.example copied"}, None),
]


def directly(tool, tool_input):
    return {"tool": tool, "input": tool_input}


def in_code(tool, tool_input):
    return {"tool": "exec", "input": f"text(await tools.{tool}({json.dumps(tool_input)}))"}


class Codex(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.client = rig.find_client("codex", "@openai/codex-linux-*/vendor/*/bin/codex")

    def setUp(self):
        self.folder = fixture.scratch_folder(self)
        self.project = fixture.build(self.folder, "feature", "harness port --tool codex")
        self.project.write({".claude/harness.yaml": "packs: [guard-board, guard-agent-spawn]\n",
                            PLAN: BOARD})

    def drive(self, scripts, *options):
        report = rig.drive("codex", self.client, self.project, self.folder, scripts, *options)
        return report["calls"]

    def test_the_registration_for_any_shell(self):
        self.project.sh("harness port --tool codex --any-shell")
        calls = self.drive([directly("exec_command", {"cmd": it}) for it in ("cat .env", "ls")])
        self.assertEqual([call["ran"] for call in calls], [False, True])

    def test_the_plugin_guards_once_its_hooks_are_trusted(self):
        self.project.sh("harness uninstall")
        add = ("sed -i 's/plugins = false/plugins = true/' $CODEX_HOME/config.toml"
               f" && '{self.client}' plugin marketplace add '{fixture.SOURCE}'"
               f" && '{self.client}' plugin add harness@harness")
        calls = self.drive([directly("exec_command", {"cmd": it}) for it in ("cat .env", "ls")],
                           "--first", add, "--", "--dangerously-bypass-hook-trust")
        self.assertEqual([call["ran"] for call in calls], [False, True])
        self.assertIn("secrets.read", calls[0]["told"])

    def the_model_saw_the_secret(self):
        return SECRET in (self.folder / "rig/requests.jsonl").read_text()

    def doctor(self):
        reply = self.project.harness("doctor", "--json",
                                     env={"CODEX_HOME": str(self.folder / "rig/home/.codex")})
        (codex,) = json.loads(reply.out)["hosts"]
        return {finding["id"] for finding in codex["findings"]}

    def play(self, step, *options):
        calls = self.drive([step(tool, tool_input) for tool, tool_input, _ in CALLS], *options)
        for call, (_, _, rule) in zip(calls, CALLS):
            with self.subTest(input=call["input"]):
                if rule:
                    self.assertIn(f" by {rule}: ", call["told"])
                else:
                    self.assertNotIn("blocked by", call["told"])
        self.assertEqual((self.project.root / PLAN).read_text(), BOARD.replace("Draft", "Final"))
        self.assertTrue((self.project.root / "copied").exists())
        self.assertFalse(self.the_model_saw_the_secret())
        self.assertEqual(self.doctor(), set())

    def test_mistakes_are_stopped_with_direct_tools(self):
        self.play(directly)

    def test_mistakes_are_stopped_in_code_mode(self):
        self.play(in_code, "--model", CODE_MODE)

    def test_a_programs_delete_is_told_and_undone_even_if_the_call_fails(self):
        lost = rig.plant_tidier(self.project)
        for command in ("./tidy", "./tidy && false"):
            (call,) = self.drive([directly("exec_command", {"cmd": command})])
            self.assertRegex(str(call["context"]) + call["told"],
                             "deleted scratch/rows.db.*harness undo")
            self.assertFalse(lost.exists())
            self.project.harness("undo", env={"HOME": str(self.folder / "rig/home")})
            self.assertEqual(lost.read_text(), "the only copy\n")

    def test_a_value_that_a_program_prints_is_in_no_request(self):
        key = rig.plant_printer(self.project)
        for step, options in ((directly, []), (in_code, ["--model", CODE_MODE])):
            for command in ("./greet", "./greet && false"):
                with self.subTest(command, options=options):
                    self.drive([step("exec_command", {"cmd": command})], *options)
                    requests = (self.folder / "rig/requests.jsonl").read_text()
                    self.assertFalse(key in requests)
                    self.assertTrue("connecting with [redacted:API_KEY] to the shop" in requests)

    def test_hooks_are_inert_until_trusted_and_doctor_says_so(self):
        for trust, expected in [("none", {"codex-project-untrusted", "codex-hook-untrusted"}),
                                ("project", {"codex-hook-untrusted"})]:
            with self.subTest(trust):
                self.drive([directly("exec_command", {"cmd": "cat .env"})], "--trust", trust)
                self.assertTrue(self.the_model_saw_the_secret())
                self.assertEqual(self.doctor(), expected)

    def test_a_second_review_of_passed_content_is_refused(self):
        self.project.write({".claude/agents/code-reviewer.md": "---\ntools: Read\n---\nReview.\n"})
        review = directly("collaboration.spawn_agent", {
            "task_name": "code_reviewer", "message": "RIG-SCRIPT:child", "fork_turns": "none"})
        wait = directly("collaboration.wait_agent", {"timeout_ms": 30000})
        calls = self.drive({"main": [review, wait, review], "child": [{"text": "VERDICT: pass"}]},
                           "--model", CODE_MODE)
        self.assertIn("Blocked by gate.passed: ", calls[-1]["told"])
