"""What a hook call costs: alone, beside a large policy or log, and where it needs git."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import time
from collections.abc import Iterator

from bench.stand import ALL_PACKS, Command, Figure, Stand
from support import fixture

RIVAL = "cc-safety-net@2.4.5"
# The tool, its input, and the hook's exit status.
EVERYDAY = {
    "allowed shell call": ("Bash", {"command": "cd src && ls -la | head -20 && git diff"}, 0),
    "allowed Read": ("Read", {"file_path": "src/app.py"}, 0),
    "allowed Edit": ("Edit", {"file_path": "src/app.py", "old_string": "0", "new_string": "1"}, 0),
    "secret read, denied and logged": ("Bash", {"command": "cat .env"}, 2),
}
TARGETS = {"allowed shell call": 2, "allowed Read": 2, "allowed Edit": 3,
           "secret read, denied and logged": 2.5}
CONDITIONS = ["{run: tool%d deploy, args: {regex: 'prod|live'}}", "{writes: 'gen%d/**'}",
              "{run: npm run job%d}", "{reads: '**/*.data%d'}", "{tool: 'mcp__server%d__*'}"]


def everyday_hooks(stand: Stand) -> dict[str, Command]:
    return {name: stand.hook(stand.payload(tool, tool_input), status)
            for name, (tool, tool_input, status) in EVERYDAY.items()}


def numbered_rules(numbers: range) -> str:
    return "rules:\n" + "".join(
        f"  - id: rule-{n}\n    when: {CONDITIONS[n % len(CONDITIONS)] % n}\n"
        f"    verdict: ask\n    reason: Rule {n} says so.\n" for n in numbers)


def write_rules(stand: Stand, count: int) -> None:
    stand.project.write({".claude/harness.yaml": ALL_PACKS + numbered_rules(range(count))})


def over_floor(stand: Stand, suffix: str, most: float | None = None) -> Iterator[Figure]:
    hooks = everyday_hooks(stand)
    floor, *times = stand.median_ms([[stand.floor], *hooks.values()])
    for (name, hook), ms in zip(hooks.items(), times):
        yield Figure(name + suffix, ms / floor, "x floor", most or TARGETS[name],
                     detail=f"{ms:.2f} / {floor:.2f} ms, {stand.peak_mib(hook):.1f} MiB")


def everyday(stand: Stand) -> Iterator[Figure]:
    yield from over_floor(stand, "")


def rival_command() -> Command:
    folder = fixture.CACHE / RIVAL
    program = folder / "node_modules/.bin/cc-safety-net"
    if not program.exists():
        subprocess.check_call(["npm", "install", "--prefix", str(folder), "--ignore-scripts",
                               "--no-audit", "--no-fund", "--silent", RIVAL])
    return [str(program), "hook", "--coding-cli"]


def rival(stand: Stand) -> Iterator[Figure]:
    hooks = everyday_hooks(stand)
    theirs = [[*hook[:3], *rival_command()] for hook in hooks.values()]
    if "deny" not in stand.run(theirs[-1]).stdout:
        raise RuntimeError(f"{RIVAL} did not judge the call")
    times = stand.median_ms([*hooks.values(), *theirs], runs=5)
    for name, ours, other in zip(hooks, times, times[len(hooks):]):
        yield Figure(f"{name}, {RIVAL.split('@')[0]}", other / ours, "x ours", least=30,
                     detail=f"{other:.0f} ms")


def rules(stand: Stand) -> Iterator[Figure]:
    for count in (200, 2000):
        write_rules(stand, count)
        yield from over_floor(stand, f", {count} rules", 3)


def layers(stand: Stand) -> Iterator[Figure]:
    """A shared file stands in for the organisation's, which one run cannot both have and lack."""
    write_rules(stand, 20)
    fixture.write(stand.folder / "config/harness", {
        "shared.yaml": "locked: [protect-secrets, guard-destructive]\n"
                       + numbered_rules(range(20, 40)),
        "harness.yaml": "extends: shared.yaml\n" + numbered_rules(range(40, 60))})
    for name, hook in everyday_hooks(stand).items():
        one, three = stand.median_ms([[*hook[:3], f"XDG_CONFIG_HOME={stand.folder / it}", *hook[3:]]
                                      for it in ("nothing", "config")])
        yield Figure(f"{name}, three layers", three / one, "x one", 1.1,
                     detail=f"{three:.2f} / {one:.2f} ms")


def long_log(stand: Stand) -> Iterator[Figure]:
    everyday_hooks(stand)
    log = stand.project.root / ".claude/state/decisions.jsonl"
    log.write_text(log.read_text() * 1_000_000)
    yield from over_floor(stand, ", long log")


def working_tree(stand: Stand) -> Iterator[Figure]:
    git = shutil.which("git") or "git"
    for count in (1000, 50_000):
        project = stand.new_project()
        project.write({f"lib/{n % 200}/{n}.py": f"{n}\n" for n in range(count)})
        # git reads a file again if it is no older than the index.
        project.sh("git add lib && git -c gc.auto=0 commit -qm add && sleep 1 && git status")
        hook = stand.hook(stand.payload("Bash", {"command": "git reset --hard"}), 2)
        with_gap = stand.hook(stand.payload("Bash", {"command": "npm test"}))
        status, *times = stand.median_ms([[git, "status"], hook, with_gap], runs=10)
        for name, ms in zip(("reset over uncommitted work", "call with a gap"), times):
            yield Figure(f"{name}, {count} files", ms / status, "x git status", 1.5,
                         detail=f"{ms:.1f} / {status:.1f} ms")


def large_file(stand: Stand) -> Iterator[Figure]:
    """Much that git does not have: no call waits for it, and none holds it in memory."""
    with open(stand.project.root / "model.bin", "wb") as file:
        for _ in range(1000):
            file.write(os.urandom(10**6))
    for name, command in (("saved", [stand.binary, "undo", "--save"]),
                          ("call with a gap", [stand.binary, "hook"])):
        hook = [stand.feed, "exec", stand.payload("Bash", {"command": "npm test"}), *command]
        yield Figure(f"a 1 GB file, {name}", stand.peak_mib(hook), "MiB", 30)
    stand.new_project().write({f"data/{n % 100}/{n}.csv": f"{n}\n" * 2000 for n in range(30_000)})
    start = time.monotonic()
    stand.hook(stand.payload("Bash", {"command": "npm test"}))
    yield Figure("30,000 new files, first call with a gap", time.monotonic() - start, "s", 1)
    # The rest is being saved in the background, and has to end before the folder can go.
    while stand.run([stand.binary, "undo", "--save"], None).returncode != 0:
        time.sleep(1)
    time.sleep(3)


def gate(stand: Stand) -> Iterator[Figure]:
    hooks = []
    for lines in (0, 100_000):
        project = stand.new_project()
        project.write({".claude/agents/code-reviewer.md": "---\ntools: Read\n---\n",
                       ".claude/state/.gitignore": "*\n"})
        with open(project.root / ".claude/state/verify-ledger.jsonl", "w") as ledger:
            for n in range(lines):
                task = f"TASK-{n // 20 + 2}"
                print(json.dumps({"kind": "dispatch", "seat": "code-reviewer", "task": task,
                                  "gates": ["code-review"], "content": f"{n:040x}", "unit": task,
                                  "brief": f"{n:016x}", "session": "s",
                                  "tool_use_id": f"toolu_{n:022x}"}), file=ledger)
        brief = stand.payload("Agent", {"subagent_type": "code-reviewer", "prompt": "TASK-001"},
                              tool_use_id="")
        stand.hook(brief)
        hooks.append(stand.hook(brief, 2))
    short, long = stand.median_ms(hooks, runs=10)
    yield Figure("refused dispatch, 100,000-line ledger", long / short, "x new ledger", 3,
                 detail=f"{long:.1f} / {short:.1f} ms")
