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

# install_from_npm PATH PACKAGE
#
# In the version that tests/PATH.version names. Without it, its test is skipped. The rig for the
# real clients needs Linux.
install_from_npm() {
  local version folder
  version=$(cat "$root/tests/$1.version")
  folder=$cache/${1##*/}-$version
  if [[ $(uname) != Linux || -e $folder/complete ]]; then
    return
  fi
  say "Installing $2 $version for the tests, in $folder"
  if npm install --prefix "$folder" --ignore-scripts --no-audit --no-fund --loglevel=error \
    "$2@$version"; then
    touch "$folder/complete"
  else
    say "$2 could not be installed"
  fi
}

# The real parser for tests/shell/powershell/test_oracle.py. Without it, that test is skipped.
install_powershell() {
  local folder=$cache/powershell
  if ! has_program pwsh && has_program micromamba && [[ ! -x $folder/bin/pwsh ]]; then
    say "Installing PowerShell for the tests, in $folder"
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge powershell ||
      say "PowerShell could not be installed"
  fi
  export PATH=$PATH:$folder/bin
}

# Some clients need a newer Node than Debian's, and under an older one npm picks an old client.
install_node() {
  local folder=$cache/node
  if has_program micromamba && [[ ! -x $folder/bin/node ]]; then
    say "Installing Node for the clients, in $folder"
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge nodejs=24 ||
      say "Node could not be installed"
  fi
}

package_of() {
  case $1 in
    copilot) echo @github/copilot ;;
    gemini) echo @google/gemini-cli ;;
    opencode) echo opencode-ai ;;
    qwen) echo @qwen-code/qwen-code ;;
    pi) echo @earendil-works/pi-coding-agent ;;
    kimi) echo @moonshot-ai/kimi-code ;;
    cline) echo cline ;;
    droid) echo @factory/cli-linux-x64 ;;
    *) fail "HARNESS_CLIENTS names $1, which is no client" ;;
  esac
}

install_packages build test
install_node
for client in ${HARNESS_CLIENTS:-copilot gemini opencode}; do
  PATH=$cache/node/bin:$PATH install_from_npm "ports/clients/$client" "$(package_of "$client")"
done
install_from_npm ports/clients/claude-code @anthropic-ai/claude-code
install_from_npm ports/clients/codex @openai/codex
install_from_npm policy/fig @withfig/autocomplete
install_powershell
build "$root/build-test" -DHARNESS_TESTS=ON -DHARNESS_WERROR="${HARNESS_WERROR:-OFF}" \
  -DPython3_EXECUTABLE="$(python_with jsonschema,yaml || python_with sys)"
ctest --test-dir "$root/build-test" --parallel "$jobs" --output-on-failure --no-tests=error "$@"
