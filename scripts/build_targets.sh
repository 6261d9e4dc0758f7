#!/usr/bin/env bash
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

usage() {
  cat <<'END'
Usage: scripts/build_targets.sh [--test] [TARGET...]

On Debian 12 for x86-64, builds linux-x64, linux-arm64, darwin-arm64, darwin-x64 and win32-x64, or
those named, and leaves an archive and an npm package of each in build-targets/packages/.

  --test  Also tests linux-arm64 under qemu, and win32-x64 under wine

The macOS targets need micromamba, to install zig. NPM_SCOPE names the packages' scope.
END
}

out=$root/build-targets
sources=$cache/sources-1
mingw=x86_64-w64-mingw32
zig=$cache/zig/bin/zig

# debian SED-SCRIPT APT-ARGUMENT...
#
# apt-get in the current folder, with the machine's sources so changed, and none of its state.
debian() {
  mkdir -p apt/{parts,lists/partial,cache}
  touch apt/status
  sed -n '1,/^$/p' /etc/apt/sources.list.d/debian.sources | sed "$1" >apt/parts/changed.sources
  shift
  local apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$PWD/apt/parts"
    -o Dir::Cache="$PWD/apt/cache" -o Dir::State::Lists="$PWD/apt/lists"
    -o Dir::State::status="$PWD/apt/status")
  "${apt[@]}" update
  "${apt[@]}" "$@"
}

# Debian's own, so that every target has the versions that the native one is tested with.
fetch_sources() {
  [[ ! -e $sources/done ]] || return 0
  rm -rf "$sources"
  mkdir -p "$sources"
  (cd "$sources" && debian 's/^Types:.*/Types: deb-src/' source re2 yaml-cpp cmark-gfm git)
  # Debian leaves out the tables that RE2 generates.
  PATH=/usr/bin:$PATH make -C "$sources"/re2-2*/ REBUILD_TABLES=1 \
    re2/{perl_groups,unicode_casefold,unicode_groups}.cc
  touch "$sources/done"
}

# write_toolchain TARGET FOLDER
write_toolchain() {
  local processor=aarch64 tool
  [[ $1 == *-arm64 ]] || processor=x86_64
  if [[ $1 == linux-* ]]; then
    printf 'set(CMAKE_%s)\n' 'SYSTEM_NAME Linux' "SYSTEM_PROCESSOR $processor" \
      "C_COMPILER $processor-linux-gnu-gcc" "CXX_COMPILER $processor-linux-gnu-g++" \
      "CROSSCOMPILING_EMULATOR qemu-$processor" >"$2/toolchain.cmake"
    return
  fi
  if [[ $1 == win32-* ]]; then
    printf 'set(CMAKE_%s)\n' 'SYSTEM_NAME Windows' 'SYSTEM_PROCESSOR x86_64' \
      "C_COMPILER $mingw-gcc-posix" "CXX_COMPILER $mingw-g++-posix" "RC_COMPILER $mingw-windres" \
      'C_FLAGS_INIT -DCMARK_GFM_STATIC_DEFINE' 'CXX_FLAGS_INIT -DCMARK_GFM_STATIC_DEFINE' \
      >"$2/toolchain.cmake"
    return
  fi
  if [[ ! -x $zig ]]; then
    has_program micromamba || fail "$1 needs micromamba, to install zig"
    micromamba create -y -q -p "$cache/zig" -c conda-forge zig=0.15.2
  fi
  for tool in cc c++ ar ranlib; do
    local options=
    [[ $tool != c* ]] || options="-target $processor-macos -g0 -fno-sanitize=undefined"
    printf '#!/bin/sh\nexec "%s" %s %s "$@"\n' "$zig" "$tool" "$options" >"$2/$tool"
    chmod +x "$2/$tool"
  done
  printf 'set(CMAKE_%s)\n' 'SYSTEM_NAME Darwin' "SYSTEM_PROCESSOR $processor" \
    "C_COMPILER \"$2/cc\"" "CXX_COMPILER \"$2/c++\"" "AR \"$2/ar\"" "RANLIB \"$2/ranlib\"" \
    'INSTALL_NAME_TOOL true' 'DISABLE_PRECOMPILE_HEADERS ON' >"$2/toolchain.cmake"
}

# build_library FOLDER SOURCE CMAKE_TARGET ARCHIVE [CMAKE_OPTION...]
build_library() {
  local folder=$1 source=$2 target=$3 archive=$4
  shift 4
  [[ ! -e $folder/$archive ]] || return 0
  cmake -S "$source" -B "$folder/$target" --log-level=ERROR -Wno-dev \
    --toolchain "$folder/toolchain.cmake" -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF "$@"
  cmake --build "$folder/$target" --parallel "$jobs" --target "$target"
  find "$folder/$target" -name "$archive" -exec cp {} "$folder" \;
}

# build_libraries TARGET FOLDER
build_libraries() {
  fetch_sources
  mkdir -p "$2/include"
  write_toolchain "$1" "$2"
  # Never /usr/include itself, which has this machine's C library.
  ln -sf /usr/include/{re2,yaml-cpp,fmt,nlohmann,CLI,toml++,utf8cpp,catch2,xxhash.h} \
    /usr/include/cmark-gfm* "$2/include"
  # RapidJSON 1.1 has an unused operator that newer compilers refuse.
  cp -Rp /usr/include/rapidjson "$2/include"
  sed -i '/GenericStringRef& operator=.* { s = rhs.s;/d' "$2/include/rapidjson/document.h"
  build_library "$2" "$sources"/re2-2*/ re2 libre2.a -DRE2_BUILD_TESTING=OFF
  build_library "$2" "$sources"/yaml-cpp-0*/ yaml-cpp libyaml-cpp.a -DYAML_CPP_BUILD_TESTS=OFF
  build_library "$2" "$sources"/cmark-gfm-0*/ libcmark-gfm_static libcmark-gfm.a \
    -DCMARK_SHARED=OFF -DCMARK_TESTS=OFF
}

# cross_build TARGET
cross_build() {
  local libraries=$sources/$1
  build_libraries "$1" "$libraries"
  configure "$out/$1" --toolchain "$libraries/toolchain.cmake" -DHARNESS_TESTS="$test" \
    -DHARNESS_LIBRARIES="$libraries" -DHARNESS_NATIVE_BUILD="$native" -DCMAKE_EXE_LINKER_FLAGS=-s
  cmake --build "$out/$1" --parallel "$jobs" --target harness
}

# build_unit_tests TARGET COMPILER ARCHIVER
build_unit_tests() {
  local libraries=$sources/$1
  if [[ ! -e $libraries/libcatch2-main.a ]]; then
    "$2" -DCATCH_CONFIG_MAIN -x c++ -c - -isystem "$libraries/include" -o "$libraries/main.o" \
      <<<'#include <catch2/catch.hpp>'
    "$3" rcs "$libraries/libcatch2-main.a" "$libraries/main.o"
  fi
  cmake --build "$out/$1" --parallel "$jobs" --target harness_tests
}

# Git for Windows is in no package that we can reach, but Debian's source builds as one.
build_windows_git() (
  cd "$sources"/git-2*/
  [[ ! -e git.exe ]] || return 0
  printf '%s\n' "CC = $mingw-gcc-posix" "AR = $mingw-ar" "RC = $mingw-windres -O coff" \
    'CFLAGS = -O0 -w' 'LDFLAGS = -static' \
    {USE_LIBPCRE,USE_NED_ALLOCATOR,NEEDS_LIBICONV,HAVE_LIBCHARSET_H}' =' \
    NO_{ICONV,GETTEXT,OPENSSL,CURL,EXPAT}' = 1' >config.mak
  sed -i 's/NTSecAPI.h/ntsecapi.h/' wrapper.c
  sed -i 's/Psapi.h/psapi.h/; s/tlHelp32.h/tlhelp32.h/' compat/win32/trace2_win32_process_info.c
  sed -i 's/ifdef DETECT_MSYS_TTY/if 0/' compat/winansi.c # or it crashes on a Unix pipe
  make -s -j "$jobs" uname_S=MINGW MSYSTEM=MINGW64 git.exe
)

# Debian 13's wine, to lay over Debian 12's, which cannot start Claude Code.
fetch_wine_and_client() {
  local version
  version=$(cat "$root/tests/ports/clients/claude-code.version")
  [[ -d $cache/claude-win32-$version ]] ||
    npm install --prefix "$cache/claude-win32-$version" --os=win32 --cpu=x64 --ignore-scripts \
      --force "@anthropic-ai/claude-code-win32-x64@$version"
  [[ ! -d $sources/wine/usr ]] || return 0
  mkdir -p "$sources/wine"
  (cd "$sources/wine" && debian 's/^Suites:.*/Suites: trixie/' download wine wine64 libwine libc6 \
    libunwind8 && for package in ./*.deb; do dpkg -x "$package" .; done)
}

test_under_wine() {
  install_packages wine
  build_unit_tests win32-x64 "$mingw-g++-posix" "$mingw-ar"
  cmake --build "$out/win32-x64" --target harness_crash
  build_windows_git
  fetch_wine_and_client
  # shellcheck disable=SC2016 # the inner shell expands these
  HARNESS_BIN=$native/harness HARNESS_WINDOWS_BUILD=$out/win32-x64 HARNESS_WINDOWS_TOOLS=$sources \
    unshare --map-root-user --net --pid --mount --fork --kill-child --mount-proc sh -ec '
      mount -t overlay overlay -o "ro,lowerdir=$1/wine/usr:/usr" /usr
      cd "$2" && python3 -B -m support.run platforms/under_wine.py' sh "$sources" "$root/tests"
}

test_under_qemu() {
  local folder=$out/linux-arm64 home
  build_unit_tests linux-arm64 aarch64-linux-gnu-{g++,ar}
  ctest --test-dir "$folder" -R '^unit$' --output-on-failure --no-tests=error
  home=$(mktemp -d)
  local run=(env -i -C "$home" HOME="$home" PATH=/usr/bin:/bin qemu-aarch64 "$folder/harness")
  "${run[@]}" policy test
  "${run[@]}" eval "$root"/evals/*.jsonl
  rm -rf "$home"
}

test=OFF
targets=()
for argument in "$@"; do
  case $argument in
    --test) test=ON ;;
    linux-x64 | linux-arm64 | darwin-arm64 | darwin-x64 | win32-x64) targets+=("$argument") ;;
    -h | --help) usage && exit ;;
    *) usage >&2 && exit 2 ;;
  esac
done
[[ ${#targets[@]} -gt 0 ]] || targets=(linux-x64 linux-arm64 darwin-arm64 darwin-x64 win32-x64)

install_packages build cross
# One that is up to date may be given, such as the tests' own.
native=${HARNESS_NATIVE_BUILD:-$out/linux-x64}
[[ -n ${HARNESS_NATIVE_BUILD:-} ]] || build "$native"
binaries=()
for target in "${targets[@]}"; do
  if [[ $target == linux-x64 ]]; then
    binaries+=("$target")
    continue
  fi
  cross_build "$target"
  program=harness
  [[ $target != win32-* ]] || program=harness.exe
  binaries+=("$target=$out/$target/$program")
  case $test-$target in
    ON-linux-arm64) test_under_qemu ;;
    ON-win32-x64) test_under_wine ;;
  esac
done
python3 "$root/scripts/pack.py" --native "$native" --out "$out/packages" "${binaries[@]}"
