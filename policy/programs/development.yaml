# Build tools, test runners, linters and servers: a file that they are given is used, not shown.

make, gmake:
  flags: {dry_run: [-n, -q, --dry-run, --just-print, --question], other: [-B, -k, -s, --silent]}
  options:
    chdir: [-C, --directory]
    task_file: [-f, --file, --makefile]
    other: [-I, -o, -W]
  effects: [{follows: all, or: here, language: make}]

just:
  options_first: true
  flags: {dry_run: [-n, -l, --dry-run, --list, --summary, --dump, --evaluate, --fmt]}
  options: {chdir: [-d, --working-directory], task_file: [-f, --justfile], dry_run: [-s, --show]}
  effects: [{follows: all, or: here, language: just}]

? ninja, meson, ctest, bazel, task, gradle, gradlew, mvn, mvnw, sbt,
  swift, xcodebuild, mix, tsc, vite, webpack, rollup, next, nuxt, turbo, nx, lerna
: {}

dotnet:
  subcommands:
    user-secrets:
      effects: [{outputs: secret, args: list}]

cmake:
  flags: {tool: [-E]}
  last: [tool]
  effects:
    - {runs: all, if: tool, args: [rm, cat, env, touch]}
    - {deletes: all-but-first, if: tool, args: [remove, remove_directory], recursive: true}
    - {reads: all-but-last, if: tool, args: ["copy*", rename]}

# What follows `run` goes to a program that we know nothing about.
cargo, go:
  subcommands:
    run:
      operands: {reads: all}

pytest, py.test:
  options: {other: [-c, -k, -m, -n, -o, -p, -W, --cov, --maxfail, --rootdir, --tb]}
  effects:
    - {follows: first, extract: {regex: '^[^:]+'}, language: python}
    - {follows: [], files: [conftest.py], language: python}
    - {follows: [], files: [tests/conftest.py], language: python}

jest, vitest, mocha:
  effects: [{follows: last, language: javascript}]

tox, nox, playwright, cypress, rspec, phpunit: {}

? eslint, stylelint, markdownlint, markdownlint-cli, mypy, pyright, pylint, flake8, golangci-lint,
  staticcheck, hadolint, actionlint, yamllint, dotenv-linter, pre-commit, lint-staged
: {}

? uvicorn, gunicorn, hypercorn, daphne, flask, nginx, caddy, pm2, systemctl, journalctl
: {}

launchctl:
  subcommands:
    asuser, bsexec:
      options_first: true
      operands: {runs: all-but-first}
    getenv:
      outputs: variables

foreman, honcho:
  options: {file: [-e, --env], other: [-f, -d, --procfile]}
  subcommands:
    run:
      options_first: true
      operands: {loads: file, runs: all}

ansible, ansible-playbook:
  options: {key: [--private-key, --key-file, --vault-password-file, --vault-id]}
  operands: {loads: key}
