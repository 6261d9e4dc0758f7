"""Which functions an everyday call runs. The linker lays those side by side."""

from __future__ import annotations

import subprocess
from collections import defaultdict
from collections.abc import Iterator

from bench import calls, redaction
from bench.stand import Command, Figure, Stand
from support import fixture

LIST = fixture.SOURCE / "cmake/hot_functions.txt"
HEADING = "# Written by `scripts/benchmark.py BINARY --only reorder`, from a build with g++ 12."
LEAST_PERCENT = 90


def aliases(binary: str) -> dict[str, list[str]]:
    """A constructor has two names, and the profile and the linker need not use the same."""
    at = defaultdict(list)
    for line in subprocess.check_output(["nm", "--defined-only", binary], text=True).splitlines():
        address, kind, name = line.split()
        # The C library has no section for each function.
        if kind in "tTwW" and name.startswith(("_Z", "_GLOBAL__", "main")):
            at[address].append(name)
    return {name: names for names in at.values() for name in names}


def workload(stand: Stand) -> Iterator[Command]:
    """The simplest first, so that a call that needs little finds it in few pages."""
    hooks = calls.everyday_hooks(stand)
    yield hooks.pop("allowed Read")
    yield from hooks.values()
    yield redaction.after_call(stand, 4000, 20)


def hot_functions(stand: Stand) -> list[str]:
    names = aliases(stand.binary)
    return list(dict.fromkeys(alias for hook in workload(stand)
                              for name in sorted(stand.functions(hook))
                              for alias in names.get(name, [])))


def share_in_order(stand: Stand) -> Figure:
    hot = set(hot_functions(stand))
    percent = 100 * len(hot.intersection(LIST.read_text().splitlines())) / len(hot)
    return Figure("functions that a call runs, laid together", percent, "%", least=LEAST_PERCENT,
                  detail="`--only reorder` renews the list" if percent < LEAST_PERCENT else "")


def reorder(stand: Stand) -> Iterator[Figure]:
    names = hot_functions(stand)
    LIST.write_text("\n".join([HEADING, *names, ""]))
    yield Figure(f"written to {LIST.name}", len(names), "functions")
