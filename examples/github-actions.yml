# Copy to .github/workflows/harness-check.yml. Set two repository variables: HARNESS_REPOSITORY, the
# OWNER/NAME of your copy of harness, and HARNESS_REF, the commit to build.
name: harness-check
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  security-events: write  # for the last step only

jobs:
  lint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.local/bin/harness*
          key: harness-ubuntu-24.04-${{ vars.HARNESS_REF }}
      - if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.HARNESS_REPOSITORY }}
          ref: ${{ vars.HARNESS_REF }}
          path: .harness-source
      - if: steps.cache.outputs.cache-hit != 'true'
        run: .harness-source/scripts/install.sh
      - name: Annotate the change, and fail on errors
        run: ~/.local/bin/harness-check --format github

      # These two steps are for code scanning, and can be left out.
      - if: ${{ !cancelled() }}
        run: ~/.local/bin/harness-check --format sarif > harness.sarif || test $? = 1
      - if: ${{ !cancelled() }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: harness.sarif
