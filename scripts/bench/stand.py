"""A scratch project with every pack on, and ways to measure a hook call in it."""

from __future__ import annotations

import json
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from support import fixture

ALL_PACKS = """packs: [guard-main-commit, check-commit-msg, guard-no-verify, guard-agent-spawn,
        guard-board, protect-adr, reminders]
"""
Command = list[str]


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    most: float | None = None
    least: float | None = None
    detail: str = ""

    @property
    def on_target(self) -> bool:
        return (self.least or 0) <= self.value <= (self.most or self.value)

    def __str__(self) -> str:
        target = (f"at most {self.most:g}" if self.most
                  else f"at least {self.least:g}" if self.least else "")
        return (f"{self.name:46}{self.value:9.2f} {self.unit:13}{target:15}{self.detail}"
                f"{'' if self.on_target else '  MISSED'}").rstrip()


class Stand:
    def __init__(self, folder: Path, binary: Path, rounds: int) -> None:
        self.folder, self.binary, self.rounds = folder, str(binary), rounds
        self.floor = self.compile("floor")
        self.feed = self.compile("feed")
        self.payloads = 0
        self.projects = 0
        self.project = self.new_project()

    def compile(self, name: str) -> str:
        program = str(self.folder / name)
        static = [] if sys.platform == "darwin" else ["-static"]
        subprocess.run([os.environ.get("CXX", "c++"), "-std=c++20", "-O2", *static, "-o", program,
                        Path(__file__).with_name(f"{name}.cpp")], check=True)
        return program

    def new_project(self) -> fixture.Fixture:
        self.projects += 1
        self.project = fixture.build(self.folder / str(self.projects))
        self.project.write({".claude/harness.yaml": ALL_PACKS})
        return self.project

    def run(self, command: Command, status: int | None = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(command, cwd=self.project.root, env=self.project.env, text=True,
                              capture_output=True)
        if status not in (None, done.returncode):
            sys.exit(f"{shlex.join(command)} exited {done.returncode}, not {status}\n{done.stderr}")
        return done

    def payload(self, tool: str, tool_input: dict[str, Any], **fields: Any) -> str:
        self.payloads += 1
        path = self.folder / f"payload-{self.payloads}.json"
        fields.setdefault("tool_use_id", "call-########")
        path.write_text(json.dumps(self.project.payload(tool, tool_input, **fields)))
        return str(path)

    def hook(self, payload: str, status: int = 0) -> Command:
        """It is tried first, or the wrong path could be timed."""
        command = [self.feed, "exec", payload, self.binary, "hook"]
        self.run(command, status)
        return command

    def median_ms(self, commands: list[Command], runs: int = 50) -> list[float]:
        """The commands take turns, so that a change in the machine's load reaches them all."""
        report = self.folder / "times.json"
        fed_floor = [self.feed, "exec", os.devnull, self.floor]
        every = [[self.floor], fed_floor, *commands]
        self.run(["hyperfine", "--shell=none", "--ignore-failure", f"--warmup={runs // 10}",
                  f"--runs={runs}", f"--export-json={report}",
                  *map(shlex.join, every * self.rounds)])
        results = json.loads(report.read_text())["results"]
        floor, fed, *times = [
            1000 * statistics.median(t for r in results[i::len(every)] for t in r["times"])
            for i in range(len(every))]
        # Left in, the cost of feeding the payload would flatter a ratio.
        return [ms - (fed - floor) * (command[0] == self.feed)
                for ms, command in zip(times, commands)]

    def peak_mib(self, hook: Command) -> float:
        return int(self.run([self.feed, "peak", *hook[2:]]).stdout.split()[-1]) / 1024

    def profile(self, hook: Command) -> str:
        report = self.folder / "calls"
        self.run([*hook[:3], shutil.which("valgrind") or "valgrind", "--tool=callgrind",
                  "--demangle=no", "--compress-strings=no", f"--callgrind-out-file={report}",
                  *hook[3:]], None)
        return report.read_text()

    def instructions(self, hook: Command) -> int:
        return int(re.findall(r"^summary: (\d+)", self.profile(hook), re.MULTILINE)[-1])

    def functions(self, hook: Command) -> set[str]:
        """Those that ran, as the linker names them."""
        return set(re.findall(r"^fn=([^'\n]+)", self.profile(hook), re.MULTILINE))
