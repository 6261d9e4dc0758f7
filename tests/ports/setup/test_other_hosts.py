"""harness port, uninstall and doctor, for the hosts beyond Codex and Cursor."""

import json
import os
import shutil
import subprocess
import unittest

from support import fixture

FILES = {"copilot": ".github/hooks/harness.json", "gemini": ".gemini/settings.json",
         "qwen": ".qwen/settings.json", "opencode": ".opencode/plugins/harness.js",
         "pi": ".pi/extensions/harness.js", "droid": ".factory/hooks.json",
         "cline": ".cline/hooks/PreToolUse"}
USER_FILES = {"copilot": ".copilot/hooks/harness.json", "gemini": ".gemini/settings.json",
              "qwen": ".qwen/settings.json", "opencode": ".config/opencode/plugins/harness.js",
              "pi": ".pi/agent/extensions/harness.js", "droid": ".factory/hooks.json",
              "cline": ".cline/hooks/PreToolUse", "kimi": ".kimi-code/config.toml"}


class SetupCase(unittest.TestCase):
    def setUp(self):
        self.shop = fixture.build_empty(fixture.scratch_folder(self))
        self.shop.write({"src/a.py": "", ".env": "API_KEY=made-up-value\n"})
        self.root, self.home = self.shop.root, self.shop.home

    def run_harness(self, line, status=0, **env):
        env.setdefault("PATH", f"{fixture.HARNESS.parent}:{os.defpath}")
        reply = self.shop.harness(*line.split(), env=env)
        self.assertEqual(reply.status, status, reply.out + reply.err)
        return reply.out + reply.err

    def files(self):
        names = [path.relative_to(self.home) for path in self.home.rglob("*") if path.is_file()]
        return {str(name): (self.home / name).read_bytes() for name in names
                if not {".git", ".cache"} & set(name.parts)}

    def findings(self, **env):
        report = json.loads(self.shop.harness("doctor", "--json", env=env).out)
        return sorted({it["id"] for host in report["hosts"] for it in host["findings"]})

    def trust(self):
        root = str(self.root)
        fixture.write(self.home, {
            ".gemini/trustedFolders.json": json.dumps({f"{root}/src": "TRUST_PARENT"}),
            ".copilot/config.json": "// Managed.\n" + json.dumps({"trustedFolders": [root]}),
            ".pi/agent/trust.json": json.dumps({str(self.root.parent): True})})


class Port(SetupCase):
    def test_each_host_is_registered_once_found_live_and_taken_out(self):
        self.trust()
        for files, base, flag in ((FILES, self.root, ""), (USER_FILES, self.home, "--user")):
            for host, name in files.items():
                with self.subTest(host=host, flag=flag):
                    before = self.files()
                    self.assertIn("Would", self.run_harness(f"port --tool {host} {flag} --dry-run"))
                    self.assertEqual(self.files(), before)
                    self.run_harness(f"port --tool {host} {flag}")
                    self.assertIn(b"harness", (base / name).read_bytes())
                    self.assertNotIn("Registered", self.run_harness(f"port --tool {host} {flag}"))
                    self.assertIn(f"{host}: live", self.run_harness("doctor"))
                    self.assertEqual(self.findings(PATH=os.defpath), ["binary-missing"])
                    self.run_harness(f"uninstall {flag}")
                    left = [text for name, text in self.files().items() if name not in before]
                    self.assertEqual([text for text in left if text.strip(b"{}\n")], [])

    def test_all_adds_the_hosts_in_use_and_writes_nothing_in_the_home(self):
        self.shop.write({"GEMINI.md": ""})
        fixture.write(self.home, {".kimi-code/config.toml": "", "bin/opencode": ""})
        path = f"{fixture.HARNESS.parent}:{self.home}/bin:{os.defpath}"
        self.assertRegex(self.run_harness("install", PATH=path),
                         r"(?s)Gemini CLI.*--tool gemini`.*--tool kimi --user.*--tool opencode")
        before = self.files()
        self.assertIn("--tool kimi --user", self.run_harness("port --tool all", PATH=path))
        written = {name for name, text in self.files().items() if before.get(name) != text}
        self.assertEqual(written, {f"code/shop/{name}" for name in (
            ".codex/hooks.json", ".cursor/hooks.json", FILES["gemini"], FILES["opencode"])})
        self.run_harness("uninstall --tool opencode")
        self.assertFalse((self.root / FILES["opencode"]).exists())
        self.assertIn("harness hook", (self.root / FILES["gemini"]).read_text())

    def test_a_persons_own_bytes_stay(self):
        own = '{"hooks": [{"type": "command", "command": "./mine"}]}'
        for host, text in [
            ("gemini", '// Ours.\n{\n  "ui": {"theme": "a//b"} /* dark */\n}\n'),
            ("gemini", '\ufeff{\r\n\t"hooks": {\r\n\t\t"BeforeTool": [\r\n\t\t\t' + own
             + ' // mine\r\n\t\t]\r\n\t}\r\n}'),
            ("kimi", '# Mine.\ndefault_model = "k"\n\n[[hooks]]\nevent = "Stop"\ncommand = "x"\n'),
            ("kimi", '\ufeffa = """\r\n[not.a.table]\r\n"""\r\n[b]\r\nc = [\r\n[1],\r\n]\r\n'),
        ]:
            with self.subTest(text):
                path = self.home / USER_FILES[host]
                fixture.write(self.home, {USER_FILES[host]: text})
                self.run_harness(f"port --tool {host} --user")
                self.assertIn(f"{host}: live", self.run_harness("doctor"))
                self.assertEqual(path.read_bytes().count(b"\n") == path.read_bytes().count(b"\r"),
                                 "\r" in text)
                self.run_harness("uninstall --user")
                self.assertEqual(path.read_bytes().decode(), text)

    def test_what_cannot_be_joined_is_refused_and_nothing_changes(self):
        for host, text, cause in [("kimi", 'hooks = [{event = "Stop", command = "x"}]', "tables"),
                                  ("kimi", "a = ", "does not parse"),
                                  ("pi", "export default () => {}", "not ours"),
                                  ("qwen", "{", "does not parse")]:
            fixture.write(self.home, {USER_FILES[host]: text})
            before = self.files()
            self.assertIn(cause, self.run_harness(f"port --tool {host} --user", 1))
            self.run_harness("uninstall --user")
            self.assertEqual(self.files(), before)

    def test_a_persons_own_hooks_go_on_running(self):
        own = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "./mine"}]}]}}
        self.shop.write({FILES["cline"]: "#!/bin/sh\n", ".factory/settings.json": json.dumps(own)})
        self.assertIn("PreToolUse.sh", self.run_harness("port --tool cline"))
        self.assertIn(".factory/settings.json", self.run_harness("port --tool droid"))
        self.assertEqual(self.findings(), [])
        self.shop.write({FILES["droid"]: "{}"})
        self.assertEqual(self.findings(), ["hooks-shadowed"])
        self.run_harness("uninstall")
        self.assertEqual((self.root / FILES["cline"]).read_text(), "#!/bin/sh\n")
        self.assertEqual(json.loads((self.root / ".factory/settings.json").read_text()), own)

    def test_a_registration_for_any_shell_outlives_a_teammates_install(self):
        self.trust()
        self.run_harness("install")
        self.run_harness("install --any-shell")
        before = self.files()
        self.assertNotIn(b"PATH", before["code/shop/.claude/settings.json"])
        self.run_harness("install")
        self.assertEqual((self.files(), self.findings()), (before, []))
        self.run_harness("uninstall")
        self.assertNotIn(b"hook", self.files()["code/shop/.claude/settings.json"])

    def test_every_host_has_one_for_any_shell_that_outlives_a_teammates_port(self):
        self.trust()
        for host in FILES:
            self.run_harness(f"port --tool {host} --any-shell")
        before = self.files()
        self.assertNotIn(b"PATH", b"".join(before[f"code/shop/{FILES[host]}"]
                                           for host in ("gemini", "qwen", "droid")))
        for host in FILES:
            self.run_harness(f"port --tool {host}")
        self.assertEqual((self.files(), self.findings()), (before, []))
        self.assertEqual(self.run_harness("check"), "No findings.\n")

    def in_powershell(self, host, key, command, tools):
        hooks = json.loads((self.root / FILES[host]).read_text())["hooks"]
        event, [entry] = next(iter(hooks.items()))
        line = entry.get("hooks", [entry])[0][key]
        tool = "run_shell_command" if host == "gemini" else "Bash"
        payload = self.shop.payload(tool, {"command": command}, hook_event_name=event)
        return subprocess.run([shutil.which("pwsh"), "-NoProfile", "-Command", line], text=True,
                              env={**self.shop.env, "PATH": f"{tools}:{os.defpath}",
                                   "POWERSHELL_TELEMETRY_OPTOUT": "1",
                                   "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"},
                              input=json.dumps(payload), capture_output=True)

    def test_the_real_powershell_passes_the_verdict_on(self):
        if not shutil.which("pwsh"):
            raise fixture.unavailable("pwsh is missing")
        here = fixture.HARNESS.parent
        self.run_harness("port --tool gemini --any-shell")
        self.assertIn("secrets.read",
                      self.in_powershell("gemini", "command", "cat .env", here).stdout)
        for flag, without_binary in (("", 2), ("--optional", 0)):
            self.run_harness(f"port --tool copilot {flag}")
            for command, tools, status in (("ls", here, 0), ("cat .env", here, 2),
                                           ("ls", self.home, without_binary)):
                done = self.in_powershell("copilot", "powershell", command, tools)
                self.assertEqual((done.returncode, "secrets.read" in done.stdout),
                                 (status, command != "ls"), done.stderr)

    def test_an_optional_registration_warns_with_no_binary_and_guards_with_one(self):
        self.trust()
        self.run_harness("install --optional")
        for host in FILES:
            self.run_harness(f"port --tool {host} --optional")
        self.assertEqual(self.findings(), [])
        hooks = json.loads((self.root / ".claude/settings.json").read_text())["hooks"]
        for event in ("PreToolUse", "SessionStart"):
            done = subprocess.run(hooks[event][0]["hooks"][0]["command"], shell=True, text=True,
                                  env={"HOME": str(self.home), "PATH": os.defpath},
                                  stdin=subprocess.DEVNULL, capture_output=True)
            self.assertEqual(done.returncode, 0)
            self.assertIn("calls are not guarded", done.stdout + done.stderr)
        self.assertIn("It was optional", self.run_harness("install"))
        self.run_harness("uninstall")
        self.assertEqual([name for name, text in self.files().items()
                          if b"harness hook" in text and "schema" not in name], [])

    def test_managed_settings_are_printed_and_nothing_is_written(self):
        before = self.files()
        self.assertRegex(self.run_harness("install --managed"),
                         r"(?s)/etc/claude-code/managed-settings.json.*\[\[hooks.PreToolUse.hooks")
        claude = json.loads(self.run_harness("install --managed --tool claude"))
        self.assertEqual(claude["hooks"]["PreToolUse"][0]["hooks"][0]["onFailure"], "block")
        self.assertIs(claude["disableAllHooks"], False)
        self.assertIn("--user", self.run_harness("install --managed --tool pi", 1))
        self.assertEqual(self.files(), before)

    def test_a_variable_moves_the_users_file(self):
        for host, variable, name in [("gemini", "GEMINI_CLI_HOME", ".gemini/settings.json"),
                                     ("copilot", "COPILOT_HOME", "hooks/harness.json"),
                                     ("kimi", "KIMI_CODE_HOME", "config.toml"),
                                     ("opencode", "XDG_CONFIG_HOME",
                                      "opencode/plugins/harness.js")]:
            self.run_harness(f"port --tool {host} --user", **{variable: f"{self.home}/moved"})
            self.assertTrue((self.home / "moved" / name).exists(), host)

    def test_every_hosts_hook_files_and_off_switches_are_guarded(self):
        for path in [*(self.root / name for name in FILES.values()),
                     *(self.home / name for name in USER_FILES.values()),
                     *(self.root / name for name in (
                         ".github/copilot/settings.json", ".github/hooks/new.json",
                         ".opencode/plugin/new.ts", ".pi/extensions/new.ts", ".pi/settings.json",
                         ".factory/settings.json", ".clinerules/hooks/PreToolUse")),
                     *(self.home / name for name in (
                         ".gemini/trustedFolders.json", ".copilot/config.json",
                         ".pi/agent/trust.json")), "/etc/gemini-cli/settings.json"]:
            reply = self.shop.hook(self.shop.payload("Write", {"file_path": str(path)}))
            self.assertIn("harness.change-config", reply.out + reply.err, path)
        for name in (".github/workflows/ci.yml", ".github/copilot-instructions.md",
                     "src/hooks/a.ts", ".clinerules/style.md", ".gemini/commands/a.toml"):
            reply = self.shop.hook(self.shop.payload("Write", {"file_path": name}))
            self.assertEqual(reply.verdict, "allow", name)


class Doctor(SetupCase):
    def test_each_cause_of_inert_hooks_is_found(self):
        def merged(**more):
            return lambda text: json.dumps({**json.loads(text or "{}"), **more})

        def replaced(old, new):
            return lambda text: text.replace(old, new)

        off = merged(disableAllHooks=True)
        for host, name, change, finding in [
            ("gemini", "~/.gemini/trustedFolders.json", replaced("TRUST_PARENT", "DO_NOT_TRUST"),
             "project-untrusted"),
            ("gemini", "", merged(hooksConfig={"enabled": False}), "hooks-disabled"),
            ("gemini", "", lambda text: merged(hooksConfig={"disabled": [
                json.loads(text)["hooks"]["BeforeTool"][0]["hooks"][0]["command"]]})(text),
             "hooks-disabled"),
            ("gemini", "", replaced("30000", "30"), "hook-timeout-short"),
            ("gemini", "", replaced('"hooks": [', '"matcher": "Bash", "hooks": ['),
             "tools-unguarded"),
            ("qwen", "", off, "hooks-disabled"),
            ("qwen", "", lambda text: text + "}", "file-unreadable"),
            ("qwen", "~/.qwen/settings.json", merged(security={"folderTrust": {"enabled": True}}),
             "project-untrusted"),
            ("copilot", "~/.copilot/config.json", lambda text: "{}", "project-untrusted"),
            ("copilot", ".claude/settings.json", off, "hooks-disabled"),
            ("copilot", ".github/copilot/settings.json", off, "hooks-disabled"),
            ("droid", "", lambda text: '{"hooks": ' + text + "}", "file-dropped"),
            ("droid", "", lambda text: text[:-3], "file-unreadable"),
            ("droid", "", merged(hooksDisabled=True), "hooks-disabled"),
            ("kimi", "", lambda text: text + '[[hooks]]\nevent = "Stop"\ncommand = "x"\na = 1\n',
             "file-dropped"),
            ("pi", "~/.pi/agent/trust.json", lambda text: "{}", "project-untrusted"),
            ("opencode", "", lambda text: text + "}", "file-changed"),
            ("cline", "", replaced("\n", "\r\n"), "file-changed"),
        ]:
            with self.subTest(host=host, finding=finding):
                self.setUp()
                self.trust()
                self.run_harness(f"port --tool {host} {'--user' * (host == 'kimi')}")
                name = name or FILES.get(host) or "~/" + USER_FILES[host]
                path = self.home / name[2:] if name[0] == "~" else self.root / name
                text = path.read_text() if path.exists() else ""
                fixture.write(path.parent, {path.name: change(text)})
                self.assertEqual(self.findings(), [finding])
