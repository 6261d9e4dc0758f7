"""From the real 0.1.0, which is HARNESS_BIN here. `scripts/test_upgrade.sh` runs this."""

import json
import os
import shutil
import subprocess
import unittest

from support import fixture


class Upgrade(unittest.TestCase):
    def setUp(self):
        self.shop = fixture.build(fixture.scratch_folder(self))
        self.installed = self.shop.home / ".local/bin/harness"
        self.installed.parent.mkdir(parents=True)
        shutil.copy(fixture.HARNESS, self.installed)
        self.options = {"cwd": self.shop.root, "text": True,
                        "env": {**self.shop.env, "PATH": f"{self.installed.parent}:{os.defpath}"}}

    def sh(self, line, status=0, **more):
        done = subprocess.run(line, shell=True, capture_output=True, **self.options, **more)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def call(self, command, status):
        """Through the one entry that is registered."""
        settings = json.loads((self.shop.root / ".claude/settings.json").read_text())
        [group] = settings["hooks"]["PreToolUse"]
        [entry] = group["hooks"]
        return self.sh(entry["command"], status,
                       input=json.dumps(self.shop.payload("Bash", {"command": command})))

    def test_a_session_goes_on_and_all_that_was_stored_opens(self):
        self.assertIn("0.1.0", self.sh("harness --version"))
        self.sh("harness install && harness toggle disable pack/check-commit-msg --reason squash")
        self.call("cat .env", 2)
        self.shop.write({"draft.txt": "mine\n"})
        self.call("rm draft.txt", 0)
        (self.shop.root / "draft.txt").unlink()

        with subprocess.Popen([self.installed, "hook"], stdin=subprocess.PIPE,
                              stderr=subprocess.DEVNULL, **self.options):
            running = self.installed.stat().st_ino
            subprocess.run([fixture.SOURCE / "scripts/install.sh", "--prefix",
                            self.installed.parents[1]], check=True, stdout=subprocess.DEVNULL)
        self.assertNotEqual(self.installed.stat().st_ino, running)
        self.assertNotIn("0.1.0", self.sh("harness --version"))

        self.assertIn("secrets.read", self.call("cat .env.local", 2))
        self.assertEqual(self.sh("harness log").count("secrets.read"), 2)
        self.sh("harness ledger check && harness undo && harness toggle enable check-commit-msg")
        self.assertEqual((self.shop.root / "draft.txt").read_text(), "mine\n")
        self.sh("harness install && harness doctor && harness-check")

        # A teammate who has not upgraded.
        self.installed.unlink()
        shutil.copy(fixture.HARNESS, self.installed)
        self.call("git status", 0)
        self.assertIn("secrets.read", self.call("cat .env", 2))
