name: CI
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      image: debian:12  # the linters' findings depend on their versions
      options: --init --privileged  # tests/rig makes namespaces
    env:
      CCACHE_DIR: /cache/ccache
    steps:
      # Without git, the next step gives an archive and no repository.
      - run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2  # scripts/test.sh gets PowerShell with it
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: /cache/ccache
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - run: .ci/run
