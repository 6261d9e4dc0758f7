version: 1
packs: [guard-main-commit, check-commit-msg, guard-no-verify, guard-agent-spawn, guard-board,
        protect-adr, reminders]
strict: false
log_allowed: false
locked: [protect-secrets]
dispatch_budget: 30
learn: {draft_at_stop: false}
lists:
  protected_branches: {add: ["release/*"], remove: [master]}
  generated: ["src/gen/**"]
overrides:
  check-commit-msg: allow  # parked by `harness toggle`
  git.force-push: ask
  git.drop-stash: {verdict: deny}
gates:
  full-suite: {command: "true"}
  design-review: {seats: [architect], kind: review}
checks:
  routing: off
figures:
  tests: {command: echo 26, quoted: ["{} tests"], in: [README.md]}
programs:
  zap:
    flags: {recursive: [-r, --recursive], dry_run: [-n]}
    options: {log: [-l, --log]}
    operands: {deletes: all}
    effects: [{writes: log}]
rules:
  - id: no-prod-deploy
    when: {run: fly deploy, args: {regex: prod}}
    verdict: deny
    reason: Production is deployed by CI.
    instead: Open a pull request.
    examples:
      deny: ["cd api && env A=1 fly deploy -a shop-prod"]
      allow: ["fly deploy -a shop-staging"]
  - id: generated-code
    when: {any: [{writes: {list: generated}}, {deletes: {list: generated}}], fact: exists}
    unless: {path: {glob: "*.md", ignore_case: true}}
    verdict: ask
    reason: "{path} is generated."
    examples:
      given: {files: [src/gen/api.ts, src/gen/README.md]}
      ask: [{tool: Edit, input: {file_path: src/gen/api.ts}}, zap src/gen/api.ts]
      allow: [touch src/gen/new.ts, zap src/gen/README.md]
  - id: port-in-use
    on: failure
    repeat: true
    when: {run: npm, output: {regex: EADDRINUSE}}
    verdict: advise
    reason: The dev server is running already.
    examples:
      advise: [{command: npm run dev, output: "listen EADDRINUSE"}]
