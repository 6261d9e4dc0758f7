# For a tag `vX.Y.Z`, builds and tests the packages, and attaches them to a draft release.
name: Release
on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {runner: ubuntu-24.04, container: "debian:12"}
          - {runner: ubuntu-24.04-arm, container: "debian:12"}
          - {runner: macos-15, container: ""}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test.sh -R '^(unit|app/(hook|install|packages))$'
      - name: Check that the tag is the binary's version
        run: test "$(build-test/harness --version)" = "harness ${GITHUB_REF_NAME#v}"
      - run: cpack --config build-test/CPackConfig.cmake -B build-packages
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: build-packages/harness*
          if-no-files-found: error

  release:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: packages
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes packages/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
