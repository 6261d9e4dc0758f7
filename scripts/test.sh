#!/usr/bin/env bash
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

if [[ ${1:-} == -h || ${1:-} == --help ]]; then
  echo 'usage: scripts/test.sh [CTEST_OPTION...]

Installs missing packages, builds in build-test/, and runs the tests; "-R shell" runs some.
HARNESS_WERROR=ON makes warnings errors. With CI=true, a test that cannot run here fails.'
  exit
fi

# The real client for tests/hosts, whose rig needs Linux. Without it, that test is skipped.
install_claude_code() {
  local version folder
  version=$(cat "$root/tests/hosts/claude-code.version")
  folder=$cache/claude-code-$version
  if [[ $(uname) != Linux || -e $folder/complete ]]; then
    return
  fi
  say "Installing Claude Code $version for the tests, in $folder"
  if npm install --prefix "$folder" --ignore-scripts --no-audit --no-fund --loglevel=error \
    "@anthropic-ai/claude-code@$version"; then
    touch "$folder/complete"
  else
    say "Claude Code could not be installed"
  fi
}

# The real parser for tests/shell/test_powershell_oracle.py. Without it, that test is skipped.
install_powershell() {
  local folder=$cache/powershell
  if ! has_program pwsh && has_program micromamba && [[ ! -x $folder/bin/pwsh ]]; then
    say "Installing PowerShell for the tests, in $folder"
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge powershell ||
      say "PowerShell could not be installed"
  fi
  export PATH=$PATH:$folder/bin
}

install_packages build test
install_claude_code
install_powershell
build "$root/build-test" -DHARNESS_TESTS=ON -DHARNESS_WERROR="${HARNESS_WERROR:-OFF}" \
  -DPython3_EXECUTABLE="$(python_with jsonschema || python_with sys)"
ctest --test-dir "$root/build-test" --parallel "$jobs" --output-on-failure --no-tests=error "$@"
