# `harness-check` must be on the PATH; scripts/install.sh puts it there.
- id: harness-check
  name: harness-check
  description: Lint the hooks, seats, rules, policy and task board of a coding agent's harness.
  entry: harness-check
  language: system
  pass_filenames: false
  always_run: true  # a link dies when any file is renamed or deleted
