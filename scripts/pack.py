#!/usr/bin/env python3
"""Make a .tar.gz and an npm package of each binary, and the npm package that picks one of them."""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
DESCRIPTION = "Guard hooks for coding agents"


def pack_for_npm(folder: Path, manifest: dict[str, Any], out: Path) -> None:
    shutil.copy(ROOT / "LICENSE", folder)
    (folder / "package.json").write_text(json.dumps({**manifest, "license": "MIT"}, indent=2))
    subprocess.run(["npm", "pack", "--silent", "--offline", "--pack-destination", out,
                    "--cache", folder.parent / "cache"], cwd=folder, check=True)


def pack_target(target: str, prefix: Path, name: str, version: str, out: Path) -> None:
    """`prefix` is an installation with that target's binary."""
    system, processor = target.split("-")
    form = "zip" if system == "win32" else "gztar"
    archive = Path(shutil.make_archive(str(out / prefix.name), form, prefix.parent, prefix.name))
    Path(f"{archive}.sha256").write_text(
        f"{hashlib.sha256(archive.read_bytes()).hexdigest()}  {archive.name}\n")

    package = prefix.parent / target
    shutil.copytree(prefix / "bin", package / "bin", ignore=shutil.ignore_patterns("harness-*"))
    shutil.copytree(prefix / "share/doc/harness/licenses", package / "licenses")
    shutil.copy(prefix / "share/doc/harness/NOTICES.md", package)
    pack_for_npm(package, {"name": f"{name}-{target}", "version": version, "os": [system],
                           "cpu": [processor], "description": f"{DESCRIPTION}: the binary"}, out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--native", type=Path, required=True, help="a build for this machine")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("targets", nargs="+", metavar="SYSTEM-PROCESSOR[=BINARY]",
                        help="as npm names them; with no binary, it is the native build's")
    args = parser.parse_args()
    name = f"@{os.environ.get('NPM_SCOPE') or 'harness-local'}/harness"
    version = subprocess.check_output([args.native / "harness", "--version"], text=True).split()[1]
    out = args.out.resolve()
    out.mkdir(parents=True, exist_ok=True)
    targets = dict(word.partition("=")[::2] for word in args.targets)

    with tempfile.TemporaryDirectory() as stage:
        for target, binary in targets.items():
            prefix = Path(stage, f"harness-{version}-{target}")
            subprocess.run(["cmake", "--install", args.native, "--strip", "--prefix", prefix],
                           check=True, stdout=subprocess.DEVNULL)
            if binary.endswith(".exe"):  # with no links for its further names
                shutil.rmtree(prefix / "bin")
                (prefix / "bin").mkdir()
                shutil.copy("/usr/share/doc/mingw-w64-common/copyright",
                            prefix / "share/doc/harness/licenses/mingw-w64.txt")
            if binary:
                shutil.copy(binary, prefix / "bin")
            pack_target(target, prefix, name, version, out)
        chooser = Path(stage, "chooser")
        shutil.copytree(ROOT / "packaging/npm", chooser)
        shutil.copy(ROOT / "README.md", chooser)
        # It is not named `harness`, so that a hook that searches PATH never finds Node.
        pack_for_npm(chooser, {
            "name": name, "version": version, "description": DESCRIPTION,
            "bin": {"harness-setup": "setup.js"}, "engines": {"node": ">=18"},
            "optionalDependencies": {f"{name}-{target}": version for target in targets}}, out)


if __name__ == "__main__":
    main()
