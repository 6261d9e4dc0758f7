#!/usr/bin/env bash
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

inputs=$root/tests/fuzz/inputs
folder=$root/build-fuzz

if [[ ${1:-} == -h || ${1:-} == --help ]]; then
  echo 'usage: scripts/fuzz.sh [SECONDS [TARGET...]]

Builds with clang -O1, ASan and UBSan in build-fuzz/, and fuzzes each target for SECONDS (120).
The targets are the folders of tests/fuzz/inputs. A crash, an exception, a leak, 10 s or 1 GiB
on one input is a fault, and that input is saved in build-fuzz/faults/.'
  exit
fi

seconds=${1:-120}
[[ $seconds =~ ^[1-9][0-9]*$ ]] || fail "SECONDS must be a number above 0, not '$seconds'"
targets=("${@:2}")
if [[ ${#targets[@]} -eq 0 ]]; then
  targets=("$inputs"/*)
  targets=("${targets[@]##*/}")
fi
for target in "${targets[@]}"; do
  [[ -d $inputs/$target ]] || fail "there is no target '$target'; see tests/fuzz/inputs"
done

build_sanitized "$folder" -O1 harness_fuzz
mkdir -p "$folder/faults"
# In memory where possible, as some targets write files for each input.
scratch=$(mktemp -d /dev/shm/harness-fuzz.XXXXXX 2>/dev/null || mktemp -d)
trap 'rm -rf "$scratch"' EXIT

faulty=()
for target in "${targets[@]}"; do
  say "Fuzzing $target for $seconds s"
  corpus=$folder/corpus/$target
  mkdir -p "$corpus"
  PYTHONPATH=$root/tests python3 -B "$root/tests/fuzz/seeds.py" "$target" "$scratch/$target"
  HOME=$scratch TMPDIR=$scratch "$folder/harness_fuzz" --target="$target" \
    -max_total_time="$seconds" -max_len=4096 -timeout=10 -rss_limit_mb=1024 \
    -verbosity=0 -print_funcs=0 -print_final_stats=1 -artifact_prefix="$folder/faults/$target-" \
    "$corpus" "$scratch/$target" "$inputs/$target" || faulty+=("$target")
done
[[ ${#faulty[@]} -eq 0 ]] || fail "faults in: ${faulty[*]}; their inputs are in $folder/faults"
