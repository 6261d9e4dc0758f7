#!/usr/bin/env python3
"""Measure whole hook calls against a static program that only drains stdin (the floor).

Needs hyperfine and a C++ compiler. Exits 1 if a call misses a target.
"""

from __future__ import annotations

import argparse
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parent
sys.path.insert(0, str(SCRIPTS.parent / "tests"))
from support import fixture  # noqa: E402

MAX_RATIO = 3.0
MAX_MIB = 10.0
RUNS_PER_ROUND = 50
LEDGER_LINES = 100_000


@dataclass(frozen=True)
class Scenario:
    name: str
    tool: str
    tool_input: dict[str, str]
    status: int = 0  # what the hook must exit with, or the wrong path would be timed


SCENARIOS = [
    Scenario("allowed shell call", "Bash", {"command": "cd src && ls -la | head -20 && npm test"}),
    Scenario("allowed Read", "Read", {"file_path": "src/app.py"}),
    Scenario("denied and logged secret read", "Bash", {"command": "cat .env"}, status=2),
]


@dataclass(frozen=True)
class Figures:
    scenario: str
    ms: float
    floor_ms: float
    ratio: float
    peak_mib: float
    limits_memory: bool = True

    @property
    def on_target(self) -> bool:
        return self.ratio <= MAX_RATIO and (self.peak_mib < MAX_MIB or not self.limits_memory)


class Bench:
    def __init__(self, folder: Path, binary: Path) -> None:
        self.folder = folder
        self.hook = [str(binary), "hook"]
        self.project = fixture.build(folder, setup=shlex.join([str(binary), "install"]))
        self.floor = self.compile("floor")
        self.feed = self.compile("feed")

    def compile(self, name: str) -> str:
        program = str(self.folder / name)
        static = [] if sys.platform == "darwin" else ["-static"]
        subprocess.run([os.environ.get("CXX", "c++"), "-std=c++20", "-O2", *static, "-o", program,
                        SCRIPTS / "bench" / f"{name}.cpp"], check=True)
        return program

    def run(self, command: list[str], status: int = 0) -> str:
        done = subprocess.run(command, cwd=self.project.root, env=self.project.env, text=True,
                              capture_output=True)
        if done.returncode != status:
            sys.exit(f"{shlex.join(command)} exited {done.returncode}, not {status}\n{done.stderr}")
        return done.stdout

    def median_ms(self, commands: list[list[str]], rounds: int) -> list[float]:
        """The commands take turns, so that a change in the machine's load reaches them all."""
        report = self.folder / "times.json"
        self.run(["hyperfine", "--shell=none", "--ignore-failure", "--warmup=5",
                  f"--runs={RUNS_PER_ROUND}", f"--export-json={report}",
                  *map(shlex.join, commands * rounds)])
        results = json.loads(report.read_text())["results"]
        return [1000 * statistics.median(t for r in results[i::len(commands)] for t in r["times"])
                for i in range(len(commands))]

    def measure(self, scenario: Scenario, rounds: int) -> Figures:
        payload = self.folder / "payload.json"
        payload.write_text(json.dumps(self.project.payload(scenario.tool, scenario.tool_input)))
        fed = [self.feed, "exec", str(payload)]
        self.run(fed + self.hook, scenario.status)
        floor, fed_floor, fed_hook = self.median_ms(
            [[self.floor], [*fed, self.floor], fed + self.hook], rounds)
        # Left in, the cost of feeding would flatter the ratio.
        hook = fed_hook - (fed_floor - floor)
        peak_kib = int(self.run([self.feed, "peak", str(payload), *self.hook]).split()[-1])
        return Figures(scenario.name, hook, floor, hook / floor, peak_kib / 1024)


def measure_gate(bench: Bench, rounds: int) -> Figures:
    """A refused dispatch beside a long ledger, where the floor is the same beside a new one."""
    project = bench.project
    project.write({".claude/harness.yaml": "packs: [guard-agent-spawn]\n",
                   ".claude/agents/code-reviewer.md": "---\ntools: Read\n---\n"})
    other = project.root.with_name("long-ledger")
    shutil.copytree(project.root, other, symlinks=True)
    (other / ".claude/state").mkdir(exist_ok=True)
    with open(other / ".claude/state/verify-ledger.jsonl", "w") as ledger:
        for n in range(LEDGER_LINES):
            print(json.dumps({"kind": "dispatch", "seat": "code-reviewer", "gates": ["code-review"],
                              "content": f"{n:040x}", "task": f"TASK-{n // 20 + 2}",
                              "unit": f"TASK-{n // 20 + 2}", "brief": f"{n:016x}", "session": "s",
                              "tool_use_id": f"toolu_{n:022x}"}), file=ledger)
    commands = []
    for root in (project.root, other):
        brief = {"subagent_type": "code-reviewer", "prompt": "TASK-001 review"}
        payload = bench.folder / f"{root.name}.json"
        payload.write_text(json.dumps(project.payload("Agent", brief, cwd=str(root))))
        commands.append([bench.feed, "exec", str(payload), *bench.hook])
        bench.run(commands[-1])
        bench.run(commands[-1], 2)
    short, long = bench.median_ms(commands, max(1, rounds // 5))
    peak_kib = int(bench.run([bench.feed, "peak", *commands[1][2:]]).split()[-1])
    return Figures("gate: long over new ledger", long, short, long / short, peak_kib / 1024,
                   limits_memory=False)


def print_table(rows: list[Figures]) -> None:
    print(f"{'call':32}{'ms':>7}{'floor ms':>10}{'x floor':>9}{'peak MiB':>10}")
    for row in rows:
        print(f"{row.scenario:32}{row.ms:7.2f}{row.floor_ms:10.2f}{row.ratio:9.2f}"
              f"{row.peak_mib:10.1f}{'' if row.on_target else '  MISSED'}")
    print(f"{'target':49}{MAX_RATIO:9.2f}{MAX_MIB:10.1f}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", nargs="?", type=Path, default=shutil.which("harness"),
                        help="a Release build (default: the harness on PATH)")
    parser.add_argument("--rounds", type=int, default=10, help=f"of {RUNS_PER_ROUND} runs each")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    if not args.binary or not args.binary.is_file():
        parser.error("name a harness binary, or install one with scripts/install.sh")
    if not shutil.which("hyperfine"):
        parser.error("hyperfine is missing: apt-get install hyperfine, or brew install hyperfine")

    fixture.CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=fixture.CACHE) as folder:
        bench = Bench(Path(folder), args.binary.resolve())
        rows = []
        for scenario in SCENARIOS:
            if sys.stderr.isatty():
                print(f"measuring: {scenario.name}", file=sys.stderr)
            rows.append(bench.measure(scenario, args.rounds))
        rows.append(measure_gate(bench, args.rounds))
    if args.json:
        print(json.dumps([asdict(row) for row in rows], indent=2))
    else:
        print_table(rows)
    return 0 if all(row.on_target for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
