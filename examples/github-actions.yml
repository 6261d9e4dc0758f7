# Copy to .github/workflows/harness-check.yml, and name your copy of harness and its commit below.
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
      - uses: OWNER/harness@COMMIT
        with:
          sarif: harness.sarif

      # This step is for code scanning, and can be left out.
      - if: ${{ !cancelled() }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: harness.sarif
