#!/usr/bin/env bash
# Builds the first release from git's history, works with it, and installs this tree over it.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

first=$cache/harness-0.1.0
install_packages build
if [[ ! -x $first/build/harness ]]; then
  mkdir -p "$first"
  git -C "$root" archive 85d1a12 | tar -x -C "$first"
  cmake -S "$first" -B "$first/build" -DCMAKE_CXX_FLAGS_RELEASE=-O0 >/dev/null
  cmake --build "$first/build" --parallel "$jobs" --target harness
fi
cd "$root/tests"
HARNESS_BIN=$first/build/harness python3 -B -m support.run app/upgrade.py
