"""Counts of instructions, which do not depend on the machine's load, and so suit CI."""

from __future__ import annotations

from collections.abc import Iterator

from bench import calls, sizes
from bench.stand import Figure, Stand

# In millions, by the number of project rules. They leave a third to spare with Debian 12's g++.
BUDGETS = {0: 1.1, 200: 1.8, 2000: 9.0}


def instructions(stand: Stand) -> Iterator[Figure]:
    for shape in sizes.SHAPES:
        small, large = (stand.instructions(sizes.large_hook(stand, shape, size))
                        for size in (6000, 60000))
        yield Figure(f"60 kB, {shape}", large / small, "x a tenth", sizes.MOST_GROWTH + 3)
    for count, budget in BUDGETS.items():
        calls.write_rules(stand, count)
        for name, hook in calls.everyday_hooks(stand).items():
            yield Figure(f"{name}, {count} rules", stand.instructions(hook) / 1e6, "million", budget)
