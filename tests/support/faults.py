"""A project with the gate on, and one call for each kind of reply, to be tried under a fault."""

import json
import subprocess
import unittest

from support.fixture import HARNESS, Reply, build, scratch_folder

FILES = {".claude/harness.yaml": "version: 1\npacks: [guard-agent-spawn, reminders]\n",
         ".claude/agents/analyst.md": "---\ntools: Read, Grep\n---\n",
         "drafts/plan.txt": "not committed\n"}


class FaultCase(unittest.TestCase):
    def setUp(self):
        self.shop = build(scratch_folder(self))
        self.shop.write(FILES)
        self.state = self.shop.root / ".claude/state"
        self.state.mkdir(mode=0o700)
        self.log = self.state / "decisions.jsonl"
        self.ledger = self.state / "verify-ledger.jsonl"

    def bash(self, command, **fields):
        return self.shop.payload("Bash", {"command": command}, **fields)

    def dispatch(self, number=1, **fields):
        brief = {"subagent_type": "analyst", "prompt": f"Count the tests in part {number}"}
        return self.shop.payload("Agent", brief, tool_use_id=f"call-{number}", **fields)

    def start(self, *arguments, under=(), env=None):
        """`harness ARGUMENTS`, with stdin left open. `under` is from `support.conditions`."""
        process = subprocess.Popen([*under, HARNESS, *arguments], cwd=self.shop.root,
                                   env={**self.shop.env, **(env or {})}, stdin=subprocess.PIPE,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    @staticmethod
    def finish(process, stdin=None):
        out, err = process.communicate(stdin, timeout=120)
        return Reply(process.returncode, out.decode(), err.decode())

    def hook(self, payload, *arguments, **how):
        stdin = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
        return self.finish(self.start("hook", *arguments, **how), stdin)

    def event(self, name, payload, **how):
        return self.hook({**payload, "hook_event_name": name}, "--event", name, **how)

    def assert_blocked(self, reply, *words):
        self.assertEqual((reply.status, reply.out), (2, ""), reply)
        for word in words:
            self.assertIn(word, reply.err)

    def assert_passed_over(self, reply, *words):
        """The result of a failure on an event that cannot block."""
        self.assertEqual((reply.status, reply.out), (0, ""), reply)
        for word in words:
            self.assertIn(word, reply.err)

    def assert_verdicts_stand(self, **how):
        self.assertEqual(self.hook(self.bash("ls"), **how), Reply(0, "", ""))
        self.assert_blocked(self.hook(self.bash("cat .env"), **how), "secrets.read")
        self.assertEqual(self.hook(self.bash("git stash drop"), **how).verdict, "ask")
        for name in ("PostToolUse", "PostToolUseFailure", "Stop"):
            self.assert_passed_over(self.event(name, self.bash("make"), **how))
