"""The npm packages, made from this build and used offline, in a scratch home."""

import json
import platform
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from support import fixture

PROCESSOR = {"x86_64": "x64", "aarch64": "arm64"}.get(platform.machine(), platform.machine())
TARGET = f"{sys.platform}-{PROCESSOR}"


class Npx(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        if not shutil.which("npx"):
            raise fixture.unavailable("npx is missing; scripts/test.sh installs it")
        out = fixture.scratch_folder(cls)
        subprocess.run([sys.executable, fixture.SOURCE / "scripts/pack.py", "--native",
                        fixture.HARNESS.parent, "--out", out, TARGET], check=True)
        cls.chooser, cls.binary = sorted(out.glob("*.tgz"))

    def setUp(self):
        self.shop = fixture.build(fixture.scratch_folder(self))
        self.installed = self.shop.home / ".local/bin/harness"

    def npx(self, *words, packages=None):
        npx = shutil.which("npx")
        named = [f"--package={it}" for it in packages or (self.chooser, self.binary)]
        env = {"HOME": str(self.shop.home), "PATH": f"{Path(npx).parent}:/usr/bin:/bin",
               "npm_config_ignore_scripts": "true", "npm_config_offline": "true"}
        return subprocess.run([npx, "--yes", *named, "harness-setup", *words], cwd=self.shop.root,
                              env=env, capture_output=True, text=True)

    def hook(self, command):
        """As registered, with nothing on PATH but the system's own."""
        settings = json.loads((self.shop.root / ".claude/settings.json").read_text())
        return subprocess.run(
            ["/bin/sh", "-c", settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"]],
            input=json.dumps(self.shop.payload("Bash", {"command": command})), text=True,
            env={"HOME": str(self.shop.home), "PATH": "/usr/bin:/bin"}, capture_output=True)

    def plant(self, says):
        fixture.write(self.installed.parent, {"harness": f"#!/bin/sh\necho {says}\n"})
        self.installed.chmod(0o755)

    def test_one_command_guards_a_project_with_the_native_binary(self):
        self.assertEqual(self.npx("install", "--dry-run").returncode, 0)
        self.assertFalse(self.installed.exists())
        done = self.npx("install")
        self.assertEqual(done.returncode, 0, done.stderr)
        shutil.rmtree(self.shop.home / ".npm")
        self.assertNotEqual(self.installed.read_bytes()[:2], b"#!")
        self.assertEqual((self.hook("ls").returncode, self.hook("cat .env").returncode), (0, 2))
        self.assertEqual(self.installed.with_name("harness-check").resolve(), self.installed)

    def test_an_upgrade_from_the_first_release_replaces_the_binary_whole_and_keeps_the_rest(self):
        self.plant("harness 0.1.0")
        claude = self.shop.root / ".claude"
        shutil.copytree(fixture.SOURCE / "tests/formats/1/claude", claude)
        kept = [claude / "harness.yaml", claude / "state/decisions.jsonl"]
        before = [path.read_bytes() for path in kept]
        with open(self.installed) as running:
            self.assertEqual(self.npx("install").returncode, 0)
            self.assertIn("0.1.0", running.read())
        self.assertEqual([path.read_bytes() for path in kept], before)
        self.assertIn("Blocked by secrets.read", self.hook("cat .env").stderr)
        self.assertEqual(self.npx("ledger", "check").returncode, 0)

    def test_a_newer_binary_or_another_program_stays(self):
        for says, status, word in (("harness 0.10.0", 0, "newer"), ("other", 2, "other program")):
            self.plant(says)
            done = self.npx("install")
            self.assertEqual((done.returncode, word in done.stderr), (status, True))
            self.assertIn(says, self.installed.read_text())

    def test_a_missing_platform_is_named(self):
        done = self.npx("install", packages=[self.chooser])
        self.assertEqual((done.returncode, f"no binary for {TARGET}" in done.stderr), (2, True))


class Plugin(unittest.TestCase):
    def test_it_holds_this_versions_registration(self):
        shop = fixture.build_empty(fixture.scratch_folder(self))
        plugin = fixture.SOURCE / "packaging/plugin"
        wanted = json.loads(shop.harness("install", "--managed", "--tool", "claude").out)["hooks"]
        self.assertEqual(json.loads((plugin / "hooks/hooks.json").read_text()), {"hooks": wanted})
        version = json.loads((plugin / ".claude-plugin/plugin.json").read_text())["version"]
        self.assertEqual(shop.harness("--version").out, f"harness {version}\n")
