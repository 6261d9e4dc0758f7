"""seeds.py TARGET FOLDER: fill a folder with first inputs for a fuzz target.

They come from evals/, the built-in policy, the docs and the tests' fixtures, so they keep up.
"""

from __future__ import annotations

import hashlib
import json
import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from support.transcripts import Session

ROOT = Path(__file__).resolve().parents[2]
HOME = "/home/dev"
PROJECT = f"{HOME}/code/shop"


def texts(pattern: str) -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob(pattern))]


def cases() -> Iterator[dict[str, Any]]:
    for text in texts("evals/*.jsonl"):
        for line in text.replace("{{ROOT}}", PROJECT).replace("{{HOME}}", HOME).split("\n"):
            if line:
                yield json.loads(line)


def commands(tool: str) -> Iterator[str]:
    yield from (case["input"].get("command", "") for case in cases() if case["tool"] == tool)
    for text in texts(f"tests/shell/{tool.lower()}/{tool.lower()}-syntax.json"):
        yield from json.loads(text)


def patches() -> Iterator[str]:
    for case in cases():
        path, content = case["input"].get("file_path"), case["input"].get("content")
        if path and content:
            added = textwrap.indent(content, "+")
            yield f"*** Begin Patch\n*** Add File: {path}\n{added}\n*** End Patch\n"


def payloads() -> Iterator[str]:
    for text in texts("tests/ports/payloads/*/*.json"):
        yield json.dumps({**json.loads(text), "cwd": PROJECT})
    for case in cases():
        if case["tool"] not in ("Bash", "PowerShell"):  # these have targets of their own
            yield json.dumps({"cwd": PROJECT, "tool_name": case["tool"],
                              "tool_input": case["input"]})


def policies() -> Iterator[str]:
    for text in texts("docs/*.md"):
        for block in re.findall(r"```yaml\n(.*?)```", text, re.DOTALL):
            yield block if "version:" in block else f"version: 1\n{block}"
    for text in texts("policy/packs/**/*.yaml"):
        for rule in re.findall(r"^  - id: .*\n((?:    .*\n)+)", text, re.MULTILINE):
            yield f"version: 1\nrules:\n  - id: mine\n{rule}"
    for text in texts("policy/programs/*.yaml"):
        for grammar in re.findall(r"^\w[^:\n]*:(.*\n(?:  .*\n)*)", text, re.MULTILINE):
            yield "version: 1\nprograms:\n" + textwrap.indent(f"tool:{grammar}", "  ")


def packed(files: dict[str, Any]) -> str:
    return "\f".join(f"{path}\n{text}" for path, text in files.items())


def scripts() -> Iterator[str]:
    for command in list(commands("Bash"))[::10]:
        recipe = "a:\n" + textwrap.indent(command, "\t")
        yield f"sh a.sh\fa.sh\n{command}"
        yield f"make a\fMakefile\n{recipe}"
        yield f"just a\fjustfile\n{recipe}"
    yield from (f"python3 a.py\fa.py\n{text}" for text in texts("scripts/*.py"))
    yield from (f"node a.js\fa.js\n{text}" for text in texts("packaging/npm/*.js"))


def set_ups() -> list[dict[str, Any]]:
    [text] = texts("tests/check/set_ups.jsonl")
    return [json.loads(line)["files"] for line in text.splitlines()]


def settings() -> Iterator[str]:
    found = [text for files in set_ups() for path, text in files.items()
             if path.endswith((".json", ".toml", ".rules"))]
    yield from map("{}\f{}".format, found, found[1:])


def boards() -> Iterator[str]:
    [plan], [task] = (texts(f"scaffold/templates/board/{name}.md")
                      for name in ("master-plan", "task"))
    row = "| TASK-001 | What is to be done | developer | - | P1 | - | Planned |\n"
    yield plan
    yield f"{plan}{row}\f{task.replace('NNN', '001')}"


def transcripts() -> Iterator[str]:
    session = Session("s1").prompt().bash("ls")
    yield session.text()
    yield session.fork("s2", linked=True).text()
    yield Session("s3").call("Read", {"file_path": "a"}, "no such file", failed=True).text()


SEEDS = {"bash": commands("Bash"), "powershell": commands("PowerShell"), "patch": patches(),
         "payload": payloads(), "policy": policies(), "board": boards(),
         "transcript": transcripts(), "script": scripts(), "setup": map(packed, set_ups()),
         "settings": settings(), "checkpoint": iter(texts("tests/formats/2/undo/*/*.done"))}

if __name__ == "__main__":
    target, folder = sys.argv[1], Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    for seed in SEEDS.get(target, ()):
        content = seed.encode(errors="surrogatepass")
        (folder / hashlib.sha1(content).hexdigest()).write_bytes(content)
