# For a tag `vX.Y.Z`, builds every target, tries each on its own system, and attaches the packages to
# a draft release. It publishes nothing to npm.
name: Release
on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    container:
      image: debian:12
      options: --init --privileged  # the tests under wine make namespaces
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: scripts/build_targets.sh --test
        env:
          NPM_SCOPE: ${{ vars.NPM_SCOPE }}
      - name: Check that the tag is the binary's version
        run: test "$(build-targets/linux-x64/harness --version)" = "harness ${GITHUB_REF_NAME#v}"
      - run: cpack --config build-targets/linux-x64/CPackConfig.cmake -G DEB -B build-targets/packages
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build-targets/packages/*.*
          if-no-files-found: error

  try:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - {runner: ubuntu-24.04, target: linux-x64}
          - {runner: ubuntu-24.04-arm, target: linux-arm64}
          - {runner: macos-15, target: darwin-arm64}
          - {runner: macos-15-intel, target: darwin-x64}
          - {runner: windows-2025, target: win32-x64}
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: packages
      - name: Install from the npm packages, and guard a project
        env:
          TARGET: ${{ matrix.target }}
        run: |
          version=${GITHUB_REF_NAME#v}
          git init -q "$RUNNER_TEMP/shop" && cp -r evals packages "$RUNNER_TEMP/shop"
          cd "$RUNNER_TEMP/shop"
          npx --yes --offline --package ./packages/*-harness-"$version".tgz \
            --package ./packages/*-harness-"$TARGET-$version".tgz harness-setup install
          export PATH=$HOME/.local/bin:$PATH
          harness doctor
          harness policy test
          harness port --self-test
          rm .claude/harness.yaml
          harness eval evals/*.jsonl

  release:
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: packages
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes packages/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
