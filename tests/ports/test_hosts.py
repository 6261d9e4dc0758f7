"""One policy through every host's adapter. Each call here is only text on the hook's stdin."""

import json
import unittest
from concurrent.futures import ThreadPoolExecutor

from support import hosts
from support.fixture import SOURCE, build, scratch_folder

PAYLOADS = SOURCE / "tests/ports/payloads"
CAPTURED = {"gemini-cli": "gemini", "copilot-cli": "copilot", "qwen-code": "qwen", "droid": "droid",
            "kimi-code": "kimi", "cline-cli": "cline", "opencode": "opencode", "pi": "pi"}
BEFORE = ("pretooluse", "beforetool", "tool.execute.before", "tool_call")
PROBE = "harness-probe"  # a session that leaves no record


class HostCase(unittest.TestCase):
    def setUp(self):
        self.shop = build(scratch_folder(self), setup="harness install")

    def send(self, host, tool, given, **more):
        payload = hosts.payload(host, self.shop.root, tool, given, **more)
        return hosts.outcome(host, self.shop.hook(payload, *hosts.options(host)))

    def add_rules(self, *rules):
        self.shop.write({".claude/harness.yaml": json.dumps({"rules": [
            {"id": f"shop.r{number}", "verdict": "deny", "reason": "No.", **rule}
            for number, rule in enumerate(rules)]})})

    def log(self):
        path = self.shop.root / ".claude/state/decisions.jsonl"
        return [json.loads(line) for line in path.read_text().splitlines()]


class Captured(HostCase):
    def each(self):
        for folder, host in CAPTURED.items():
            for path in sorted((PAYLOADS / folder).rglob("*.json")):
                text = path.read_text().replace("/home/dev/project", str(self.shop.root))
                yield host, path.stem.split("-")[0], path, text.encode()

    def test_every_payload_is_read_and_passes(self):
        self.shop.write({"a.txt": "alpha\n", "sub/b.txt": "beta\n"})
        count = 0
        for host, event, path, payload in self.each():
            with self.subTest(path):
                reply = self.shop.hook(payload, "--host", host, "--event", event)
                self.assertEqual((reply.status, reply.err), (0, ""))
                self.assertEqual(hosts.outcome(host, reply)[0], "runs")
                count += 1
        self.assertGreater(count, 250)

    def test_rules_know_each_call_by_claude_codes_names_even_with_no_host_named(self):
        self.add_rules(
            {"when": {"tool": "{Bash,Monitor}", "input": {"command": {"regex": "pwd|echo"}}}},
            {"when": {"tool": "Read", "input": {"file_path": "*a.txt"}}},
            {"when": {"tool": "Write", "input": {"file_path": "*n.txt", "content": "hi*"}}},
            {"when": {"tool": "Edit", "input": {"file_path": "*n.txt"}, "content": "ho"}},
            {"when": {"tool": "apply_patch", "input": {"command": {"regex": "Add File"}}}},
            {"when": {"tool": "Grep", "input": {"pattern": "alpha"}}},
            {"when": {"tool": "WebFetch", "input": {"url": {"regex": "^http://127.*/page$"}}}},
            {"when": {"tool": "Agent", "input": {"prompt": "RIG-SCRIPT:child"}}},
            {"when": {"tool": "{mcp__rig__echo,Glob,LS,ToolSearch,tool_search,codemode,"
                              "complete_task}"}})
        for host, event, path, payload in self.each():
            if event.lower() in BEFORE:
                with self.subTest(path):
                    reply = self.shop.hook(payload, env={"FACTORY_PROJECT_DIR": "."}
                                           if host == "droid" else {})
                    self.assertRegex(hosts.outcome(host, reply)[1], r"^Blocked by shop\.r\d")

    def test_a_command_that_fails_is_known_to_have(self):
        self.add_rules({"on": "failure", "when": {"tool": "Bash"}, "verdict": "advise",
                        "repeat": True})
        for host, event, path, payload in self.each():
            if any(name in path.stem.lower() for name in ("bash", "shell", "run_commands")):
                with self.subTest(path):
                    reply = self.shop.hook(payload, "--host", host, "--event", event)
                    failed = b"exit 3" in payload and event.lower() not in BEFORE
                    self.assertEqual("shop.r0" in reply.out, failed)


class Calls(HostCase):
    def test_tools_that_claude_code_has_no_like_of(self):
        key, secret = "certs/server.key", "secrets.read"
        replacement = {"oldString": "1", "newString": "2"}
        for host, tool, given, rule in [
            ("cline", "read_files", {"files": [{"path": "README.md"}, {"path": key}]}, secret),
            ("cline", "read_files", {"paths": ["README.md", "notes.txt"]}, ""),
            ("cline", "run_commands", {"commands": ["ls # first", "cat .env"]}, secret),
            ("cline", "run_commands", {"commands": ["cd docs", "cat ../.env.example", ""]}, ""),
            ("cline", "run_commands", {"commands": [{"command": "cat", "args": [key]}]}, secret),
            ("cline", "run_commands", {"commands": [1, 2]}, "harness.cannot-judge"),
            ("cline", "run_commands",
             {"commands": ["cd docs", "git checkout -- src/app.py"]}, "git.discard-work"),
            ("copilot", "grep", {"pattern": "a", "paths": ["README.md"],
                                 "output_mode": "content"}, ""),
            ("copilot", "grep", {"pattern": "a", "paths": ["docs", "~/.aws/credentials"],
                                 "output_mode": "content"}, secret),
            ("copilot", "Edit", "*** Begin Patch\n*** Add File: .env\n+A=1\n*** End Patch\n",
             "secrets.overwrite"),
            ("gemini", "grep_search", {"pattern": "KEY", "dir_path": ".env"}, secret),
            ("gemini", "grep_search", {"pattern": "KEY", "dir_path": ".env", "names_only": True},
             ""),
            ("gemini", "read_many_files", {"include": ["docs/*.md", ".env"]}, secret),
            ("gemini", "run_shell_command", {"command": "rm -rf *", "dir_path": "build"}, ""),
            ("gemini", "run_shell_command", {"command": "rm -rf *", "dir_path": "~"}, "files."),
            ("kimi", "Grep", {"pattern": "API_KEY=m", "output_mode": "content"}, ""),
            ("kimi", "Grep", {"pattern": "API_KEY=m", "output_mode": "content",
                              "include_ignored": True}, secret),
            ("pi", "read", {"path": "@.env"}, secret),
            ("pi", "read", {"path": f"file://{self.shop.home}/.aws/credentials"}, secret),
            ("cursor", "Grep", {"pattern": "KEY", "file_path": ".env"}, secret),
            ("cursor", "Shell", {"command": "git checkout -- app.py",
                                 "working_directory": str(self.shop.root / "src")},
             "git.discard-work"),
            ("vscode", "grep_search", {"query": "KEY", "includePattern": ".env",
                                       "includeIgnoredFiles": True}, secret),
            ("vscode", "multi_replace_string_in_file", {"replacements": [
                {"filePath": "README.md", **replacement},
                {"filePath": ".claude/harness.yaml", **replacement}]}, "harness.change-config"),
        ]:
            with self.subTest(host=host, given=given):
                outcome, reason = self.send(host, tool, given)
                self.assertEqual(outcome == "runs", not rule, reason)
                self.assertIn(rule, reason)

    def test_a_question_that_cannot_be_put_is_a_block_that_names_its_pass(self):
        for host in hosts.TOOLS:
            with self.subTest(host):
                call = hosts.own_call(host, "Bash", {"command": "echo A=1 > .env"})
                outcome, reason = self.send(host, *call)
                self.assertEqual(outcome, "asks" if host in hosts.CAN_ASK else "blocks")
                self.assertRegex(reason, "overwrite" if outcome == "asks" else r"harness allow \w")

    def test_a_hook_that_is_started_twice_logs_once_and_a_new_try_again(self):
        for host in hosts.TOOLS.keys() - {"droid"}:
            call = hosts.own_call(host, "Bash", {"command": "cat .env"})
            for number in "1122":
                self.send(host, *call, session=host, call_id=number)
            self.assertEqual([line["session"] for line in self.log()].count(host), 2, host)

    def test_a_host_that_we_do_not_know_has_its_command_judged_or_refused(self):
        def reply(**payload):
            return self.shop.hook({"cwd": str(self.shop.root), **payload})

        def kiro(command, **more):
            return reply(hook_event_name="preToolUse", tool_name="execute_bash",
                         tool_input={"command": command, **more})

        self.assertEqual(kiro("ls").verdict, "allow")
        self.assertIn("git.discard-work", kiro("git checkout -- app.py", cwd="src").err)
        self.assertEqual(kiro("echo A=1 > .env").verdict, "deny")
        for payload in [
            {"agent_action_name": "pre_run_command", "tool_info": {"command_line": "cat .env"}},
            {"hook_event_name": "ShellGate", "command": "cat .env"},
            {"hook_event_name": "onTool", "tool_name": "sh",
             "tool_input": {"cmd": ["cat", ".env"]}},
            {"hookEventName": "PreToolUse", "tool_name": "term",
             "tool_input": {"args": {"commandLine": "cat .env"}}},
        ]:
            self.assertEqual(reply(**payload).verdict, "deny", payload)
        for event, tool, given in [("afterShell", "sh", {"command": "cat .env"}),
                                   ("PermissionRequest", "Bash", {"command": "cat .env"}),
                                   ("PreToolUse", "SlashCommand", {"command": "/ask what's new"})]:
            self.assertEqual(reply(hook_event_name=event, tool_name=tool, tool_input=given).verdict,
                             "allow", event)

    def test_a_subagents_verdict_counts_on_a_host_that_gives_no_call_an_id(self):
        self.shop.write({".claude/harness.yaml": "packs: [guard-agent-spawn]\n",
                         ".claude/agents/code-reviewer.md": "---\ntools: Read\n---\n",
                         "docs/tasks/active/TASK-007-totals.md": "---\nstatus: Active\n---\n"})
        call = ("invoke_agent", {"agent_name": "code-reviewer", "prompt": "TASK: TASK-007"})
        for _ in range(3):
            self.assertEqual(self.send("gemini", *call, call_id="1")[0], "runs")
        answer = [{"text": 'Finished.\nResult:\n{\n  "response": "Fine.\\nVERDICT: pass"\n}'}]
        self.shop.hook({**hosts.payload("gemini", self.shop.root, *call, call_id="2"),
                        "hook_event_name": "AfterTool", "tool_response": {"llmContent": answer}})
        self.assertIn("gate.passed", self.send("gemini", *call, call_id="3")[1])


class Evals(unittest.TestCase):
    def test_every_case_gets_the_same_verdict_through_every_host_that_has_the_tool(self):
        base = scratch_folder(self)
        shops = {name: build(base / name, name, "harness install") for name in ("main", "feature")}

        def differences(line):
            shop = shops[json.loads(line).get("branch", "feature")]
            case = json.loads(line.replace("{{ROOT}}", str(shop.root))
                              .replace("{{HOME}}", str(shop.home)))
            usual = shop.hook(shop.payload(case["tool"], case["input"], session_id=PROBE))
            found = []
            for host in hosts.TOOLS:
                if call := hosts.own_call(host, case["tool"], case["input"]):
                    payload = hosts.payload(host, shop.root, *call, session=PROBE)
                    outcome, reason = hosts.outcome(host, shop.hook(payload, *hosts.options(host)))
                    wanted = {"deny": "blocks",
                              "ask": "asks" if host in hosts.CAN_ASK else "blocks"}
                    same_rule = usual.err.split(":")[0] in reason
                    found.append((outcome == wanted.get(usual.verdict, "runs") and same_rule,
                                  host, case["id"], reason))
            return found

        lines = [line for path in sorted((SOURCE / "evals").glob("*.jsonl"))
                 for line in path.read_text().splitlines()]
        with ThreadPoolExecutor(4) as pool:
            results = [it for found in pool.map(differences, lines) for it in found]
        self.assertEqual([it[1:] for it in results if not it[0]], [])
        self.assertGreater(len(results), 20000)
