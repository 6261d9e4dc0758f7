"""Which functions an everyday call runs. The linker lays those side by side."""

from __future__ import annotations

import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from bench import calls, redaction
from bench.stand import Command, Figure, Stand
from support import fixture

LIST = fixture.SOURCE / "cmake/hot_functions.txt"
HEADING = "# Written by `scripts/benchmark.py BINARY --only reorder`, from a build with g++ 12."
LEAST_PERCENT = 90
# These have no section for each function, so the object file that holds one is placed whole.
LIBRARIES = ("libc.a", "libm-*.a", "libgcc_eh.a", "libyaml-cpp.a")


def aliases(binary: str) -> dict[str, list[str]]:
    """A constructor has two names, and the profile and the linker need not use the same."""
    at = defaultdict(list)
    for line in subprocess.check_output(["nm", "--defined-only", binary], text=True).splitlines():
        address, kind, name = line.split()
        if kind in "tTwW":
            at[address].append(name)
    return {name: names for names in at.values() for name in names}


def library_objects() -> dict[str, list[str]]:
    """By function. Valgrind hides AVX-512, so the string functions' versions for it are added."""
    folders = subprocess.check_output(["c++", "-print-search-dirs"], text=True).split("=")[-1]
    archives = {path.resolve() for folder in folders.strip().split(":") for name in LIBRARIES
                for path in Path(folder).glob(name)}
    listing = subprocess.check_output(["nm", "-A", "--defined-only", "--quiet", *sorted(archives)],
                                      text=True)
    return {name: [member, re.sub("-avx2?", "-evex", member)]
            for member, name in re.findall(r":([^:]+\.o):\w+ [tTWi] (?!_Z)(\S+)", listing)}


def workload(stand: Stand) -> Iterator[Command]:
    """The simplest first, so that a call that needs little finds it in few pages."""
    hooks = calls.everyday_hooks(stand)
    yield hooks.pop("allowed Read")
    yield from hooks.values()
    yield redaction.after_call(stand, 4000, 20)


def hot_functions(stand: Stand) -> list[str]:
    names = aliases(stand.binary) | library_objects()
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
