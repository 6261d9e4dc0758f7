"""Advice at its trigger, once a conversation, and the count of a call's failures."""

import itertools
import json
import unittest

from support import fixture

POLICY = """packs: [reminders]
rules:
  - id: port-in-use
    on: failure
    when: {run: npm, output: {regex: EADDRINUSE}}
    verdict: advise
    reason: The dev server is up already.
  - id: after-install
    on: after-call
    when: {run: npm install}
    repeat: true
    verdict: advise
    reason: Commit the lock file.
  - id: releases
    on: prompt
    when: {prompt: {regex: release, ignore_case: true}}
    verdict: advise
    reason: Releases follow docs/release.md.
  - {id: welcome, on: session-start, verdict: advise, reason: Tests need Redis.}
"""
STALE = "git log origin/main"


class Reminders(unittest.TestCase):
    def setUp(self):
        self.folder = fixture.scratch_folder(self)
        self.shop = fixture.build(self.folder)
        self.shop.write({".claude/harness.yaml": POLICY})
        self.ids = itertools.count()

    def send(self, event, command="", **fields):
        fields = {"hook_event_name": event, "tool_use_id": f"call-{next(self.ids)}", **fields}
        return self.shop.hook(self.shop.payload("Bash", {"command": command}, **fields))

    def told(self, event, command="", **fields):
        reply = self.send(event, command, **fields)
        self.assertEqual((reply.status, reply.err), (0, ""))
        output = json.loads(reply.out)["hookSpecificOutput"] if reply.out else {}
        self.assertEqual(output.get("hookEventName", event), event)
        return output.get("additionalContext", "")

    def fail_with(self, command, error="Exit code 1", **fields):
        self.assertEqual(self.send("PreToolUse", command).verdict, "allow")
        return self.told("PostToolUseFailure", command, error=error, **fields)

    def transcript(self, name, *rows):
        (self.folder / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return str(self.folder / name)

    def test_each_trigger_gives_its_advice(self):
        self.assertEqual(self.fail_with("npm start", "EACCES"), "")
        self.assertIn("up already", self.fail_with("cd src && npm run dev", "EADDRINUSE :80"))
        self.assertEqual(self.told("PreToolUse", "npm install"), "")
        for _ in range(2):
            self.assertIn("lock file", self.told("PostToolUse", "npm install"))
        self.assertEqual(self.told("UserPromptSubmit", prompt="Fix the cart"), "")
        self.assertIn("docs/release.md", self.told("UserPromptSubmit", prompt="Release 2.0"))
        self.assertEqual(self.told("SessionStart", source="startup"),
                         "Advice from welcome: Tests need Redis.")
        for source in ("resume", "fork"):
            self.assertRegex(self.told("SessionStart", source=source),
                             r"\AAdvice from reminders.same-conversation: .*\Z")
        self.assertNotIn("Release 2.0", self.shop.harness("log", "--json").out)

    def test_advice_speaks_once_and_again_after_a_compaction(self):
        self.assertIn("git fetch", self.told("PreToolUse", STALE))
        self.assertEqual(self.told("PreToolUse", STALE), "")
        self.assertIn("git fetch", self.told("PreToolUse", STALE, session_id="another"))
        self.assertIn("git fetch", self.told("PreToolUse", STALE, agent_id="child"))
        self.told("SessionStart", source="resume")
        self.assertEqual(self.told("PreToolUse", STALE), "")
        self.told("SessionStart", source="compact")
        self.assertIn("git fetch", self.told("PreToolUse", STALE))

    def test_a_fork_is_the_same_conversation(self):
        copied = self.transcript("a.jsonl", {"type": "queue-operation"}, {"uuid": "first"})
        self.assertIn("git fetch", self.told("PreToolUse", STALE, transcript_path=copied))
        linked = self.transcript("b.jsonl", {"type": "session_meta",
                                             "payload": {"forked_from_id": "test"}})
        for path in (copied, linked):
            self.assertEqual(self.told("PreToolUse", STALE, session_id=path,
                                       transcript_path=path), "")

    def test_advice_beside_a_refusal_is_not_used_up(self):
        self.assertEqual(self.send("PreToolUse", STALE + "; cat .env").verdict, "deny")
        self.assertIn("git fetch", self.told("PreToolUse", STALE))

    def test_a_recent_fetch_needs_no_reminder(self):
        self.shop.sh("git fetch -q")
        self.assertEqual(self.told("PreToolUse", STALE), "")
        self.shop.sh("touch -t 202001010000 .git/FETCH_HEAD")
        self.assertIn("git fetch", self.told("PreToolUse", STALE))

    def fail_three_times(self):
        self.assertEqual(self.fail_with("make"), "")
        self.assertIn("reminders.failing-call", self.fail_with("make"))
        self.fail_with("make")
        self.assertIn("Blocked by reminders.retry-limit", self.send("PreToolUse", "make").err)

    def test_any_change_ends_a_row_of_failures(self):
        for change in (lambda: self.send("PreToolUse", "make -k"),
                       lambda: self.send("UserPromptSubmit", prompt="Try again"),
                       lambda: self.shop.write({"Makefile": "all:\n"})):
            self.fail_three_times()
            change()
        self.fail_three_times()

    def test_an_interruption_and_a_second_registration_do_not_count(self):
        for _ in range(3):
            self.assertEqual(self.fail_with("make", tool_use_id="same"), "")
            self.assertEqual(self.fail_with("make", is_interrupt=True), "")

    def test_codex_tells_a_failure_only_in_its_transcript(self):
        path = self.transcript("rollout.jsonl", *(
            {"type": "event_msg", "payload": {"item": {"id": name, "exit_code": code}}}
            for name, code in (("good", 0), ("bad", 1))))
        codex = {"turn_id": "1", "transcript_path": path, "tool_response": "EADDRINUSE"}
        self.assertEqual(self.told("PostToolUse", "npm start", tool_use_id="good", **codex), "")
        self.assertIn("up already",
                      self.told("PostToolUse", "npm start", tool_use_id="bad", **codex))

    def test_a_rule_that_cannot_do_what_it_says_does_not_load(self):
        for rule, complaint in (("on: failure, verdict: deny", "no call to stop"),
                                ("when: {output: x}, verdict: advise", "needs `on: failure`"),
                                ("on: prompt, when: {run: x}, verdict: advise", "no call to match"),
                                ("on: falure, verdict: advise", "did you mean `failure`")):
            self.shop.write({".claude/harness.yaml": f"rules: [{{id: a, reason: b, {rule}}}]"})
            reply = self.shop.harness("policy", "check")
            self.assertIn(complaint, reply.out + reply.err)
