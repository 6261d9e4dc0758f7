"""How cost grows with the size of a call, and of a repository's harness."""

from __future__ import annotations

from collections.abc import Iterator

from bench.stand import Command, Figure, Stand
from support import fixture

MEGABYTE = 10**6
MOST_GROWTH = 12
# The tool; and a command's start, the part that is repeated with a rising number, and its end.
SHAPES = {
    "heredoc": ("Bash", "cat > a.txt <<'END'\n", "some line of text, number {}\n", "END\n"),
    "one word": ("Bash", "echo '", "text {} ", "'"),
    "arguments": ("Bash", "echo", " w{}", ""),
    "files read": ("Bash", "cat", " src/f{}.py", ""),
    "files deleted": ("Bash", "rm -f", " build/f{}.o", ""),
    "files edited": ("Bash", "sed -i s/a/b/", " src/f{}.py", ""),
    "files written": ("Bash", "", "echo text > f{}.txt\n", ""),
    "lines": ("Bash", "", "echo line {}\n", ""),
    "chain": ("Bash", "", "echo step {} && ", "true"),
    "pipeline": ("Bash", "ls", " | grep -v x{}", ""),
    "inline Python": ("Bash", "python3 - <<'END'\n", "total = add(total, {})\n", "END\n"),
    "PowerShell": ("PowerShell", "", "Write-Output line{}; ", ""),
    "Write": ("Write", "", "def total{}(items):\n    return sum(items)\n", ""),
}


def large_hook(stand: Stand, shape: str, size: int) -> Command:
    tool, start, part, end = SHAPES[shape]
    count = size // len(part.format(100000))
    text = start + "".join(part.format(100000 + n) for n in range(count)) + end
    tool_input = {"file_path": "src/big.py", "content": text} if tool == "Write" else {
        "command": text}
    return stand.hook(stand.payload(tool, tool_input))


def large_calls(stand: Stand) -> Iterator[Figure]:
    for shape in SHAPES:
        size, times = (10 * MEGABYTE, 6) if shape == "Write" else (MEGABYTE, 30)
        hooks = [large_hook(stand, shape, size // 10), large_hook(stand, shape, size)]
        small, large = stand.median_ms(hooks, runs=1)
        name = f"{size // MEGABYTE} MB, {shape}"
        yield Figure(name, large / small, "x a tenth", MOST_GROWTH, detail=f"{large:.0f} ms")
        yield Figure(name, stand.peak_mib(hooks[1]), "MiB", round(10 + times * size / 2**20, 1))


def large_harness(stand: Stand) -> Iterator[Figure]:
    commands = []
    for seats, tasks in ((20, 500), (200, 5000)):
        project = stand.new_project()
        stand.run([stand.binary, "scaffold", "--vars", str(fixture.SOURCE / "vars.json.example")])
        files = {f".claude/agents/dev-{n}.md":
                 f"---\nname: dev-{n}\ndescription: Owns src/m{n}/.\ntools: Read, Edit\n---\n"
                 + "Follow `.claude/rules/tasks.md`.\n" * 20 for n in range(seats)}
        files |= {f".claude/skills/job-{n}/SKILL.md":
                  f"---\nname: job-{n}\ndescription: Use when: job {n}\nallowed-tools: Read\n---\n"
                  + "Ask the `dev-1` subagent, then run `/job-1`.\n" * 40
                  for n in range(seats * 3 // 2)}
        rows = "| Task | Title | Status |\n|---|---|---|\n"
        for n in range(1, tasks + 1):
            rows += f"| TASK-{n:03} | Step {n} | Active |\n"
            files[f"docs/tasks/active/TASK-{n:03}-step.md"] = (
                f"---\ntitle: Step {n}\nstatus: Active\nowner: dev-{n % seats}\n"
                f"deps: {f'TASK-{n - 1:03}' if n > 1 else '-'}\n---\n" + "Some notes.\n" * 40)
        project.write({**files, "docs/tasks/master-plan.md": rows})
        commands += [[stand.binary, "view", "scan", str(project.root)],
                     [stand.binary, "check", "--target", str(project.root)]]
    times = stand.median_ms(commands, runs=2)
    for name, small, large in zip(("scan", "harness-check"), times, times[2:]):
        name += ", 200 subagents, 300 skills, 5,000 tasks"
        yield Figure(name, large / 1000, "s", 1)
        yield Figure(name, large / small, "x a tenth", MOST_GROWTH)
