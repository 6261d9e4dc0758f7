"""A whole tool call, before and after, through the commands that `harness install` registers."""

from __future__ import annotations

import json
import os
import shlex
from collections.abc import Iterator

from bench import calls, redaction
from bench.stand import Command, Figure, Stand

EVENTS = ("PreToolUse", "PostToolUse")


def in_shell(line: str) -> Command:
    return ["/bin/sh", "-c", line]


def as_registered(stand: Stand, *options: str) -> list[Command]:
    """As the host starts them: in a shell, unless the entry has `args`."""
    stand.run([stand.binary, "install", *options])
    hooks = json.loads((stand.project.root / ".claude/settings.json").read_text())["hooks"]
    entries = [hooks[event][0]["hooks"][0] for event in EVENTS]
    return [[stand.binary, *entry["args"]] if "args" in entry else in_shell(entry["command"])
            for entry in entries]


def whole_call(stand: Stand) -> Iterator[Figure]:
    path = f"PATH={os.path.dirname(stand.binary)}:{stand.project.env['PATH']}"
    ways = {"the floor": [in_shell(shlex.quote(stand.floor))] * 2,
            "as registered": as_registered(stand),
            "with --any-shell": as_registered(stand, "--any-shell"),
            # It has no hook after a call.
            calls.RIVAL: [in_shell(shlex.join(calls.rival_command()))]}
    tool, tool_input, _ = calls.EVERYDAY["allowed shell call"]
    output = {"stdout": redaction.ordinary_text(3000), "stderr": ""}
    payloads = [stand.payload(tool, tool_input),
                stand.payload(tool, tool_input, hook_event_name=EVENTS[1], tool_response=output)]
    hooks = [(name, [stand.feed, "exec", payload, path, *command])
             for name, commands in ways.items() for payload, command in zip(payloads, commands)]
    for _, hook in hooks:
        stand.run(hook)
    totals = dict.fromkeys(ways, 0.0)
    for (name, _), ms in zip(hooks, stand.median_ms([hook for _, hook in hooks], runs=10)):
        totals[name] += ms
    floor = totals.pop("the floor")
    for name, ms in totals.items():
        yield Figure(f"a whole shell call, {name}", ms / floor, "x floor",
                     detail=f"{ms:.2f} / {floor:.2f} ms")
