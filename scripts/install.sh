#!/usr/bin/env bash
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

usage='usage: scripts/install.sh [--prefix FOLDER]

Installs missing packages, builds harness, and installs it under FOLDER (default: ~/.local).'

prefix=$HOME/.local
while [[ $# -gt 0 ]]; do
  case $1 in
    --prefix=?*) prefix=${1#*=} ;;
    --prefix)
      prefix=${2:?--prefix needs a folder}
      shift
      ;;
    -h | --help)
      echo "$usage"
      exit
      ;;
    *)
      echo "$usage" >&2
      exit 2
      ;;
  esac
  shift
done
prefix=${prefix/#\~\//$HOME/}
[[ $prefix == /* ]] || prefix=$PWD/$prefix

# Runs a program in the scratch project, with none of the user's settings.
in_scratch() {
  (cd "$scratch/shop" && env -i PATH="$prefix/bin:$PATH" HOME="$scratch" "$@")
}

make_scratch_project() {
  mkdir "$scratch/shop"
  echo .env >"$scratch/shop/.gitignore"
  echo 'API_KEY=made-up-value' >"$scratch/shop/.env"
  echo 'print("shop")' >"$scratch/shop/app.py"
  in_scratch git init -q
  in_scratch git symbolic-ref HEAD refs/heads/main
  in_scratch harness install >/dev/null
  in_scratch git add -A
  in_scratch git -c user.name=Dev -c user.email=dev@example.invalid commit -qm 'chore: start'
  echo 'print("an hour of work")' >>"$scratch/shop/app.py"
}

# show allowed|blocked COMMAND. The command is only text for the hook; it never runs.
show() {
  local cwd=${scratch//\\/\\\\} verdict=allowed said
  said=$(printf '{"cwd": "%s/shop", "tool_name": "Bash", "tool_input": {"command": "%s"}}' \
    "${cwd//\"/\\\"}" "$2" | in_scratch harness hook 2>&1) || verdict=blocked
  printf '\n  %s  %s\n' "$verdict" "$2"
  [[ -z $said ]] || printf '           %s\n' "${said//$'\n'/$'\n'           }"
  [[ $verdict == "$1" ]] || fail "this call should have been $1"
}

install_packages build
build "$root/build-install"
# A session may be running, so the binary is replaced in one step. CMake then finds it up to date.
mkdir -p "$prefix/bin"
cp -p "$root/build-install/harness" "$prefix/bin/.harness-new"
mv -f "$prefix/bin/.harness-new" "$prefix/bin/harness"
cmake --install "$root/build-install" --prefix "$prefix" >/dev/null

say "Live verdicts, in a scratch repository on main with uncommitted work"
scratch=$(mktemp -d "$cache/scratch-XXXXXX")
trap 'rm -rf "$scratch"' EXIT
make_scratch_project
show allowed 'git status && npm test'
show blocked 'cat .env'
show blocked "git commit -am 'feat: add tax'"
show blocked 'git reset --hard'

echo
say "Installed $prefix/bin/harness. To guard a repository, run there: harness install"
if [[ :$PATH: != *":$prefix/bin:"* ]]; then
  say "First put it on your PATH: export PATH=\"$prefix/bin:\$PATH\""
fi
