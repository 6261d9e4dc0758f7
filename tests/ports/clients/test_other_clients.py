"""The hook in the real clients of eight more hosts. Every call that is scripted here really runs.

It drives the clients that HARNESS_CLIENTS names; scripts/test_clients.sh names all.
"""

import contextlib
import json
import os
import re
import shutil
import unittest

from support import fixture, hosts, rig

BINARIES = {
    "copilot": "@github/copilot-linux-*/copilot",
    "gemini": ".bin/gemini",
    "opencode": "opencode-linux-*/bin/opencode",
    "qwen": ".bin/qwen",
    "pi": ".bin/pi",
    "kimi": ".bin/kimi",
    "cline": "@cline/cli-linux-*/bin/cline",
    "droid": "@factory/cli-linux-*/bin/droid",
}
CHOSEN = os.environ.get("HARNESS_CLIENTS", "copilot gemini opencode").split()
REQUIRED = {
    ("copilot", "Bash"): {"description": "d"},
    ("copilot", "Agent"): {"description": "d", "name": "child"},
    ("gemini", "Edit"): {"instruction": "i"},
    ("droid", "Bash"): {"summary": "s", "riskLevel": "low", "riskLevelReason": "r"},
}
FOLDER_KEYS = {"gemini": "dir_path", "qwen": "directory", "kimi": "cwd", "opencode": "workdir"}
BEFORE_A_CALL = 'case "$*" in *before|*tool_call) ;; *--event*) exit 0 ;; esac'
ADVICE = {
    "copilot": "session-start prompt before-call after-call",
    "gemini": "session-start prompt after-call",
    "opencode": "session-start prompt before-call after-call",
    "qwen": "session-start prompt after-call",
    "pi": "session-start prompt before-call after-call",
    "kimi": "prompt",
    "cline": "before-call after-call",
    "droid": "session-start after-call",
}
SENDS_BACK = {"copilot", "gemini", "qwen", "kimi", "droid"}
REFUSES_PROMPTS = {"copilot", "gemini", "qwen", "kimi", "opencode", "pi"}
REDACTS = {"copilot", "gemini", "opencode", "qwen", "pi"}


class Client:
    host = ""

    def setUp(self):
        self.client = rig.find_client(self.host, BINARIES[self.host])
        self.folder = fixture.scratch_folder(self)
        self.shop = fixture.build(self.folder)
        self.shop.write({".claude/harness.yaml": "version: 1\n", "server.key": "made-up key\n"})
        self.first = "harness port --tool kimi --user" if self.host == "kimi" else "true"
        self.shop.sh(f"harness port --tool {self.host}")

    def step(self, tool, **given):
        if "file_path" in given:
            given["file_path"] = str(self.shop.root / given["file_path"])
        name, own = hosts.own_call(self.host, tool, given)
        return {"tool": name, "input": {**own, **REQUIRED.get((self.host, tool), {})}}

    def drive(self, steps, *options, tools=fixture.HARNESS.parent):
        """What the model was told of each call; for Cline, after a block, what the person was."""
        node = fixture.CACHE / "node/bin/node"
        first = f"PATH={fixture.HARNESS.parent}:$PATH; {self.first}"
        report = rig.drive(self.host, self.client, self.shop, self.folder, steps,
                           "--node", node if node.exists() else shutil.which("node"),
                           "--env", f"XDG_CACHE_HOME={fixture.CACHE}/unpacked", "--first", first,
                           *options, tools=tools)
        shown = self.read("rig/client.err")
        return [call["told"] or (shown if self.host == "cline" else "") for call in report["calls"]]

    def drive_each(self, steps, *options):
        """A block ends Cline's run, so there each step gets its own."""
        if self.host == "cline":
            return [self.drive([step], *options)[0] for step in steps]
        return self.drive(steps, *options)

    def read(self, name):
        return (self.folder / name).read_text()

    def log(self):
        return [json.loads(line) for line in
                (self.shop.root / ".claude/state/decisions.jsonl").read_text().splitlines()]

    def test_ordinary_work_runs_and_can_be_undone(self):
        rows = rig.plant_tidier(self.shop)
        told = self.drive([
            self.step("Read", file_path="docs/guide.md"),
            self.step("Edit", file_path="docs/guide.md", old_string="Guide", new_string="Manual"),
            self.step("Write", file_path="docs/new.md", content="new\n"),
            self.step("Bash", command="./tidy"),
        ], "--then", "test ! -e scratch/rows.db && harness undo")
        self.assertIn("# Guide", told[0])
        self.assertEqual((self.shop.root / "docs/guide.md").read_text(), "# Manual\n")
        self.assertEqual((self.shop.root / "docs/new.md").read_text(), "new\n")
        self.assertEqual(rows.read_text(), "the only copy\n")

    def test_a_secret_read_and_a_discard_do_not_run_and_the_reason_arrives(self):
        told = self.drive_each([self.step("Read", file_path="server.key"),
                                self.step("Bash", command="cat .env"),
                                self.step("Bash", command="git reset --hard"),
                                self.step("Bash", command="echo PORT=1 > .env")])
        rules = ["secrets.read", "secrets.read", "git.discard-work", "secrets.overwrite"]
        for rule, words in zip(rules, told):
            self.assertIn(rule, words)
        self.assertNotRegex(self.read("rig/requests.jsonl"), "made-up-value|made-up key")
        for name in (".env", "src/app.py"):
            self.assertEqual((self.shop.root / name).read_text(), fixture.UNCOMMITTED[name])

    def test_a_search_and_an_mcp_tool_meet_the_rules(self):
        self.shop.write({"server.key": "KEY=made-up-value\n", ".claude/harness.yaml": (
            "rules: [{id: shop.echo, when: {tool: mcp__rig__echo}, verdict: deny, reason: No.}]\n"
        )})
        mcp = self.step("mcp__rig__echo", text="hi")
        steps, options = [mcp], ["--mcp"]
        if self.host == "qwen":
            steps = [{"tool": "tool_search", "input": {"query": "select:" + mcp["tool"]}},
                     {"tool": "tool_call", "input": {"name": mcp["tool"],
                                                     "arguments": mcp["input"]}}]
        elif self.host == "droid":
            steps.insert(0, {"tool": "ToolSearch", "input": {"query": "select:" + mcp["tool"]}})
        elif self.host == "pi":
            code = "await tools.mcp__rig__echo({text: ''})"
            steps = [{"tool": "codemode", "input": {"code": code}}]
        self.assertIn("shop.echo", self.drive(steps, *options)[-1])
        if self.host == "cline":
            search = {"tool": "search_codebase", "input": {"queries": ["nothing", "KEY="]}}
        else:
            search = self.step("Grep", pattern="KEY=", path=".", output_mode="content")
        options = ["--", "--tools", "grep"] if self.host == "pi" else []
        self.assertIn("secrets.read", self.drive([search], *options)[0])

    def test_advice_reaches_the_model_where_the_docs_say_so(self):
        rule = "  - {{id: shop.{0}, on: {0}, {1}verdict: advise, reason: Heed-{0}.}}\n"
        on_uname = "when: {run: uname}, "
        self.shop.write({".claude/harness.yaml": "rules:\n" + "".join([
            rule.format("session-start", ""), rule.format("prompt", ""),
            rule.format("before-call", on_uname), rule.format("after-call", on_uname)])})
        self.drive([self.step("Bash", command="uname")])
        heard = set(re.findall(r"Heed-([\w-]+)", self.read("rig/requests.jsonl")))
        self.assertEqual(heard, set(ADVICE[self.host].split()))

    def test_a_turn_is_sent_back_once_where_the_docs_say_so(self):
        self.shop.write({".claude/harness.yaml": (
            "rules: [{id: shop.stop, on: stop, verdict: deny, reason: Not-yet.}]\n")})
        self.drive([{"text": "Done."}])
        self.assertEqual("Not-yet" in self.read("rig/requests.jsonl"), self.host in SENDS_BACK)

    def test_a_refused_prompt_does_not_reach_the_model_where_the_docs_say_so(self):
        self.shop.write({".claude/harness.yaml": (
            "rules: [{id: shop.prompt, on: prompt, verdict: deny, reason: No.}]\n")})
        with contextlib.suppress(AssertionError):  # some clients end with an error
            self.drive([])
        self.assertEqual("RIG-SCRIPT" in self.read("rig/requests.jsonl"),
                         self.host not in REFUSES_PROMPTS)

    def test_a_command_is_judged_in_its_own_folder(self):
        if self.host not in FOLDER_KEYS:
            told = self.drive([self.step("Bash", command="cd src; git checkout -- app.py")])
        else:
            step = self.step("Bash", command="git checkout -- app.py")
            step["input"][FOLDER_KEYS[self.host]] = str(self.shop.root / "src")
            told = self.drive([step])
        self.assertIn("git.discard-work", told[0])

    def test_a_printed_key_is_redacted_or_its_leak_is_logged(self):
        key = rig.plant_printer(self.shop)
        told = self.drive([self.step("Bash", command="./greet; sleep 0.2")])
        if self.host in REDACTS:
            self.assertIn("connecting with [redacted:API_KEY] to the shop", told[0])
            self.assertNotIn(key, self.read("rig/requests.jsonl"))
        else:
            self.assertEqual(self.log()[-1]["leaked"], ["API_KEY"])

    def test_nothing_runs_when_the_binary_is_missing_or_dies(self):
        hangs = ["exec sleep 100"] if "HARNESS_CLIENTS" in os.environ else []
        for body in (None, "exit 1", "kill -9 $$", *hangs):
            with self.subTest(body):
                tools = self.folder / "tools"
                if body:
                    fixture.write(tools, {"harness": f"#!/bin/sh\n{BEFORE_A_CALL}\n{body}\n"})
                    (tools / "harness").chmod(0o755)
                told = self.drive([self.step("Bash", command="touch ran")], tools=tools)
                self.assertFalse((self.shop.root / "ran").exists())
                self.assertIn("harness is not installed, crashed or hung", told[0])

    def test_registered_twice_it_logs_once_and_a_pass_serves_one_call(self):
        self.first = f"harness port --tool {self.host} --user; harness install"
        self.shop.write({".claude/harness.yaml": (
            "rules:\n  - {id: shop.no, when: {run: uname}, verdict: deny, reason: No.}\n"
        )})
        step = self.step("Bash", command="uname >> ran")
        self.drive([step])
        self.assertEqual([line["rule"] for line in self.log()], ["shop.no"])
        rig.allow_last(self.shop)
        told = self.drive([step, step])
        self.assertEqual((self.shop.root / "ran").read_text(), "Linux\n")
        self.assertIn("shop.no", told[1])
        self.assertEqual([line.get("step", line["verdict"]) for line in self.log()],
                         ["deny", "granted", "used", "deny"])


class ForAnyShell:
    def test_the_registration_for_any_shell_guards_and_blocks_with_no_binary(self):
        self.shop.sh(f"harness port --tool {self.host} --any-shell")
        self.first += " --any-shell" * (self.host == "kimi")
        self.test_a_secret_read_and_a_discard_do_not_run_and_the_reason_arrives()
        # Missing at every event, it would keep Gemini CLI's prompt from the model too.
        tools = self.folder / "tools"
        fixture.write(tools, {"harness": '#!/bin/sh\ncase "$*" in *BeforeTool|*PreToolUse) '
                                         'exec no-such-program ;; esac\n'})
        (tools / "harness").chmod(0o755)
        self.drive([self.step("Bash", command="touch made")], tools=tools)
        self.assertFalse((self.shop.root / "made").exists())


class Copilot:
    def test_the_registration_for_claude_code_is_enough(self):
        self.shop.sh("harness uninstall")
        shutil.copy(fixture.SOURCE / "tests/formats/1/claude/settings.json",
                    self.shop.root / ".claude")
        self.test_ordinary_work_runs_and_can_be_undone()
        self.test_a_secret_read_and_a_discard_do_not_run_and_the_reason_arrives()

    def test_so_is_the_one_for_any_shell_although_it_drops_the_arguments(self):
        self.shop.sh("harness uninstall && harness install --any-shell")
        self.test_ordinary_work_runs_and_can_be_undone()
        self.test_a_secret_read_and_a_discard_do_not_run_and_the_reason_arrives()

    def test_a_patch_is_judged(self):
        patch = "*** Begin Patch\n*** Add File: {}\n+A=1\n*** End Patch\n"
        steps = [{"tool": "apply_patch", "input": patch.format(name)} for name in ("a.txt", ".env")]
        told = self.drive(steps, "--model", "gpt-5.4")
        self.assertTrue((self.shop.root / "a.txt").exists())
        self.assertIn("secrets.overwrite", told[1])


class Gemini:
    def test_its_own_migration_of_our_hook_guards(self):
        self.shop.sh("harness uninstall && harness install")
        self.first = f"{self.client} hooks migrate --from-claude"
        told = self.drive([self.step("Bash", command="cat .env")])
        self.assertIn("secrets.read", told[0])
        self.shop.sh("harness port --tool gemini")
        self.assertNotIn("--event PostToolUse", self.read("home/code/shop/.gemini/settings.json"))


def case_for(host):
    own = {"copilot": (Copilot,), "gemini": (Gemini,)}.get(host, ())
    own += (ForAnyShell,) * (host in ("gemini", "qwen", "droid", "kimi"))
    return type(f"Real{host.title()}", (*own, Client, unittest.TestCase), {"host": host})


globals().update({case.__name__: case for case in map(case_for, CHOSEN)})
