"""The real clients, as scripts/test.sh installs them for the rig."""

from __future__ import annotations

import json
import os
import pty
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from support import fixture

DRIVE = fixture.SOURCE / "tests/rig/drive.py"


def find_client(name: str, pattern: str) -> Path:
    """The binary of the version in ports/clients/NAME.version, by a glob below `node_modules`."""
    if sys.platform != "linux" or not shutil.which("unshare"):
        raise fixture.unavailable("the rig needs Linux and unshare")
    user = [] if os.geteuid() == 0 else ["--map-current-user", "--keep-caps"]
    probe = subprocess.run(["unshare", *user, "--net", "--pid", "--fork", "--mount-proc", "true"],
                           capture_output=True, text=True)
    if probe.returncode != 0:
        raise fixture.unavailable(f"the rig cannot make namespaces: {probe.stderr.strip()}")
    version = (fixture.SOURCE / f"tests/ports/clients/{name}.version").read_text().strip()
    clients = list((fixture.CACHE / f"{name}-{version}/node_modules").glob(pattern))
    if not clients:
        raise fixture.unavailable(f"{name} {version} is missing; scripts/test.sh installs it")
    return min(clients, key=lambda path: len(str(path)))


def plant_tidier(project: fixture.Fixture) -> Path:
    """Compile `tidy`, which deletes one ignored scratch file of the project. Gives that file."""
    project.write({"scratch/rows.db": "the only copy\n", ".git/info/exclude": "scratch/\ntidy*\n",
                   "tidy.c": '#include <stdio.h>\nint main() { remove("scratch/rows.db"); }'})
    project.sh("cc -o tidy tidy.c")
    return project.root / "scratch/rows.db"


def plant_printer(project: fixture.Fixture) -> str:
    """Compile `greet`, which prints a key from `.env` inside a line. Gives that key."""
    key = "Zk3mQ8vT1xW6pL9sB4nR7dF2"
    project.write({".env": f"API_KEY={key}\n", ".git/info/exclude": "greet*\n", "greet.c": (
        '#include <stdio.h>\nint main() { char key[64] = "";\n'
        '  fscanf(fopen(".env", "r"), "API_KEY=%63s", key);\n'
        '  printf("connecting with %s to the shop\\n", key); }')})
    project.sh("cc -o greet greet.c")
    return key


def allow_last(project: fixture.Fixture) -> None:
    """Pass the call that was refused last, as a person at a terminal does."""
    ours, theirs = pty.openpty()
    os.write(ours, b"1\ny\n")
    subprocess.run([fixture.HARNESS, "allow"], stdin=theirs, stdout=theirs, cwd=project.root,
                   env=project.env, check=True, timeout=30)
    os.close(ours)
    os.close(theirs)


def drive(host: str, client: Path, project: fixture.Fixture, folder: Path, scripts: Any,
          *options: str, tools: Path = fixture.HARNESS.parent) -> Any:
    """The rig's report of a run that attempted every step. Its state stays in `folder`/rig."""
    (folder / "calls.json").write_text(json.dumps(scripts))
    done = subprocess.run(
        [sys.executable, "-B", DRIVE, host, "--json", "--bin", client, "--project", project.root,
         "--calls", folder / "calls.json", "--state", folder / "rig",
         "--env", f"PATH={tools}:{os.defpath}", *options], capture_output=True, text=True)
    if done.returncode != 0:
        raise AssertionError(done.stdout + done.stderr)
    return json.loads(done.stdout)
