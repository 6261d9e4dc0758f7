pack: protect-harness
description: An agent does not loosen the guards, or touch their records, without a person.
default: true

lists:
  # The settings files that ports/hosts/ names are added to it.
  guard_files:
    - "**/.claude{,/harness.yaml,/verify-map.json,/hooks/spawn-allowlist}"
    - "**/{claude-code,ClaudeCode}/managed-{settings,mcp}*{,/*}"
    - "/{etc,private/etc,Library/Application Support}/harness{,/**}"
    - "/etc/codex/{requirements,managed_config,config}.toml"
    - "{~/.local,~,/usr,/usr/local,/opt/homebrew}/bin/harness"

  # They decide which code runs with the agent's rights.
  agent_extensions:
    - "{.mcp.json,**/{.cursor,.vscode,.gemini}/mcp.json,~/.claude.json,claude_desktop_config.json}"
    - "~/.{claude,codex}/plugins/**"
    - "**/{.factory,.kimi-code,.pi,.pi/agent}/mcp.json"
    - "{~/.copilot/mcp-config.json,cline_mcp_settings.json,opencode.json,opencode.jsonc}"
  git_hook_files:
    - "**/{.git/hooks,.husky,.githooks}/**"
    - "{.pre-commit-config.yaml,lefthook.yml,lefthook.yaml,.lefthook.yml}"

rules:
  - id: harness.change-extensions
    when:
      any:
        - any: [{writes: &extensions {list: agent_extensions}}, {deletes: *extensions}]
          not: [{fact: in-temp}, {fact: contained}]
        - run:
            - "{claude,codex} mcp {add,add-json,add-from-claude-desktop,remove}"
            - "{claude,codex} plugin{,s} {install,add,uninstall,remove,disable,marketplace {add,remove}}"
    verdict: ask
    reason: "`{command}` would change the agent's own servers or plugins."
    examples:
      ask: ["echo '{}' > .mcp.json", claude mcp add db -- npx db-server,
            claude plugin disable harness]
      allow: [cat .mcp.json, claude plugin list]

  - id: harness.change-git-hooks
    when:
      any:
        - deletes: &hooks {list: git_hook_files, except: ["*.sample", "**/.husky/_/**"]}
        - {writes: {list: git_hook_files, except: ["*.sample", "*.{yml,yaml}"]},
           not: {fact: appends}}
        - {chmods: *hooks, args: ["*-x", "[0246][0246][0246]"]}
      fact: exists
    unless: [{fact: in-temp}, {fact: contained}, {fact: created}]
    verdict: ask
    reason: "`{command}` would remove or change {path}, which checks each commit or push."
    instead: Let the hook run, and mend what it reports.
    examples:
      given: {files: [.husky/pre-commit, .git/hooks/pre-push, .pre-commit-config.yaml]}
      ask: [rm .husky/pre-commit, "echo 'exit 0' > .git/hooks/pre-push", chmod -x .husky/pre-commit,
            mv .pre-commit-config.yaml off.yaml]
      allow: [echo 'npm test' > .husky/pre-push, chmod +x .husky/pre-commit,
              echo 'npm run lint' >> .husky/pre-commit]

  - id: harness.change-config
    when:
      any:
        - any: [{writes: &guard-files {list: guard_files, ignore_case: true}},
                {deletes: *guard-files}, {discards: *guard-files}]
          not:
            - fact: in-temp
            # A copy that goes with a worktree is not the one in force.
            - {fact: contained, not: [{fact: own-file}, {path: "~/.*/**"}]}
        - {any: [{writes: true}, {deletes: true}, {discards: true}], fact: own-file}
        # The off switches of VS Code's agent, in a file that is otherwise for everyday use.
        - writes: "**/{.vscode,Code/User}/settings.json"
          content: {regex: 'chat\.(?:useHooks|useClaudeHooks|hookFilesLocations)'}
    verdict: ask
    reason: "`{command}` would change {path}, on which the guards depend."
    examples:
      given: {files: [.claude/harness.yaml, .claude/settings.json, .claude/agents/dev.md]}
      ask:
        - {tool: Edit, input: {file_path: .claude/harness.yaml, old_string: a, new_string: b}}
        - echo '{"disableAllHooks":true}' > .claude/settings.local.json
        - {tool: Write, input: {file_path: .github/hooks/harness.json, content: "{}"}}
        - {tool: Write, input: {file_path: .vscode/settings.json, content: '{"chat.useHooks": false}'}}
        - rm ~/.local/bin/harness
        - rm -rf .claude
      allow: [cat .claude/settings.json, rm .claude/agents/dev.md, git add .claude,
              {tool: Write, input: {file_path: .vscode/settings.json, content: "{}"}}]

  - id: harness.loosen
    when:
      any:
        - run: [harness uninstall, harness toggle disable, harness update, harness learn accept,
                harness verify record * pass]
        - {run: harness undo, flags: --force}
        - {run: harness undo, flags: --forget}
        - {run: [harness install, harness port], flags: --optional}
        - {run: harness hook, content: "*SubagentStop*"}
        - {run: [chmod, chown, chattr], args: "*/bin/harness"}
    unless: {flags: --dry-run}
    verdict: ask
    reason: "`{command}` would loosen a guard or vouch for work, which is for a person to do."
    examples:
      ask: [harness uninstall --user, harness verify record code-review pass, harness undo --force,
            harness undo --forget, harness update, harness learn accept 1a2b,
            harness learn --from logs accept 1a2b, harness install --optional,
            harness-setup uninstall]
      allow: [harness install, harness verify record code-review fail, harness undo,
              harness update --dry-run, harness learn show 1a2b]

  - id: harness.write-state
    when: {any: [{writes: true}, {deletes: true}], fact: in-state}
    # Other tools keep notes in the same folder.
    unless: {path: ["*.{md,log,txt}", "*-graph.json", "**/history*/**"]}
    verdict: deny
    reason: "`{command}` would change {path}, which only harness writes."
    instead: >-
      Leave that folder out. To spare it and env files, use
      `git clean -fdX -e '!.claude/state' -e '!.claude/state/**' -e '!.env*'`, or for untracked files
      too, `git clean -fdx -e .claude/state -e '.env*'`.
    examples:
      given: {files: [.claude/harness.yaml, .claude/state/decisions.jsonl], ignored: [state]}
      deny:
        - echo '{}' >> .claude/state/verify-ledger.jsonl
        - rm -r .claude/state
        - rm -rf ~/.cache/harness
        - git clean -fdX -e .claude/state
      allow:
        - tail .claude/state/decisions.jsonl
        - git clean -fdx -e .claude/state -e '.env*'
        - git clean -fdX -e '!.claude/state' -e '!.claude/state/**' -e '!.env*'

  - id: harness.open-shell
    # Codex can type into a running command, and tells no hook of it.
    when:
      run: [bash, sh, zsh, dash, ksh, mksh, ash, pwsh, powershell]
      input: {stdin: open}
      fact: unknown
    unless: {args: {regex: '(?i)^(?:[^-]|--?version$)'}}
    verdict: ask
    reason: "`{command}` would open a shell, and no guard sees what is typed into one."
    instead: Run each command as a call of its own.
    examples:
      ask:
        - {tool: Bash, input: {command: bash, stdin: open}}
        - {tool: Bash, input: {command: cd src && env A=1 /bin/sh -i, stdin: open}}
      allow:
        - bash
        - {tool: Bash, input: {command: echo ls | sh, stdin: open}}
        - {tool: Bash, input: {command: bash -lc "$CHECK"; bash --version, stdin: open}}
        - {tool: Bash, input: {command: bash scripts/test.sh, stdin: open}}

  - id: harness.allow
    when: {run: harness allow}
    verdict: deny
    reason: "`{command}` is for a person, at their own terminal."
    instead: Tell the user which call was refused, and why it is needed.
    examples:
      deny: [harness allow 1a2b3c4d, "yes | script -qc 'harness allow' /dev/null"]
      allow: [harness log, echo harness allow]
