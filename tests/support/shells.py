"""Ask real shells what Tab offers at the end of a line. The line is never run."""

from __future__ import annotations

import os
import pty
import select
import shlex
import shutil
import subprocess
from pathlib import Path

from support.fixture import Fixture, unavailable

# Each makes Tab print `<offer>` for every match, and then end the shell. bash's own fallback to
# file names comes after the function, so it is not seen.
BASH = r"""
source {file}
spec=$(complete -p {program})
function=${{spec#*-F }}
report() {{ "${{function%% *}}" "$@"; printf '<%s>\n' "${{COMPREPLY[@]}}"; exit; }}
complete -F report {program}
PS1='ready '
"""
ZSH = r"""
fpath=({folder} $fpath)
autoload -Uz compinit && compinit -uD
compadd() {{
  if (( ! ${{@[(I)-[OAD]]}} )); then
    local -a matches
    builtin compadd -O matches "$@"
    offers+=($matches)
  fi
  builtin compadd "$@"
}}
report() {{ typeset -ga offers; zle complete-word; printf '<%s>\n' $offers; exit }}
zle -N report && bindkey '^I' report
PS1='ready '
"""


def offers(shell: str, folder: Path, line: str, shop: Fixture, env: dict[str, str]) -> set[str]:
    """`folder` holds the shell's completion files."""
    if not shutil.which(shell):
        raise unavailable(f"{shell} is not installed")
    if shell == "fish":
        script = "set fish_complete_path $argv[1]; complete -C $argv[2]"
        said = subprocess.check_output(["fish", "--no-config", "-c", script, folder, line],
                                       cwd=shop.root, env=env, text=True, timeout=60)
        return {row.split("\t")[0].split("=")[-1] for row in said.splitlines()}
    program = line.split()[0]
    start_up = shop.home / f".{shell}rc"
    start_up.write_text({"bash": BASH, "zsh": ZSH}[shell].format(
        program=program, file=shlex.quote(str(folder / program)), folder=shlex.quote(str(folder))))
    command = {"bash": ["bash", "-i"], "zsh": ["zsh", "--no-global-rcs", "-i"]}[shell]
    screen = press_tab(command, line, shop.root, {**env, "TERM": "vt100"})
    return {part.split(">")[0] for part in screen.split("<")[1:]} - {""}


def press_tab(command: list[str], line: str, cwd: Path, env: dict[str, str]) -> str:
    ours, theirs = pty.openpty()
    with subprocess.Popen(command, cwd=cwd, env=env, stdin=theirs, stdout=theirs, stderr=theirs,
                          start_new_session=True) as child:
        os.close(theirs)
        try:
            read_until(ours, b"ready ")
            os.write(ours, line.encode() + b"\t")
            return read_until(ours, None).decode()
        finally:
            child.kill()
            os.close(ours)


def read_until(terminal: int, mark: bytes | None) -> bytes:
    """With no mark, until the shell ends."""
    screen = b""
    while mark is None or mark not in screen:
        if not select.select([terminal], [], [], 60)[0]:
            raise AssertionError(f"the shell hangs after {screen!r}")
        try:
            more = os.read(terminal, 4096)
        except OSError:  # how Linux says that the other end has closed
            more = b""
        if not more:
            break
        screen += more
    return screen
