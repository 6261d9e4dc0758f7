"""harness.exe under wine, with a real git.exe. `scripts/build_targets.sh --test` runs this.

A command that is given to the hook is only text. The real client's calls are harmless.
"""

import json
import os
import shutil
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import fixture, rig

BUILD = Path(os.environ["HARNESS_WINDOWS_BUILD"])
WINE = "/usr/lib/wine/wine64"
SHOP = r"C:\Users\dév\code\shop"


class UnderWine(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = fixture.scratch_folder(cls)
        cls.drive = cls.folder / "prefix/drive_c"
        cls.env = {"PATH": os.defpath, "HOME": str(cls.folder), "LANG": "C.UTF-8", "USER": "dév",
                   "WINEPREFIX": str(cls.folder / "prefix"), "WINEDEBUG": "-all",
                   "WINEDLLOVERRIDES": "mscoree,mshtml=", "WINEPATH": r"C:\tools"}
        quiet = {"env": cls.env, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run([WINE, "wineboot", "-i"], check=True, **quiet)
        # While one program runs, wine's services stay, and so hold no later program's pipes open.
        idle = subprocess.Popen([WINE, r"C:\windows\system32\cmd.exe"], stdin=subprocess.PIPE,
                                **quiet)
        cls.addClassCleanup(idle.communicate, b"exit\r\n")
        (cls.drive / "tools").mkdir()
        shutil.copy(BUILD / "harness.exe", cls.drive / "tools")
        shutil.copy(next(Path(os.environ["HARNESS_WINDOWS_TOOLS"]).glob("git-2*/git.exe")),
                    cls.drive / "tools")

    def setUp(self):
        home = self.drive / "users/dév"
        made = fixture.build(fixture.scratch_folder(self)).home
        shutil.rmtree(home / "code", ignore_errors=True)
        shutil.rmtree(home / "AppData/Local/harness", ignore_errors=True)
        shutil.copytree(made, home, symlinks=True, dirs_exist_ok=True)
        self.shop = fixture.Fixture(home, home / "code/shop")

    def start(self, *words):
        return subprocess.Popen([WINE, r"C:\tools\harness.exe", *words], cwd=self.shop.root,
                                env=self.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                stderr=subprocess.PIPE)

    def harness(self, *words, stdin=b""):
        process = self.start(*words)
        out, err = process.communicate(stdin, timeout=600)
        return fixture.Reply(process.returncode, out.decode(), err.decode())

    def call(self, tool, *options, cwd=SHOP, **given):
        payload = self.shop.payload(tool, given, cwd=cwd)
        return self.harness("hook", *options, stdin=json.dumps(payload).encode())

    def test_the_unit_tests(self):
        done = subprocess.run([WINE, BUILD / "harness_tests.exe"], cwd=self.shop.root, env=self.env,
                              capture_output=True, text=True, errors="replace")
        self.assertEqual(done.returncode, 0, done.stdout[-6000:])

    def test_the_examples_and_the_evals(self):
        shutil.copytree(fixture.SOURCE / "evals", self.shop.root / "evals")
        files = [rf"evals\{path.name}" for path in (fixture.SOURCE / "evals").glob("*.jsonl")]
        for reply in (self.harness("policy", "test"), self.harness("eval", *files)):
            self.assertEqual(reply.status, 0, reply.out + reply.err)

    def test_every_spelling_of_a_place_is_that_place(self):
        for path in ("src", "SRC", rf"'{SHOP}\src'", "c:/USERS/dév/code/SHOP/src",
                     "/c/Users/dév/code/shop/src", "~/code/shop/src"):
            self.assertIn("src/app.py", self.call("Bash", command=f"rm -rf {path}").err, path)
        self.assertIn("src/app.py", self.call("PowerShell", command=r"rm -r -fo .\Src").err)
        self.assertIn("src/app.py", self.call("Bash", cwd=SHOP.replace("shop", "SHOP"),
                                              command="git reset --hard").err)
        self.assertIn("secrets.read", self.call("Read", file_path=rf"{SHOP}\.ENV").err)
        for command in ("rm -rf build /tmp/a", "git status", "cat src/app.py"):
            self.assertEqual(self.call("Bash", command=command), fixture.Reply(0, "", ""))

    def test_the_folders_that_windows_names_in_variables_are_known(self):
        for path, verdict in ((r"$env:LOCALAPPDATA\npm-cache", "allow"), (r"$env:TEMP\a", "allow"),
                              (r"$env:APPDATA\Code", "ask")):
            reply = self.call("PowerShell", command=f"rm -r -fo {path}")
            self.assertEqual(reply.verdict, verdict, reply)
            self.assertNotIn("unknown-target", reply.out)

    def test_a_git_in_the_project_is_not_run(self):
        shutil.copy(BUILD / "harness.exe", self.shop.root / "git.exe")
        self.assertIn("src/app.py", self.call("Bash", command="git reset --hard").err)

    def test_a_long_path_with_any_letters_is_saved_and_comes_back(self):
        name = "/".join(["ñandú-日本語-" + "x" * 60] * 5) + ".txt"
        self.shop.write({name: "one\r\ntwo\n"})
        reply = self.call("Write", file_path=rf"{SHOP}\{name}".replace("/", "\\"), content="")
        self.assertEqual(reply, fixture.Reply(0, "", ""))
        (self.shop.root / name).unlink()
        self.assertEqual(self.harness("undo").status, 0)
        self.assertEqual((self.shop.root / name).read_bytes(), b"one\r\ntwo\n")
        self.assertTrue(list(self.drive.glob("users/*/AppData/Local/harness")))

    def test_writers_at_once_lose_and_tear_nothing(self):
        self.shop.write({".claude/harness.yaml": "version: 1\n"})
        with ThreadPoolExecutor(8) as pool:
            replies = list(pool.map(lambda n: self.call("Bash", command=f"cat .env {n}"),
                                    range(24)))
        self.assertEqual({reply.status for reply in replies}, {2})
        self.assertEqual(len(self.shop.sh("cat .claude/state/decisions.jsonl").splitlines()), 24)
        self.assertEqual(self.harness("ledger", "check").status, 0)

    def test_it_fails_closed(self):
        self.assertEqual(self.harness("hook", stdin=b"{").status, 2)
        self.assertEqual(self.call("Bash", command="$(" * 250 + "cat .env" + ")" * 250).status, 2)
        with self.start("hook") as waiting:
            self.assertEqual(waiting.wait(40), 2)
            self.assertIn(b"deadline", waiting.stderr.read())

    def test_a_crash_of_any_kind_is_a_block_with_words(self):
        for kind in ("fault", "overflow", "abort", "throw"):
            done = subprocess.run([WINE, BUILD / "harness_crash.exe", kind], env=self.env,
                                  capture_output=True)
            self.assertEqual((done.returncode, done.stderr[:11]), (2, b"Blocked: it"), kind)

    def test_a_place_outside_is_named_as_windows_names_it(self):
        fixture.write(self.drive, {"data/a.txt": "a"})
        reply = self.call("PowerShell", command=r"rm -r -fo C:\data")
        self.assertIn("C:/data", reply.out + reply.err)
        self.assertNotIn("/mnt/", reply.out + reply.err)

    def test_codex_is_refused_in_a_way_that_powershell_passes_on(self):
        reply = self.call("Bash", "--host", "codex", command="cat .env")
        self.assertEqual((reply.status, reply.verdict), (0, "deny"))

    def test_doctor_finds_a_command_for_sh_and_install_mends_it(self):
        self.shop.sh("harness install")
        self.assertIn("hook-wrong-shell", self.harness("doctor", "--json").out)
        self.assertEqual(self.harness("install").status, 0)
        reply = self.harness("doctor")
        self.assertEqual(reply.status, 0, reply.out)
        self.assertEqual(self.harness("check").out, "No findings.\n")

    def test_the_other_hosts_are_registered_for_the_shells_that_they_use_here(self):
        for host in ("copilot", "gemini", "qwen", "droid", "opencode", "pi"):
            self.assertEqual(self.harness("port", "--tool", host).status, 0)
        report = json.loads(self.harness("doctor", "--json").out)
        self.assertEqual({it["id"] for host in report["hosts"] for it in host["findings"]},
                         {"project-untrusted"})
        hooks = json.loads((self.shop.root / ".qwen/settings.json").read_text())["hooks"]
        line = hooks["PreToolUse"][0]["hooks"][0]["command"]
        for program, command, status in (("harness", "ls", 0), ("harness", "cat .env", 2),
                                         ("missing", "ls", 2)):
            payload = self.shop.payload("run_shell_command", {"command": command}, cwd=SHOP)
            words = line.replace("harness", program).split()
            done = subprocess.run([WINE, "cmd", "/d", "/c", *words], cwd=self.shop.root,
                                  input=json.dumps(payload).encode(), env=self.env,
                                  capture_output=True)
            self.assertEqual(done.returncode, status, done.stderr)

    def test_the_real_claude_code_is_blocked(self):
        version = (fixture.SOURCE / "tests/ports/clients/claude-code.version").read_text().strip()
        [client] = fixture.CACHE.glob(f"claude-win32-{version}/node_modules/*/*/claude.exe")
        self.shop.sh("harness install --any-shell")
        # The rig's own hooks are Linux programs, so the client gets another folder of settings.
        settings = " ".join(f"{name}='{self.env[name]}'" for name in self.env if "WINE" in name)
        fixture.write(self.folder, {"claude": f"""#!/bin/sh
            export {settings} WINEPREFIX='{self.folder}/own' CLAUDE_CONFIG_DIR='C:\\settings'
            unset CLAUDE_CODE_TMPDIR TMPDIR XDG_RUNTIME_DIR
            {WINE} wineboot -i >&2
            cp -r '{self.drive}/tools' '{self.shop.root}' "$WINEPREFIX/drive_c"
            cd "$WINEPREFIX/drive_c/shop" && true | {WINE} '{client}' "$@" | cat
            """})
        (self.folder / "claude").chmod(0o755)
        steps = [{"tool": "Read", "input": {"file_path": r"c:\SHOP\.env"}},
                 {"tool": "Write", "input": {"file_path": r"C:\shop\new.txt", "content": "new"}}]
        calls = rig.drive("claude", self.folder / "claude", self.shop, self.folder, steps)["calls"]
        self.assertIn("Blocked by secrets.read", calls[0]["told"])
        self.assertEqual((self.folder / "own/drive_c/shop/new.txt").read_text(), "new")
