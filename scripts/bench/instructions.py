"""Counts of instructions, which do not depend on the machine's load, and so suit CI."""

from __future__ import annotations

from collections.abc import Iterator

from bench import calls, order, redaction, sizes
from bench.stand import Figure, Stand

# In millions, by the number of project rules. They leave a third to spare with Debian 12's g++.
BUDGETS = {0: 1.0, 200: 1.3, 2000: 2.6}
SAVING_A_FILE = 0.4
AFTER_A_CALL = 1.5
# Quadratic work would give 100. At these sizes, bounded work is still growing to its bound.
MOST_GROWTH = 20


def instructions(stand: Stand) -> Iterator[Figure]:
    yield order.share_in_order(stand)
    for shape in sizes.SHAPES:
        small, large = (stand.instructions(sizes.large_hook(stand, shape, size))
                        for size in (6000, 60000))
        yield Figure(f"60 kB, {shape}", large / small, "x a tenth", MOST_GROWTH)
    millions = stand.instructions(redaction.after_call(stand, 4000, 20)) / 1e6
    yield Figure("after a call, 4 kB, 20 values", millions, "million", AFTER_A_CALL)
    for count, budget in BUDGETS.items():
        calls.write_rules(stand, count)
        for name, hook in calls.everyday_hooks(stand).items():
            millions = stand.instructions(hook) / 1e6
            yield Figure(f"{name}, {count} rules", millions, "million",
                         budget + SAVING_A_FILE * ("Edit" in name))
