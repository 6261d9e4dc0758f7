# Options that mean the same to every program, whether or not it has a grammar.
"*":
  flags:
    help: [--help]
  options:
    loads_env: [--env-file, --envfile, --env-file-if-exists, --env_file, --dotenv, --env-path,
                --dotenv-path, --dotenv-file, --dart-define-from-file]

harness:
  aliases: [harness-setup]
  subcommands:
    env:
      subcommands:
        run:
          effects: [{runs: after-dashes}]
    learn:
      options: {from: [--from]}
    verify:
      options: {task: [--task]}
      subcommands:
        run:
          effects: [{runs: after-dashes}, {follows: first, unless: after-dashes, language: gate}]
harness-check, harness-view: {}
