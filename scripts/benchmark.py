#!/usr/bin/env python3
"""Measure whole processes, each as a ratio within one run. Exits 1 if a target is missed.

The floor is a static program that only drains its input. Needs hyperfine, npm and a C++ compiler;
`instructions` needs valgrind instead, and so does `reorder`, which rewrites
cmake/hot_functions.txt. Every command is only text for a hook, and never runs.
"""

from __future__ import annotations

import argparse
import json
import shutil
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from bench import calls, instructions, limits, order, redaction, registered, sizes  # noqa: E402
from bench.stand import Stand  # noqa: E402
from support import fixture  # noqa: E402

TIMED = [calls.everyday, calls.rival, registered.whole_call, calls.rules, calls.layers,
         calls.long_log, calls.working_tree, calls.large_file, calls.gate, redaction.redaction,
         sizes.large_calls, sizes.large_harness, limits.limits]
COUNTED = [instructions.instructions, order.reorder]
SUITES = {suite.__name__: suite for suite in [*TIMED, *COUNTED]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", nargs="?", type=Path, default=shutil.which("harness"),
                        help="a Release build (default: the harness on PATH)")
    parser.add_argument("--only", nargs="+", choices=SUITES, help="default: all that are timed")
    parser.add_argument("--rounds", type=int, default=8, help="turns that each command takes")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    if not args.binary or not args.binary.is_file():
        parser.error("name a harness binary, or install one with scripts/install.sh")
    suites = [SUITES[name] for name in args.only] if args.only else TIMED
    for tool in {"valgrind" if suite in COUNTED else "hyperfine" for suite in suites}:
        if not shutil.which(tool):
            parser.error(f"{tool} is missing: apt-get install {tool}")

    figures = []
    fixture.CACHE.mkdir(parents=True, exist_ok=True)
    for suite in suites:
        with tempfile.TemporaryDirectory(prefix="scratch-", dir=fixture.CACHE) as folder:
            for figure in suite(Stand(Path(folder), args.binary.resolve(), args.rounds)):
                figures.append(figure)
                print(figure, file=sys.stderr if args.json else sys.stdout, flush=True)
    if args.json:
        print(json.dumps([asdict(figure) for figure in figures], indent=2))
    return 0 if all(figure.on_target for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
