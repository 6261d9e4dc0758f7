name: harness-check
description: Finds hooks, permissions, subagents, skills and plugins that a coding agent will not load.

inputs:
  target:
    description: The folder to check
    default: .
  baseline:
    description: A baseline other than .claude/check-baseline.json
    default: ""
  sarif:
    description: A file to write the findings to, for code scanning
    default: ""

runs:
  using: composite
  steps:
    # `hashFiles` sees only the workspace, and a branch's name is no key.
    - id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        sum=$(find . -type f -not -path './.git/*' -print0 | sort -z | xargs -0 shasum | shasum)
        echo "sum=${sum%% *}" >> "$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/harness
        key: harness-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.sum }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/install.sh" --prefix "$RUNNER_TEMP/harness"'
    # Saved now, so that a run that finds an error keeps its build too.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/harness
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - shell: bash
      env:
        TARGET: ${{ inputs.target }}
        BASELINE: ${{ inputs.baseline }}
        SARIF: ${{ inputs.sarif }}
      run: |
        check=("$RUNNER_TEMP/harness/bin/harness-check" --target "$TARGET")
        [ -z "$BASELINE" ] || check+=(--baseline "$BASELINE")
        [ -z "$SARIF" ] || "${check[@]}" --format sarif > "$SARIF" || [ $? = 1 ]
        "${check[@]}" --format github
