"""The real clients, as scripts/test.sh installs them for the rig."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path

from support import fixture

DRIVE = fixture.SOURCE / "tests/rig/drive.py"


def find_client(name: str, pattern: str) -> Path:
    """The binary of the version in tests/hosts/NAME.version, by a glob below `node_modules`."""
    if sys.platform != "linux" or not shutil.which("unshare"):
        raise fixture.unavailable("the rig needs Linux and unshare")
    user = [] if os.geteuid() == 0 else ["--map-current-user", "--keep-caps"]
    probe = subprocess.run(["unshare", *user, "--net", "--pid", "--fork", "--mount-proc", "true"],
                           capture_output=True, text=True)
    if probe.returncode != 0:
        raise fixture.unavailable(f"the rig cannot make namespaces: {probe.stderr.strip()}")
    version = (fixture.SOURCE / f"tests/hosts/{name}.version").read_text().strip()
    clients = list((fixture.CACHE / f"{name}-{version}/node_modules").glob(pattern))
    if not clients:
        raise fixture.unavailable(f"{name} {version} is missing; scripts/test.sh installs it")
    return min(clients, key=lambda path: len(str(path)))
