"""Prefixes for a command line that make it run under a real fault, as root or as any other user."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path

from support.fixture import HARNESS, unavailable


def after(shell_code: str, *arguments: str) -> list[str]:
    """Run set-up code in a shell that then becomes the command. It sees `arguments` as $1..."""
    return ["/bin/sh", "-c", f'{shell_code} && shift {len(arguments)} && exec "$@"', "sh",
            *arguments]


def memory_cap(mebibytes: int) -> list[str]:
    # A sanitizer reserves terabytes of address space, and only Linux enforces the cap.
    if sys.platform != "linux" or b"__asan_init" in HARNESS.read_bytes():
        return []
    return after(f"ulimit -v {mebibytes * 1024}")


def no_space_anywhere() -> list[str]:
    """No file can grow, as under a quota that is used up."""
    return after("ulimit -f 0")


def full_disk_at(folder: Path) -> list[str]:
    """A file system with no free block is mounted there, for this command alone."""
    prefix = ["unshare", "--map-root-user", "--mount",
              *after('mount -t tmpfs -o size=4k none "$1" && echo "*" > "$1/.gitignore"',
                     str(folder))]
    return checked(prefix, "mount a small file system")


def small_disk_at(folder: Path) -> list[str]:
    """An empty file system of 8 MiB is mounted there, for this command alone."""
    prefix = ["unshare", "--map-root-user", "--mount",
              *after('mount -t tmpfs -o size=8m none "$1"', str(folder))]
    return checked(prefix, "mount a small file system")


def ignoring_case_at(folder: Path) -> list[str]:
    """That folder ignores case and keeps it, as a Mac's disk does, for this command alone."""
    mount = ('mkdir -p "$1.stored" && mount --bind "$1" "$1.stored" && rclone mount --daemon -q'
             ' --config /dev/null --vfs-case-insensitive --vfs-cache-mode writes'
             ' --cache-dir "$1.cache" "$1.stored" "$1" && cd "$PWD"')
    prefix = ["unshare", "--map-root-user", "--mount", "--pid", "--fork", "--mount-proc",
              *after(mount, str(folder))]
    return checked(prefix, "mount a folder through rclone")


def standing_in_for(system_folder: str, folder: Path) -> list[str]:
    """That folder takes the place of one such as /etc, for this command alone."""
    prefix = ["unshare", "--map-root-user", "--mount",
              *after('mount --bind "$1" "$2"', str(folder), system_folder)]
    return checked(prefix, "mount a folder")


def bound_by_permissions() -> list[str]:
    """Root gives up its right to ignore the modes of files."""
    if os.geteuid() != 0:
        return []
    return checked(["setpriv", "--inh-caps=-all", "--bounding-set=-dac_override,-dac_read_search"],
                   "drop root's rights")


def checked(prefix: list[str], purpose: str) -> list[str]:
    if not shutil.which(prefix[0]) or subprocess.run([*prefix, "true"]).returncode != 0:
        raise unavailable(f"this machine cannot {purpose} with {prefix[0]}")
    return prefix
