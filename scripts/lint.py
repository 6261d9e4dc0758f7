#!/usr/bin/env python3
"""Lint the given files, or all that git does not ignore. Any finding is a failure.

A check is skipped if it once passed on the same tool, settings, file and included project headers.
Passes are kept under $XDG_CACHE_HOME/harness-dev/lint, so that a fresh clone benefits too.
"""

from __future__ import annotations

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "harness-dev/lint"
INCLUDE = re.compile(r'^\s*#\s*include\s+"([^"]+)"', re.MULTILINE)


@dataclass(frozen=True)
class Check:
    command: list[str]
    inputs: list[Path]  # all that the outcome depends on, the checked file first

    def key(self) -> str:
        command = shlex.join(self.command).replace(str(ROOT), "")
        digest = hashlib.sha256((version(self.command[0]) + command).encode())
        for path in self.inputs:
            digest.update(hashlib.sha256(path.read_bytes()).digest())
        return digest.hexdigest()


@functools.cache
def version(tool: str) -> str:
    if not shutil.which(tool):
        sys.exit(f"{tool} is not installed; .ci/run installs every linter")
    text = subprocess.check_output([tool, "--version"], text=True)
    return re.sub(r"Host CPU:.*", "", text)


@functools.cache
def project_files() -> list[Path]:
    listed = subprocess.check_output(
        ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], text=True)
    return [path for path in map(Path, sorted(set(listed.split("\0")))) if path.is_file()]


@functools.cache
def compiler_flags(build: Path | None) -> list[str]:
    """The definitions and include folders of all targets, which suit any one file."""
    databases = list(build.glob("compile_commands.json") if build
                     else ROOT.glob("build*/compile_commands.json"))
    if not databases:
        sys.exit("clang-tidy needs a build folder with tests; run `cmake --preset dev` first")
    flags = set()
    for entry in json.loads(max(databases, key=lambda path: path.stat().st_size).read_text()):
        words = shlex.split(entry["command"].replace(" -isystem ", " -isystem"))
        flags |= {word for word in words if word.startswith(("-D", "-I", "-isystem"))}
    return ["-std=c++20", *sorted(flags)]


def windows_flags() -> list[str]:
    target = "x86_64-w64-mingw32"
    library = Path(subprocess.check_output([f"{target}-g++-posix", "-print-libgcc-file-name"],
                                           text=True)).parent / "include/c++"
    return ["-std=c++20", f"--target={target}", "-DNOMINMAX", "-DWIN32_LEAN_AND_MEAN", f"-I{ROOT}",
            f"-isystem{library}", f"-isystem{library / target}", "-idirafter/usr/include"]


def with_headers(source: Path) -> list[Path]:
    found = [source]
    for path in found:
        for name in INCLUDE.findall(path.read_text()):
            for header in (Path(name), path.parent / name):
                if header.is_file() and header not in found:
                    found.append(header)
    return found


def checks_for(path: Path, build: Path | None) -> Iterator[Check]:
    def with_all(suffix: str) -> list[Path]:
        return [path, *(other for other in project_files() if other.suffix == suffix)]

    name = str(path)
    if path.suffix in (".cpp", ".hpp"):
        yield Check(["clang-format", "--dry-run", "--Werror", name], [path, Path(".clang-format")])
    if path.suffix == ".cpp":  # a header is checked in the sources that include it
        settings = [folder / ".clang-tidy" for folder in path.parents]
        flags = windows_flags() if name.startswith("base/os/windows/") else compiler_flags(build)
        yield Check(["clang-tidy", "--quiet", name, "--", *flags],
                    [*with_headers(path), *filter(Path.exists, settings)])
    if path.suffix == ".sh" or name == ".ci/run":
        yield Check(["shellcheck", "--external-sources", name], with_all(".sh"))
    if path.suffix == ".py":
        yield Check(["flake8", "--max-line-length=100", name], [path])
    if path.suffix == ".py" and path.parts[0] != "tests":
        yield Check(["mypy", "--strict", f"--cache-dir={os.devnull}", name], with_all(".py"))


def run(check: Check) -> str | None:
    """The findings, or None for a pass."""
    key = check.key()
    done = subprocess.run(check.command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          text=True, errors="replace",
                          env={**os.environ, "MYPYPATH": "tests:scripts"})
    if done.returncode != 0:
        findings = re.sub(r"\d+ warnings? generated\.\n", "", done.stdout)
        return f"{check.command[0]} {check.inputs[0]}:\n{findings}"
    (PASSES / key).touch()
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="files or folders")
    parser.add_argument("--build", type=lambda name: Path(name).resolve(),
                        help="a configured build folder (default: the fullest build*/)")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    wanted = [path.resolve() for path in args.files]
    for path in wanted:
        if not path.exists() or not path.is_relative_to(ROOT):
            parser.error(f"{path} is not in the project")

    os.chdir(ROOT)
    PASSES.mkdir(parents=True, exist_ok=True)
    checks = [check for path in project_files()
              if any(map((ROOT / path).is_relative_to, wanted or [ROOT]))
              for check in checks_for(path, args.build)]
    due = [check for check in checks if not (PASSES / check.key()).exists()]
    failures = 0
    with ThreadPoolExecutor(args.jobs) as pool:
        for count, future in enumerate(as_completed(pool.submit(run, c) for c in due), 1):
            if findings := future.result():
                failures += 1
                print(findings, flush=True)
            if sys.stderr.isatty():
                print(f"{count}/{len(due)}", end="\r", file=sys.stderr)
    print(f"lint: {len(due)} run, {failures} failed, {len(checks) - len(due)} unchanged")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
