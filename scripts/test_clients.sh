#!/usr/bin/env bash
# Drives the real client of every host that has one on npm. It installs about 2 GB, and takes about
# ten minutes; scripts/test.sh drives only some. Options go to ctest.
set -euo pipefail
HARNESS_CLIENTS='copilot gemini opencode qwen pi kimi cline droid' \
  exec "$(dirname "${BASH_SOURCE[0]}")/test.sh" -R '^ports/clients/' "$@"
