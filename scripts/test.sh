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

# install_from_conda NAME PROGRAM PACKAGE
#
# Without micromamba, a test that needs the program is skipped.
install_from_conda() {
  local folder=$cache/$1
  if has_program micromamba && [[ ! -x $folder/bin/$2 ]]; then
    say "Installing $3 for the tests, in $folder"
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "$3" ||
      say "$3 could not be installed"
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
# Some clients need a newer Node than Debian's, and under an older one npm picks an old client.
install_from_conda node node nodejs=24
for client in ${HARNESS_CLIENTS:-copilot gemini opencode}; do
  PATH=$cache/node/bin:$PATH install_from_npm "ports/clients/$client" "$(package_of "$client")"
done
install_from_npm ports/clients/claude-code @anthropic-ai/claude-code
install_from_npm ports/clients/codex @openai/codex
install_from_npm policy/fig @withfig/autocomplete
has_program pwsh || install_from_conda powershell pwsh powershell
export PATH=$PATH:$cache/powershell/bin
install_from_conda otel-tui otel-tui otel-tui
build "$root/build-test" -DHARNESS_TESTS=ON -DHARNESS_WERROR="${HARNESS_WERROR:-OFF}" \
  -DPython3_EXECUTABLE="$(python_with jsonschema,yaml || python_with sys)"
ctest --test-dir "$root/build-test" --parallel "$jobs" --output-on-failure --no-tests=error "$@"
