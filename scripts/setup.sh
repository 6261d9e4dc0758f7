# shellcheck shell=bash
# What install.sh, test.sh, fuzz.sh and .ci/run share: installing packages, and building.
# It keeps to bash 3.2, which macOS ships.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/harness-dev
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# `-` stands for a package that Homebrew does not have or does not need.
#  for   how to tell that it is there      apt                 Homebrew
packages='
  build  has_program:cmake                 cmake               cmake
  build  has_program:c++                   g++                 -
  build  has_program:make                  make                -
  build  has_program:pkg-config            pkg-config          pkgconf
  build  has_program:git                   git                 git
  build  has_library:re2                   libre2-dev          re2
  build  has_library:yaml-cpp              libyaml-cpp-dev     yaml-cpp
  build  has_header:nlohmann/json.hpp      nlohmann-json3-dev  nlohmann-json
  build  has_header:CLI/CLI.hpp            libcli11-dev        cli11
  build  has_library:fmt                   libfmt-dev          fmt
  build  has_header:xxhash.h               libxxhash-dev       xxhash
  build  has_header:toml++/toml.h          libtomlplusplus-dev tomlplusplus
  build  has_header:utf8cpp/utf8.h         libutfcpp-dev       utf8cpp
  build  has_header:rapidjson/document.h   rapidjson-dev       rapidjson
  build  has_header:cmark-gfm.h            libcmark-gfm-dev    cmark-gfm
  build  has_header:cmark-gfm-core-extensions.h libcmark-gfm-extensions-dev -
  test   has_library:catch2                catch2              catch2
  test   has_program:shfmt                 shfmt               shfmt
  test   has_program:python3               python3             python
  test   python_with:jsonschema            python3-jsonschema  -
  test   python_with:jsonschema,yaml       python3-yaml        -
  test   has_program:node                  nodejs              -
  test   has_program:npm                   npm                 -
  test   has_program:chromedriver          chromium-driver     -
  test   has_program:curl                  curl                -
  test   has_program:zsh                   zsh                 -
  test   has_program:fish                  fish                fish
  test   has_program:man                   man-db              -
  test   has_program:rclone                rclone              -
  test   has_program:fusermount            fuse3               -
  cross  has_program:aarch64-linux-gnu-g++ g++-aarch64-linux-gnu -
  cross  has_program:qemu-aarch64          qemu-user           -
  cross  has_program:dpkg-source           dpkg-dev            -
  cross  has_program:npm                   npm                 -
  cross  has_library:catch2                catch2              -
  cross  python_with:six                   python3-six         -
  cross  has_file:/usr/share/unicode/UnicodeData.txt unicode-data -
  cross  has_program:x86_64-w64-mingw32-g++-posix g++-mingw-w64-x86-64-posix -
  wine   has_file:/usr/x86_64-w64-mingw32/include/zlib.h libz-mingw-w64-dev -
  wine   has_program:wine                  wine                -
  wine   has_file:/usr/lib/wine/wine64     wine64              -
  fuzz   has_program:clang++               clang               llvm
  fuzz   has_clang_runtime:fuzzer          libclang-rt-dev     -
  fuzz   has_program:llvm-symbolizer       llvm                -
  fuzz   has_library:catch2                catch2              catch2
  fuzz   has_program:python3               python3             python
  ci     has_program:x86_64-w64-mingw32-g++-posix g++-mingw-w64-x86-64-posix -
  ci     has_program:ccache                ccache              ccache
  ci     has_program:valgrind              valgrind            -
  ci     has_program:clang-format          clang-format        clang-format
  ci     has_program:clang-tidy            clang-tidy          llvm
  ci     has_program:shellcheck            shellcheck          shellcheck
  ci     has_program:flake8                flake8              flake8
  ci     has_program:mypy                  mypy                mypy
'

say() { printf '==> %s\n' "$*" >&2; }

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

has_program() { command -v "$1" >/dev/null; }

has_file() { [[ -e $1 ]]; }

has_library() { pkg-config --exists "$1" 2>/dev/null; }

has_header() {
  printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" |
    c++ -std=c++17 -E -x c++ -I "${HOMEBREW_PREFIX:-/opt/homebrew}/include" - >/dev/null 2>&1
}

has_clang_runtime() {
  has_program clang++ &&
    compgen -G "$(clang++ -print-resource-dir)/lib/*/libclang_rt.$1*" >/dev/null
}

# Prints a Python that has the module. The one on PATH may be a version manager's, which does not
# see the system's packages.
python_with() {
  local python
  for python in python3 /usr/bin/python3; do
    if "$python" -c "import sys, $1; print(sys.executable)" 2>/dev/null; then
      return 0
    fi
  done
  return 1
}

# missing_packages apt|brew PURPOSE...
missing_packages() {
  local manager=$1 purpose check apt brew
  shift
  while read -r purpose check apt brew; do
    if [[ -n $purpose && " $* " == *" $purpose "* ]] &&
      ! "${check%%:*}" "${check#*:}" >/dev/null </dev/null; then
      if [[ $manager == apt ]]; then
        printf '%s ' "$apt"
      elif [[ $brew != - ]]; then
        printf '%s ' "$brew"
      fi
    fi
  done <<<"$packages"
}

# install_packages PURPOSE...
install_packages() {
  local manager=apt missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  if ! has_program apt-get && has_program brew; then
    manager=brew
  fi
  read -ra missing <<<"$(missing_packages "$manager" "$@")"
  if [[ ${#missing[@]} -eq 0 ]]; then
    return
  fi
  if [[ $manager == brew ]]; then
    say "Installing with Homebrew: ${missing[*]}"
    brew install "${missing[@]}"
    return
  fi
  has_program apt-get ||
    fail "install these (the names are Debian's), then run this again: ${missing[*]}"
  if [[ $EUID -ne 0 ]]; then
    has_program sudo || fail "run this as root, then try again: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  say "Installing with apt: ${missing[*]}"
  "${apt[@]}" update || say "Some package lists could not be updated; trying with those we have"
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# configure FOLDER [CMAKE_OPTION...]
#
# CMake's cache is never reused. Objects are, unless the checkout has moved or a tool has changed.
configure() {
  local folder=$1 generator='Unix Makefiles' launcher='' origin
  shift
  if has_program ninja; then
    generator=Ninja
  fi
  if has_program ccache; then
    launcher=ccache
    export CCACHE_BASEDIR=$root CCACHE_SLOPPINESS=pch_defines,time_macros
  fi
  origin="$root $generator $(cmake --version) $("${CXX:-c++}" --version 2>&1 || true)"
  if [[ $(cat "$folder/origin" 2>/dev/null) != "$origin" ]]; then
    rm -rf "$folder"
  fi
  mkdir -p "$folder" "$cache"
  rm -f "$folder/CMakeCache.txt"
  printf '%s\n' "$origin" >"$folder/origin"
  say "Building in $folder"
  cmake -S "$root" -B "$folder" -G "$generator" --log-level=WARNING \
    -DCMAKE_CXX_COMPILER_LAUNCHER="$launcher" "$@"
}

# build FOLDER [CMAKE_OPTION...]
build() {
  configure "$@"
  cmake --build "$1" --parallel "$jobs"
}

# build_sanitized FOLDER LEVEL TARGET...
#
# -O0 builds sooner, which suits the unit tests. -O1 runs faster, which suits the fuzzer.
build_sanitized() {
  install_packages build fuzz
  # Apple's clang has no libFuzzer, and Homebrew does not put its own on PATH.
  if has_program brew; then
    PATH=$(brew --prefix llvm)/bin:$PATH
  fi
  # ccache does not know that the compiler reads this file.
  local -x CCACHE_EXTRAFILES=$root/cmake/uninstrumented.txt
  CXX=clang++ configure "$1" -DHARNESS_TESTS=ON -DHARNESS_SANITIZE=ON \
    -DHARNESS_FUZZ=ON -DHARNESS_WERROR="${HARNESS_WERROR:-OFF}" \
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG="-g1 $2"
  cmake --build "$1" --parallel "$jobs" --target "${@:3}"
}
