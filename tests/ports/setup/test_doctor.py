"""harness doctor, and the check at SessionStart."""

import hashlib
import json
import os
import re
import shutil
import unittest

from support.fixture import HARNESS, build_empty, scratch_folder, unavailable, write

SETTINGS = ".claude/settings.json"
CODEX = ".codex/hooks.json"


def guard(settings):
    return settings["hooks"]["PreToolUse"][0]["hooks"][0]


class Doctor(unittest.TestCase):
    def setUp(self):
        self.shop = build_empty(scratch_folder(self))
        self.shop.write({"src/app.py": ""})

    def findings(self, **options):
        reply = self.shop.harness("doctor", "--json", **options)
        report = json.loads(reply.out)
        found = [f for part in (report, *report["hosts"]) for f in part["findings"]]
        self.assertEqual(reply.status, 1 if found else 0)
        self.assertTrue(all(finding["fix"] for finding in found))
        return {finding["id"] for finding in found}

    def edit(self, name, change):
        content = json.loads((self.shop.root / name).read_text())
        change(content)
        self.shop.write({name: json.dumps(content)})

    def session_start(self, *arguments):
        reply = self.shop.hook({"cwd": str(self.shop.root)}, "--event", "SessionStart", *arguments)
        self.assertEqual((reply.status, reply.err), (0, ""))
        return json.loads(reply.out or "{}").get("systemMessage", "")

    def trust_codex(self, project="trusted", each=""):
        lines = [f'[projects."{self.shop.root}"]', f'trust_level = "{project}"']
        for event, (group,) in json.loads((self.shop.root / CODEX).read_text())["hooks"].items():
            name = re.sub("(?<=.)([A-Z])", r"_\1", event).lower()
            entry = {**group, "event_name": name, "hooks": [{**group["hooks"][0], "async": False}]}
            digest = hashlib.sha256(json.dumps(entry, sort_keys=True, separators=",:").encode())
            lines += [f'[hooks.state."{self.shop.root / CODEX}:{name}:0:0"]', each,
                      f'trusted_hash = "sha256:{digest.hexdigest()}"']
        write(self.shop.home, {".codex/config.toml": "\n".join(lines)})

    def test_a_sound_installation_is_live_and_leaves_no_record(self):
        self.assertEqual(self.findings(), {"not-registered"})
        self.shop.harness("install")
        self.shop.harness("port", "--tool", "all")
        self.trust_codex()
        reply = self.shop.harness("doctor")
        self.assertEqual(reply.status, 0, reply.out)
        rows = re.findall(r"(?m)^(\w+) +\S+ +(\S+) +passed [\d.]+ ms +stopped [\d.]+ ms", reply.out)
        self.assertEqual(rows, [("claude", "."), ("claude", "src"), ("codex", "."),
                                ("codex", "src"), ("cursor", ".")])
        self.assertFalse((self.shop.root / ".claude/state").exists())
        self.assertEqual(self.session_start(), "")
        self.assertEqual(self.session_start("--host", "codex"), "")

    def test_each_fault_in_claude_codes_settings(self):
        (self.shop.root / "harness").symlink_to(HARNESS)
        old = {"hooks": [{"type": "command", "command": "bash .claude/hooks/protect-secrets.sh"}]}
        for expected, change in [
            ("hooks-disabled", lambda s: s.update(disableAllHooks=True)),
            ("file-dropped", lambda s: s.update(model=5)),
            ("file-dropped", lambda s: guard(s).update(timeout="5")),
            ("file-dropped", lambda s: s["hooks"].update(PermissionRequest=[{"hooks": [{}]}])),
            (None, lambda s: s["hooks"].update(Notification=[{"hooks": [{"type": "command"}]}])),
            ("tools-unguarded", lambda s: s["hooks"]["PreToolUse"][0].update(matcher="Bash")),
            ("tools-unguarded", lambda s: s["hooks"]["PreToolUse"][0].update(matcher="(")),
            ("tools-unguarded", lambda s: s["hooks"].pop("PreToolUse")),
            ("hook-async", lambda s: guard(s).update({"async": True})),
            ("hook-conditional", lambda s: guard(s).update({"if": "Bash(git *)"})),
            ("hook-fails-open", lambda s: guard(s).pop("onFailure")),
            ("hook-breaks-after-cd", lambda s: guard(s).update(command="./harness hook")),
            ("ordinary-call-stopped", lambda s: guard(s).update(command="harness hook --oops")),
            ("script-superseded", lambda s: s["hooks"]["PreToolUse"].append(old)),
            (None, lambda s: s["hooks"].update(NoSuchEvent=5)),
            (None, lambda s: s["hooks"]["PreToolUse"][0].update(matcher="^[A-Z]")),
            (None, lambda s: guard(s).update(command="${CLAUDE_PROJECT_DIR}/harness",
                                             args=["hook", "guard-board"])),
        ]:
            with self.subTest(expected):
                self.shop.write({SETTINGS: "{}"})
                self.shop.harness("install")
                self.edit(SETTINGS, change)
                self.assertEqual(self.findings(), {expected} - {None})

    def test_files_that_do_not_load(self):
        self.shop.harness("install")
        self.shop.write({SETTINGS: (self.shop.root / SETTINGS).read_text() + ",",
                         ".claude/harness.yaml": "packz: []\n"})
        self.assertEqual(self.findings(), {"file-unreadable", "policy-broken"})

    def test_a_binary_that_is_missing_or_is_another_program(self):
        if shutil.which("harness", path=os.defpath):
            raise unavailable("harness is installed system-wide, so it cannot be missing")
        self.shop.harness("install")
        self.assertEqual(self.findings(env={"PATH": os.defpath}), {"binary-missing"})
        for status in (0, 1):
            write(self.shop.home, {".local/bin/harness": f"#!/bin/sh\necho CI >&2; exit {status}"})
            (self.shop.home / ".local/bin/harness").chmod(0o755)
            self.assertEqual(self.findings(env={"PATH": os.defpath}), {"binary-foreign"})

    def test_each_reason_for_codex_to_skip_the_hooks(self):
        self.shop.harness("port", "--tool", "codex")
        self.assertEqual(self.findings(), {"codex-project-untrusted", "codex-hook-untrusted"})
        self.trust_codex(project="untrusted")
        self.assertEqual(self.findings(), {"codex-project-untrusted"})
        self.trust_codex(each="enabled = false")
        self.assertEqual(self.findings(), {"codex-hook-disabled"})
        self.trust_codex()
        for text, expected in [("features.hooks = false", {"codex-hooks-off"}),
                               ("[features", {"file-unreadable"}), ("", set())]:
            self.shop.write({".codex/config.toml": text})
            self.assertEqual(self.findings(), expected)
        self.edit(CODEX, lambda hooks: guard(hooks).update(timeout=31))
        self.assertEqual(self.findings(), {"codex-hook-modified"})
        self.assertIn("/hooks", self.session_start("--host", "codex"))
        self.edit(CODEX, lambda hooks: hooks.update(version=1))
        self.assertIn("file-dropped", self.findings())

    def test_a_worktree_has_the_codex_hooks_and_trust_of_its_main_checkout(self):
        self.shop.harness("port", "--tool", "codex")
        self.trust_codex()
        self.shop.sh("git add -A && git commit -qm start && git worktree add -q ../linked")
        self.assertEqual(self.findings(cwd=self.shop.root.parent / "linked"), set())

    def test_session_start_speaks_only_of_its_own_host(self):
        self.shop.harness("install")
        self.shop.harness("port", "--tool", "codex")
        self.assertEqual(self.session_start(), "")
        self.edit(SETTINGS, lambda s: s["hooks"]["PreToolUse"][0].update(matcher="Bash"))
        self.assertIn("PowerShell, Monitor", self.session_start())
