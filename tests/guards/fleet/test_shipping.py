"""The log as OTLP, for a collector."""

import json
import os
import pty
import select
import shutil
import socket
import subprocess
import time

from support import fixture
from support.layers import LayersCase


def records_in(text):
    return [{**{it["key"]: it["value"] for it in logs["resource"]["attributes"]},
             **{it["key"]: it["value"] for it in record["attributes"]}}
            for line in text.splitlines() for logs in json.loads(line)["resourceLogs"]
            for record in logs["scopeLogs"][0]["logRecords"]]


def calls_in(text):
    return [record["harness.call"]["stringValue"] for record in records_in(text)]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return str(probe.getsockname()[1])


class Shipping(LayersCase):
    def setUp(self):
        super().setUp()
        self.policies("version: 1\n")
        self.state = self.shop.root / ".claude/state"
        self.options = ["log", "--format", "otlp", "--cursor", str(self.base / "cursor")]

    def refuse(self, *names):
        for name in names:
            self.shop.bash(f"cat .env {name}")
        return [f"cat .env {name}" for name in names]

    def test_a_line_says_where_it_comes_from(self):
        self.shop.sh("git remote set-url origin https://me:made-up@example.invalid/team/shop.git")
        self.shop.hook(self.shop.payload("Bash", {"command": "cat .env"}), env={"USER": "dev"})
        self.policies("strict: false\n")
        self.refuse("a")
        first, second = self.log()
        self.assertEqual([first[key] for key in ("host", "user", "machine", "repository")],
                         ["claude", "dev", socket.gethostname(), "example.invalid/team/shop"])
        self.assertIn(first["version"], self.shop.harness("--version").out)
        self.assertNotEqual(first["policy"], second["policy"])

    def test_nothing_is_sent_twice_or_lost_over_rotations_torn_lines_and_failures(self):
        calls = self.refuse("a", "b")
        self.assertEqual(calls_in(self.shop.harness(*self.options).out), calls)
        self.assertEqual(self.shop.harness(*self.options).out, "")
        calls = []
        for number in "12":
            calls += self.refuse(number)
            (self.state / "decisions.jsonl").rename(self.state / f"decisions.{number}.jsonl")
        calls += self.refuse("c")
        with open(self.state / "decisions.jsonl", "a") as log:
            log.write('{"v":1,"time":"2')
        failed = self.shop.harness(*self.options, "--send", "echo down >&2; exit 7")
        self.assertEqual((failed.status, "down" in failed.err), (1, True))
        self.assertEqual(calls_in(self.shop.harness(*self.options).out), calls)
        (self.state / "decisions.1.jsonl").unlink()
        calls = self.refuse("d")
        self.assertEqual(calls_in(self.shop.harness(*self.options).out), calls)

    def test_follow_takes_in_every_project_and_holds_its_cursor(self):
        follower = subprocess.Popen([fixture.HARNESS, *self.options, "--follow", "--all"],
                                    cwd=self.shop.home, env=self.shop.env, stdout=subprocess.PIPE)
        self.addCleanup(lambda: (follower.kill(), follower.communicate()))
        for name in "ab":
            calls = self.refuse(name)
            self.assertTrue(select.select([follower.stdout], [], [], 30)[0])
            self.assertEqual(calls_in(follower.stdout.readline()), calls)
        self.assertIn("another `harness log`", self.shop.harness(*self.options).err)

    def test_a_stored_cursor_is_read(self):
        stored = fixture.SOURCE / "tests/formats/2/log"
        shutil.copytree(stored / "state", self.state)
        cursor = (stored / "cursor.json").read_text().replace("/home/dev/shop", str(self.shop.root))
        fixture.write(self.base, {"cursor": cursor})
        self.assertEqual(calls_in(self.shop.harness(*self.options).out), ["cat .env.local"])

    def test_the_documented_line_reaches_a_real_receiver(self):
        receiver = fixture.CACHE / "otel-tui/bin/otel-tui"
        if not receiver.exists() or not shutil.which("curl"):
            raise fixture.unavailable("otel-tui or curl is missing; scripts/test.sh installs them")
        self.refuse("arrived")
        port, (screen, terminal) = free_port(), pty.openpty()
        process = subprocess.Popen(
            [receiver, "--host", "127.0.0.1", "--http", port, "--grpc", free_port()],
            stdin=terminal, stdout=terminal, stderr=terminal, cwd=self.base,
            env={"HOME": str(self.base), "TERM": "xterm", "LINES": "50", "COLUMNS": "300"},
            preexec_fn=lambda: (os.setsid(), os.close(os.open(os.ttyname(0), os.O_RDWR))))
        self.addCleanup(lambda: (process.kill(), process.wait(), os.close(screen)))
        page = (fixture.SOURCE / "docs/rollout.md").read_text()
        line = next(it for it in page.splitlines() if it.startswith("harness log --format otlp"))
        line = line.replace("collector.example.com:4318", f"127.0.0.1:{port}")
        line = line.replace("https:", "http:").replace(" --follow", "")
        self.shop.sh(f"for n in $(seq 60); do {line} 2>/dev/null && exit; sleep 0.5; done; exit 1")
        os.write(screen, b"\t")
        shown, deadline = b"", time.monotonic() + 30
        while b"arrived" not in shown and time.monotonic() < deadline:
            if select.select([screen], [], [], 1)[0]:
                shown += os.read(screen, 65536)
            else:
                os.write(screen, b"\t")
        self.assertRegex(shown, rb"(?s)harness.*secrets\.read.*arrived")
