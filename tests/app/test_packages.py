"""What `cmake --install` and each package give, used from a scratch prefix and a scratch home."""

from __future__ import annotations

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from support import fixture, shells

BUILD = fixture.HARNESS.parent
PATH = os.pathsep.join(folder for folder in os.environ["PATH"].split(os.pathsep)
                       if not Path(folder, "harness").exists())

COMPLETIONS = [
    ("harness un", {"undo", "uninstall"}),
    ("harness policy ", {"check", "test", "list", "schema", "import"}),
    ("harness install --l", {"--local"}),
    ("harness learn dr", {"draft", "drain"}),
    ("harness learn draft --r", {"--retry"}),
    ("harness port --user --tool c", {"codex", "cursor", "copilot", "cline"}),
    ("harness log -n 5 --verdict a", {"ask", "advise", "allow", "approve"}),
    ("harness check --format=s", {"sarif"}),
    ("harness verify record full-suite ", {"pass", "fail"}),
    ("harness task log --r", {"--result"}),
    ("harness undo --force --dr", {"--dry-run"}),
    ("harness-check --f", {"--format", "--figures", "--fix"}),
    ("harness-view ", {"scan", "assess", "html", "code-graph", "docs-graph"}),
    ("harness-view html --o", {"--output"}),
]


class Installation:
    """Tests for each way to install. A subclass fills `self.prefix`."""

    zsh_folder = "share/zsh/site-functions"

    @classmethod
    def setUpClass(cls):
        cls.folder = fixture.scratch_folder(cls)
        cls.prefix = cls.folder / "a prefix/usr"
        cls.prefix.parent.mkdir()
        cls.install()

    @classmethod
    def tool(cls, *command):
        """Installing and packing need no HOME."""
        return subprocess.check_output(command, cwd=cls.folder, env={"PATH": PATH}, text=True)

    @classmethod
    def pack(cls, generator, pattern):
        cls.tool("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator)
        [package] = cls.folder.glob(pattern)
        return package

    def setUp(self):
        self.shop = fixture.build_empty(fixture.scratch_folder(self))
        self.shop.write(fixture.UNCOMMITTED)
        self.env = {**self.shop.env, "PATH": f"{self.prefix / 'bin'}{os.pathsep}{PATH}"}

    def sh(self, command, stdin=""):
        done = subprocess.run(command, shell=True, input=stdin, cwd=self.shop.root, env=self.env,
                              capture_output=True, text=True, timeout=60)
        return fixture.Reply(done.returncode, done.stdout, done.stderr)

    def test_the_registered_hook_guards_a_project(self):
        installed = self.sh("harness install")
        self.assertEqual((installed.status, installed.err), (0, ""))
        settings = json.loads((self.shop.root / ".claude/settings.json").read_text())
        hook = settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"]
        ordinary, secret = (self.sh(hook, json.dumps(self.shop.payload("Bash", {"command": call})))
                            for call in ("ls src", "cat .env"))
        self.assertEqual((ordinary.verdict, secret.verdict), ("allow", "deny"))
        self.assertIn("Blocked by secrets.", secret.err)

    def test_each_program_goes_by_its_own_name(self):
        for command in ("harness", "harness-check", "harness-view", "harness-view html"):
            self.assertRegex(self.sh(f"{command} --help").out, rf"(?m)^(Usage: )?{command} \[OPT")

    def test_the_schema_is_the_binarys(self):
        self.assertEqual(json.loads((self.prefix / "share/harness/policy.schema.json").read_text()),
                         json.loads(self.sh("harness policy schema").out))

    def test_completions(self):
        folders = {"bash": "share/bash-completion/completions", "zsh": self.zsh_folder,
                   "fish": "share/fish/vendor_completions.d"}
        for shell, folder in folders.items():
            for line, expected in COMPLETIONS:
                with self.subTest(shell=shell, line=line):
                    offers = shells.offers(shell, self.prefix / folder, line, self.shop, self.env)
                    self.assertEqual(offers, expected)

    @unittest.skipUnless(sys.platform == "linux", "--warnings is man-db's")
    def test_the_man_page_has_every_command_and_option(self):
        if not shutil.which("man"):
            raise fixture.unavailable("man is not installed")
        for name in ("harness", "harness-check", "harness-view"):
            page = self.sh(f"MANWIDTH=80 man --warnings=w {name}")
            self.assertEqual((page.status, page.err), (0, ""))
            self.assertIn("guard hooks for coding agents", page.out)
        commands = ["harness"]
        for command in commands:
            # Every heading but these two is that of a group of commands.
            options, *members = re.split(r"(?m)^(?!(?i:options|positionals):)\w[^\n:]*:$",
                                         self.sh(f"{command} --help").out)
            commands += [f"{command} {it}" for it in re.findall(r"(?m)^  (\S+)", "".join(members))]
            self.assertIn(command, page.out)
            for option in re.findall(r"--[a-z-]+", options):
                self.assertIn(option, page.out, command)
        self.assertIn("harness view docs-graph", commands)


class CMakeInstall(Installation, unittest.TestCase):
    @classmethod
    def install(cls):
        cls.tool("cmake", "--install", BUILD, "--prefix", cls.prefix)


class Archive(Installation, unittest.TestCase):
    @classmethod
    def install(cls):
        cls.package = cls.pack("TGZ", "harness-*.tar.gz")
        cls.prefix.mkdir()
        cls.tool("tar", "-xzf", cls.package, "--strip-components=1", "-C", cls.prefix)

    def test_the_checksum(self):
        self.assertEqual(Path(f"{self.package}.sha256").read_text().split(),
                         [hashlib.sha256(self.package.read_bytes()).hexdigest(), self.package.name])


@unittest.skipUnless(shutil.which("dpkg-deb"), "not a Debian system")
class Deb(Installation, unittest.TestCase):
    zsh_folder = "share/zsh/vendor-completions"

    @classmethod
    def install(cls):
        if 'set(CPACK_GENERATOR "TGZ;DEB")' not in (BUILD / "CPackConfig.cmake").read_text():
            raise fixture.unavailable("only a static build makes a .deb")
        cls.package = cls.pack("DEB", "harness_*.deb")
        cls.tool("dpkg-deb", "--extract", cls.package, cls.prefix.parent)

    def test_it_needs_only_git(self):
        self.assertEqual(self.tool("dpkg-deb", "--field", self.package, "Depends"), "git\n")
        self.assertNotIn("NEEDED", self.tool("readelf", "-d", self.prefix / "bin/harness"))

    def test_it_carries_the_licences(self):
        documents = self.prefix / "share/doc/harness"
        self.assertIn("MIT License", (documents / "copyright").read_text())
        for name in ("cli11", "nlohmann-json", "tomlplusplus", "xxhash", "re2", "yaml-cpp", "glibc",
                     "gcc"):
            self.assertIn("Copyright", (documents / f"licenses/{name}.txt").read_text())
