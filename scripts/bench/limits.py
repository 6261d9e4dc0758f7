"""How long the hook takes over calls that are built to reach one of its limits."""

from __future__ import annotations

import time
from collections.abc import Iterator

from bench.stand import Figure, Stand

MOST_SECONDS = 1
STEPS = {"echo": "echo $1", "read": "cat src/f$1.py", "write": "echo text > f$1.txt",
         "delete": "rm -rf build/$1", "git": "git add src && git commit -m 'fix: typo'",
         "cd": "cd src/$1", "glob": "ls */*", "inline": "python3 -c 'print(open(\"a\").read())'"}


def doubling_functions(step: str) -> str:
    return (f"f0() {{ {step}; }}\n"
            + "".join(f"f{n + 1}() {{ f{n} a$1; f{n} b$1; }}\n" for n in range(40)) + "f40")


def nested_loops(step: str) -> str:
    return ("".join(f"for {name} in {{1..200}}; do " for name in "abcdef")
            + step.replace("$1", "$e$f") + "; done" * 6)


REFUSED = {
    "a payload of 65 MiB": "echo " + "x" * (65 << 20),
    "a command of 5 MiB": "echo x\n" * 750_000,
    "a brace list": "echo " + "{a,b}" * 40,
    "a variable that doubles": "a=x; " + "a=$a$a; " * 60,
    "nesting": "echo " + "$(" * 100_000 + ")" * 100_000,
    "nesting, after 3 MB of commands": "echo text > a.txt\n" * 170_000 + "{ " * 300 + ":; }" * 300,
    "wrappers": "env " * 100_000 + "ls",
    "find inside find": "find . -exec " * 60 + "ls {}" + " \\;" * 60,
    "eval of itself": "a='eval \"$a\"; eval \"$a\"'; eval \"$a\"",
    **{f"steps: {name}": doubling_functions(step) for name, step in STEPS.items()},
    "steps, after a heredoc of 3 MB":
        "cat > a.txt <<END\n" + "some text\n" * 300_000 + "END\n" + doubling_functions("echo $1"),
    "steps, before 3 MB of commands": doubling_functions("echo $1") + "\nls -l" * 500_000,
    "steps, each with a heredoc of 1 MB":
        doubling_functions("cat <<'END'\n" + "some text\n" * 100_000 + "END\n:"),
    "steps through eval, beside a comment of 3 MB":
        "#" + "x" * 3_000_000 + "\n" + doubling_functions("eval 'g() { ls; ls; }'; g"),
}
# These go on with less knowledge.
CUT_SHORT = {**{f"six loops of 200: {name}": nested_loops(step) for name, step in STEPS.items()},
             "find /": "find / -type f | xargs grep TODO",
             "a glob over the disk": "ls /*/*/*/*/*/*"}


def limits(stand: Stand) -> Iterator[Figure]:
    for name, command in (REFUSED | CUT_SHORT).items():
        payload = stand.payload("Bash", {"command": command})
        start = time.monotonic()
        done = stand.run([stand.feed, "exec", payload, stand.binary, "hook"], None)
        seconds = time.monotonic() - start
        if name in REFUSED and "harness.cannot-judge" not in done.stderr:
            raise RuntimeError(f"{name} was not refused: {done.stderr[:200]}")
        yield Figure(name, seconds, "s", MOST_SECONDS)
