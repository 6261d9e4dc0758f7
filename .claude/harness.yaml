# For `harness-check --figures`, which CI runs. No hook is registered in this repository.
version: 1
figures:
  rules:
    command: harness policy test | sed 's/.* of //'
    quoted: "{} built-in rules"
  cases:
    command: cat evals/*.jsonl | grep -c .
    quoted: "{} labelled cases"
