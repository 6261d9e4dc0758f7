#!/usr/bin/env python3
"""Measures `harness replay` on synthetic transcripts of 100 MB and of 1 GB.

The commands are those of evals/workday.jsonl, most with other names in them each time, and only
ever text. The transcripts are made in a scratch home, which is removed afterwards. Exits with 1
if a target is missed.
"""

from __future__ import annotations

import argparse
import json
import os
import pty
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).resolve().parents[2]
MEGABYTE = 10**6
LEAST_SPEED = 100  # MB/s
MOST_MEMORY = 200  # MiB
MOST_GROWTH = 13  # times as long, for ten times the data
OPTIONS: dict[str, list[str]] = {"replay": [], "replay --policy": ["--policy", "proposed.yaml"]}
PROPOSED = """\
packs: [guard-main-commit]
rules:
  - {id: no-install, when: {run: npm install}, verdict: ask, reason: Use the lock file.}
"""


class Writer:
    """Makes conversations, of which one in five is forked, and counts their calls once."""

    def __init__(self) -> None:
        self.random = random.Random(1)
        cases = map(json.loads, (SOURCE / "evals/workday.jsonl").read_text().splitlines())
        self.commands = [case["input"]["command"] for case in cases if case["tool"] == "Bash"]
        self.code = "".join(path.read_text() for path in sorted(SOURCE.glob("shell/*.cpp")))
        self.calls = 0
        self.seconds = 1_772_000_000

    def name(self) -> str:
        return f"{self.random.getrandbits(128):032x}"

    def text(self, median: int) -> str:
        length = min(30_000, int(median * self.random.lognormvariate(0, 1.2)))
        start = self.random.randrange(len(self.code) - length)
        return self.code[start:start + length]

    def call(self, cwd: str) -> tuple[str, dict[str, str], str]:
        """A tool, its input and its output."""
        word = self.name()[:6]
        path = f"{cwd}/src/{word}.py"
        tool = self.random.choices(["Bash", "Read", "Edit", "Grep", "Write"], [45, 28, 17, 6, 4])[0]
        if tool == "Bash":
            command = re.sub(r"\b(app|src|tests?|docs)\b", rf"\1_{word}",
                             self.random.choice(self.commands))
            return tool, {"command": command, "description": f"Step {word}"}, self.text(400)
        if tool == "Read":
            return tool, {"file_path": path}, self.text(2000)
        if tool == "Grep":
            return tool, {"pattern": word, "path": f"{cwd}/src"}, self.text(300)
        change = ({"content": self.text(1500)} if tool == "Write"
                  else {"old_string": self.text(150), "new_string": self.text(250)})
        return tool, {"file_path": path, **change}, f"The file {path} has been updated."

    def row(self, place: dict[str, str], kind: str, message: dict[str, Any], **more: Any) -> str:
        self.seconds += 1
        stamp = time.strftime("%Y-%m-%dT%H:%M:%S.000Z", time.gmtime(self.seconds))
        return json.dumps(
            {"parentUuid": self.name(), "isSidechain": False, "type": kind,
             "message": {"role": kind, **message}, "uuid": self.name(), "timestamp": stamp,
             "userType": "external", "version": "2.1.358", **more, **place},
            separators=(",", ":")) + "\n"

    def step(self, place: dict[str, str]) -> str:
        self.calls += 1
        tool, tool_input, output = self.call(place["cwd"])
        call_id = f"toolu_{self.name()}"
        reply = {"id": f"msg_{self.name()}", "type": "message", "stop_reason": "tool_use",
                 "usage": {"input_tokens": 9, "cache_creation_input_tokens": 700,
                           "cache_read_input_tokens": 60_000, "output_tokens": 180}}
        blocks: list[dict[str, Any]] = [
            {"type": "text", "text": self.text(100)},
            {"type": "tool_use", "id": call_id, "name": tool, "input": tool_input}]
        rows = [self.row(place, "assistant", {**reply, "content": [block]}) for block in blocks]
        result = {"type": "tool_result", "tool_use_id": call_id, "content": output,
                  "is_error": self.random.random() < 0.05}
        rows.append(self.row(place, "user", {"content": [result]}, toolUseResult={"text": output}))
        return "".join(rows)

    def session(self, place: dict[str, str]) -> str:
        return "".join(self.row(place, "user", {"content": self.text(200)})
                       + "".join(self.step(place) for _ in range(self.random.randint(1, 30)))
                       for _ in range(self.random.randint(1, 20)))

    def fill(self, folder: Path, size: int) -> int:
        folder.mkdir(parents=True)
        written, text, place = 0, "", dict[str, str]()
        while written < size:
            session = self.name()
            if text and self.random.random() < 0.2:
                text = text.replace(place["sessionId"], session)
            else:
                text = ""
                place = {"cwd": f"/home/dev/project{self.random.randrange(20)}",
                         "gitBranch": self.random.choice(["main", f"feat/{session[:4]}"])}
            place["sessionId"] = session
            text += self.session(place)
            written += (folder / f"{session}.jsonl").write_text(text)
        return written


@dataclass(frozen=True)
class Run:
    seconds: float
    mebibytes: float  # at most: the system counts this script too, up to the start of harness
    drawings: int  # of the progress bar
    calls: int


def drain(terminal: int) -> bytes:
    shown = b""
    try:
        while chunk := os.read(terminal, 4096):
            shown += chunk
    except OSError:  # how Linux says that the other end has closed
        pass
    os.close(terminal)
    return shown


def run(harness: Path, home: Path, options: list[str]) -> Run:
    terminal, other_end = pty.openpty()
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        child = subprocess.Popen([str(harness), "replay", "--json", *options], cwd=home,
                                 env={"HOME": str(home)}, stdout=output, stderr=other_end)
        os.close(other_end)
        shown = drain(terminal)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != 0:
            sys.exit(f"harness replay failed: {shown.decode(errors='replace')}")
        output.seek(0)
        peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Run(seconds, peak, shown.count(b"%"), json.load(output)["tool_calls"])


def measure(harness: Path, size: int, runs: int) -> tuple[float, list[str]]:
    """The seconds that a plain replay takes, and the targets that were missed."""
    missed, times = [], []
    with tempfile.TemporaryDirectory(prefix="harness-replay-") as folder:
        home, writer = Path(folder), Writer()
        megabytes = writer.fill(home / ".claude/projects/bench", size) / MEGABYTE
        (home / "proposed.yaml").write_text(PROPOSED)
        for name, options in OPTIONS.items():
            done = [run(harness, home, options) for _ in range(runs)]
            seconds = statistics.median(one.seconds for one in done)
            memory = max(one.mebibytes for one in done)
            print(f"| `{name}` | {megabytes:,.0f} | {writer.calls:,} | {seconds:.2f}"
                  f" | {megabytes / seconds:.0f} | {memory:.0f} |", flush=True)
            targets = {"speed": megabytes / seconds >= LEAST_SPEED,
                       "memory": memory < MOST_MEMORY,
                       "progress bar": all(one.drawings > 0 or one.seconds < 1 for one in done),
                       "count of calls": all(one.calls == writer.calls for one in done)}
            missed += [f"{target} of {name}" for target, met in targets.items() if not met]
            times.append(seconds)
    return times[0], missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--harness", type=Path, default=SOURCE / "build/harness")
    parser.add_argument("--megabytes", type=int, default=1000, help="the larger size")
    parser.add_argument("--runs", type=int, default=3, help="the median is reported")
    arguments = parser.parse_args()
    if not arguments.harness.is_file():
        parser.error(f"{arguments.harness} is missing; build it, or name one with --harness")
    if arguments.megabytes < 1 or arguments.runs < 1:
        parser.error("--megabytes and --runs take a number above 0")

    print("| Command | MB | Calls | Seconds | MB/s | Peak MiB |\n|---|--:|--:|--:|--:|--:|")
    harness, size = arguments.harness.resolve(), arguments.megabytes * MEGABYTE
    small, _ = measure(harness, size // 10, arguments.runs)
    large, missed = measure(harness, size, arguments.runs)
    print(f"\nTen times the data took {large / small:.1f} times as long.")
    for target in missed + ["linear growth"] * (large / small > MOST_GROWTH):
        print(f"missed: {target}", file=sys.stderr)
    return 1 if missed or large / small > MOST_GROWTH else 0


if __name__ == "__main__":
    sys.exit(main())
