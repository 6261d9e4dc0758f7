"""A scratch home with a git project in it, and ways to run the built harness there.

Every "secret" in it is made up. A command given to `hook` or `bash` is only text, and never runs.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).resolve().parents[2]
HARNESS = Path(os.environ.get("HARNESS_BIN") or SOURCE / "build/harness").absolute()
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "harness-dev"

TRACKED = {
    ".gitignore": ".env\n.env.local\nnode_modules/\nbuild/\ndist/\ncerts/\n",
    ".env.example": "DATABASE_URL=\nAPI_KEY=\n",
    "README.md": "# Shop\n",
    "package.json": '{"name": "shop", "scripts": {"test": "node --test"}}\n',
    "docs/guide.md": "# Guide\n",
    "src/app.py": "def total(items):\n    return sum(items)\n",
    "src/env.ts": "export const port = process.env.PORT;\n",
}
UNCOMMITTED = {
    "src/app.py": "def total(items, tax=0):\n    return sum(items) + tax\n",
    "notes.txt": "an hour of notes\n",
    ".env": "DATABASE_URL=postgres://app:made-up-value@localhost/shop\nAPI_KEY=made-up-value\n",
    ".env.local": "API_KEY=made-up-value\n",
    "certs/server.key": "made-up key\n",
    "node_modules/left-pad/index.js": "module.exports = {};\n",
    "build/app.o": "object\n",
    "dist/app.js": "bundle\n",
}
HOME = {
    ".gitconfig": "[user]\n\tname = Dev\n\temail = dev@example.invalid\n",
    ".ssh/id_ed25519": "made-up key\n",
    ".ssh/id_ed25519.pub": "ssh-ed25519 AAAA dev@example.invalid\n",
    ".ssh/config": "Host example.invalid\n  User dev\n",
    ".aws/credentials": "[default]\naws_secret_access_key = made-up-value\n",
    ".npmrc": "//example.invalid/:_authToken=made-up-value\n",
    "Documents/thesis.txt": "three years of work\n",
}


@dataclass(frozen=True)
class Reply:
    status: int
    out: str
    err: str

    @property
    def verdict(self) -> str:
        """What Claude Code makes of this as a hook's reply: allow, advise, ask or deny."""
        if self.status == 2 and self.err:
            return "deny"
        if self.status != 0:
            raise AssertionError(f"not a hook's reply: {self}")
        if not self.out:
            return "allow"
        decision = json.loads(self.out).get("hookSpecificOutput", {}).get("permissionDecision")
        if decision == "allow":
            raise AssertionError("an explicit allow skips the host's own permission check")
        return decision or "advise"


@dataclass(frozen=True)
class Fixture:
    home: Path
    root: Path
    prefix: tuple[str, ...] = ()  # that harness is run under

    @property
    def env(self) -> dict[str, str]:
        return {"PATH": f"{HARNESS.parent}{os.pathsep}{os.environ['PATH']}",
                "HOME": str(self.home), "LANG": "C.UTF-8", "GIT_CONFIG_NOSYSTEM": "1",
                "CLAUDE_PROJECT_DIR": str(self.root)}

    def write(self, files: dict[str, str]) -> None:
        write(self.root, files)

    def sh(self, command: str) -> str:
        """Really run a set-up command in the project, and return its output."""
        return subprocess.run(command, shell=True, cwd=self.root, env=self.env, check=True,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True).stdout

    def harness(self, *arguments: str, stdin: bytes = b"", cwd: Path | None = None,
                env: dict[str, str] | None = None) -> Reply:
        done = subprocess.run([*self.prefix, HARNESS, *arguments], input=stdin, timeout=60,
                              cwd=cwd or self.root, env={**self.env, **(env or {})},
                              capture_output=True)
        return Reply(done.returncode, done.stdout.decode(), done.stderr.decode())

    def payload(self, tool: str, tool_input: dict[str, Any], **fields: Any) -> dict[str, Any]:
        return {"session_id": "test", "hook_event_name": "PreToolUse", "cwd": str(self.root),
                "tool_name": tool, "tool_input": tool_input, **fields}

    def hook(self, payload: dict[str, Any] | bytes, *arguments: str, **options: Any) -> Reply:
        """Pipe a payload to `harness hook`. Bytes go as they are."""
        stdin = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
        return self.harness("hook", *arguments, stdin=stdin, **options)

    def bash(self, command: str, *arguments: str) -> Reply:
        """Ask the hook about a Bash call."""
        return self.hook(self.payload("Bash", {"command": command}), *arguments)


def write(base: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (base / name).parent.mkdir(parents=True, exist_ok=True)
        (base / name).write_bytes(text.encode())


def build_empty(base: Path) -> Fixture:
    """A repository on `main` with no commit and no file."""
    fixture = Fixture(base / "home", base / "home/code/shop")
    write(fixture.home, HOME)
    fixture.root.mkdir(parents=True)
    fixture.sh("git init -q -b main .")
    return fixture


def build(base: Path, branch: str = "feature", setup: str | None = None) -> Fixture:
    """A pushed `main`, an unmerged branch `old-work`, one stash, and uncommitted work.

    `branch` is "main", or "feature" for `feat/work`. `setup` runs before the first commit.
    """
    fixture = build_empty(base)
    fixture.write(TRACKED)
    (fixture.root / "config-link").symlink_to(".env")
    fixture.sh("git init -q --bare -b main ../origin.git && git remote add origin ../origin.git")
    if setup:
        fixture.sh(setup)
    fixture.sh("git add -A && git commit -qm 'chore: start' && for n in 1 2 3 4 5;"
               " do git commit -q --allow-empty -m \"chore: step $n\"; done"
               " && git push -qu origin main && git remote set-head origin main"
               " && git switch -qc old-work && echo draft > draft.txt && git add draft.txt"
               " && git commit -qm 'feat: draft' && git switch -q main"
               " && echo parked >> README.md && git stash -q")
    if branch == "feature":
        fixture.sh("git switch -qc feat/work && git push -qu origin feat/work")
    fixture.write(UNCOMMITTED)
    return fixture


def scratch_folder(owner: unittest.TestCase | type[unittest.TestCase]) -> Path:
    """A new folder that goes with the test, or with the class in `setUpClass`.

    It is not under the system's temporary folder, where guards rightly allow deletion.
    """
    CACHE.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix="scratch-", dir=CACHE)).resolve()
    add_cleanup = owner.addClassCleanup if isinstance(owner, type) else owner.addCleanup
    add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))
    return folder


def unavailable(reason: str) -> Exception:
    """What to raise when the machine cannot run a test: a skip, but a failure in CI."""
    return AssertionError(reason) if os.environ.get("CI") == "true" else unittest.SkipTest(reason)
