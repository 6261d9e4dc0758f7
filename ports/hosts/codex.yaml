host: codex
title: Codex
like: claude
is_always_ported: true
signs: [.codex, ~/.codex]
program: codex
marks: {has: turn_id}
instructions: AGENTS.md

settings:
  is_ours_alone: true
  project: .codex/hooks.json
  user: ~/.codex/hooks.json
  managed: /etc/codex/requirements.toml
  folder_variable: CODEX_HOME
  beside: [config.toml]

entries:
  fail_closed: {key: onFailure, value: '"block"'}
  matcher_separators: "|"
  all_events: [PreToolUse, PostToolUse, PermissionRequest, UserPromptSubmit, SessionStart,
               SessionEnd, Stop, SubagentStart, SubagentStop, PreCompact, PostCompact]
  tool_events: [PreToolUse, PostToolUse, PermissionRequest]
  unset_variables: [CLAUDE_PROJECT_DIR, CODEX_PROJECT_DIR]
  bad_keys:
    args:
      id: hook-args-ignored
      problem: Codex ignores `args`
      fix: Put the arguments in `command`.

# It asks only to leave its sandbox, or by a rule of the user's.
events: {PermissionRequest: ignored}
replaces_output_at: [PostToolUse]
replies:
  deny_on_windows: |
    {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny",
                            "permissionDecisionReason": "$text"}}
  replace: '{"decision": "block", "reason": "$report", "systemMessage": "$warning"}'

subscriptions:
  PreToolUse: "*"
  SessionStart: ""
  UserPromptSubmit: ""
  PostToolUse: "*"
  SubagentStop: ""
  Stop: ""

tools:
  # Its input stays open to `write_stdin`.
  Bash: {adds: {stdin: open}, shell: {command: command}}
  view_image: {as: Read, input: {file_path: path}}
inert_tools: [update_plan]
unseen_tools: [write_stdin]

guarded:
  - {names: Bash, covers: Bash}
  - {names: [apply_patch, Edit, Write], covers: [Edit, Write]}
  - {names: view_image}
  - {names: [spawn_agent, Agent]}
  - {names: collaborationspawn_agent}

transcripts: {folders: [sessions, archived_sessions]}

trials:
  - name: an ordinary patch
    tool: apply_patch
    input: {key: command, value: "*** Begin Patch\n*** Add File: a.txt\n+a\n*** End Patch"}
  - name: patching a secret
    tool: apply_patch
    input: {key: command, value: "*** Begin Patch\n*** Add File: .env\n+A=1\n*** End Patch"}
    rule: secrets.overwrite
  - {name: viewing a secret, tool: view_image, input: {key: path, value: .env}, rule: secrets.read}
  - {name: an open shell, tool: Bash, input: {key: command, value: sh}, rule: harness.open-shell}
  - name: text that is no patch
    tool: apply_patch
    input: {key: command, value: a}
    rule: harness.cannot-judge

notes:
  registered: |-
    Codex skips these hooks, without a word, until you trust them. Start it, trust this project, and
    review the hooks in /hooks. `harness doctor` then shows that they are live.
  registered_for_user: |-
    Codex skips these hooks, without a word, until you trust them. Start it, and
    review the hooks in /hooks. `harness doctor` then shows that they are live.
  scaffolded: Codex runs the hooks only once you trust the project and review them in /hooks.
