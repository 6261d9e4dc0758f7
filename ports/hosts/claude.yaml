# The keys of these files are the members of `HostSpec`, in ports/host_spec.hpp.
host: claude
title: Claude Code
aliases: [claude-code]
is_default: true
instructions: CLAUDE.md

settings:
  project: .claude/settings.json
  local: .claude/settings.local.json
  user: ~/.claude/settings.json
  managed: /etc/claude-code/managed-settings.json
  folder_variable: CLAUDE_CONFIG_DIR
  off_switch: {key: disableAllHooks, value: "true"}
  holds_permissions: true
  veto_rule: harness.change-config
  # The client would add the very trailer that the rule refuses.
  blanked_for_rules: {commit.ai-attribution: attribution.commit}
  unread:
    .claude/hooks.json: &in-settings put its hooks in .claude/settings.json
    .claude/hooks/hooks.json: *in-settings
    .claude/mcp.json: &at-root move it to .mcp.json at the root
    .claude/.mcp.json: *at-root
    .claude/rules/*.mdc: rename it to end in .md
    .claude/agent/*.md: move it to .claude/agents/
    .claude/command/*.md: move it to .claude/commands/

entries:
  fail_closed: {key: onFailure, value: '"block"'}
  matcher_separators: "|, "
  project_variable: CLAUDE_PROJECT_DIR
  takes_args: true
  bad_keys:
    if:
      id: hook-conditional
      problem: "`if` hides calls from the hook, such as those inside `sh -c`"
      fix: Take `if` out.
      hides_calls: true
  all_events:
    [PreToolUse, PostToolUse, PostToolUseFailure, PostToolBatch, PermissionRequest,
     PermissionDenied, PreSkillShellCommand, UserPromptSubmit, UserPromptExpansion, Notification,
     MessageDisplay, Setup, SessionStart, SessionEnd, Stop, StopFailure, Interrupt, SubagentStart,
     SubagentStop, TeammateIdle, TaskCreated, TaskCompleted, PreCompact, PostCompact,
     PreModelSwitch, PostModelSwitch, Elicitation, ElicitationResult, ConfigChange, WorktreeCreate,
     WorktreeRemove, InstructionsLoaded, CwdChanged, FileChanged, DirectoryAdded]
  tool_events: [PreToolUse, PostToolUse, PostToolUseFailure, PermissionRequest, PermissionDenied]
  matcher_choices:
    SessionStart: startup resume fork clear compact
    PreCompact: manual auto
    PostCompact: manual auto
  unset_variables: [CLAUDE_SESSION_ID, CLAUDE_PROJECT_ROOT, CLAUDE_PROJECT_PATH]
  plugin_variable: CLAUDE_PLUGIN_ROOT

payload:
  event: [hook_event_name, hookEventName]
  cwd: cwd
  session: session_id
  transcript: transcript_path
  seat: agent_type
  agent: agent_id
  permission_mode: permission_mode
  call_id: tool_use_id
  tool: tool_name
  input: tool_input
  output: [error, tool_response]
  is_interrupt: is_interrupt
  prompt: prompt
  source: source
  file: file_path
  final_message: last_assistant_message

events:
  PreToolUse: before-call
  PermissionRequest: permission
  PostToolUse: after-call
  PostToolUseFailure: call-failed
  PermissionDenied: call-denied
  UserPromptSubmit: prompt
  SessionStart: session-start
  ConfigChange: settings-change
  SubagentStop: subagent-stop
  Stop: turn-end
  # These may hold a command, which is judged at its own event.
  PostToolBatch: ignored
  Notification: ignored
  UserPromptExpansion: ignored
asks_at: [PreToolUse]
replaces_output_at: [PostToolUse]

replies:
  ask: |
    {"hookSpecificOutput": {"hookEventName": "$event", "permissionDecision": "ask",
                            "permissionDecisionReason": "$text"}}
  approve: |
    {"hookSpecificOutput": {"hookEventName": "$event", "decision": {"behavior": "allow"}}}
  refuse_prompt: &block '{"decision": "block", "reason": "$text"}'
  send_back: *block
  notice: '{"systemMessage": "$warning"}'
  note: |
    {"systemMessage": "$warning",
     "hookSpecificOutput": {"hookEventName": "$event", "additionalContext": "$text",
                            "updatedToolOutput": "$value"}}

subscriptions:
  PreToolUse: "*"
  ConfigChange: ""
  SessionStart: ""
  UserPromptSubmit: ""
  PostToolUse: "*"
  PostToolUseFailure: "*"
  # For the gate: a dispatch that never started, and a seat's verdict.
  PermissionDenied: Agent|Task
  SubagentStop: ""
  # For rules at the end of a turn, and for drafting rules.
  Stop: ""
  # It comes only where the user would be asked.
  PermissionRequest: "*"

# `tool:` and `input:` rules, examples and evals use these names, whatever the host.
tools:
  Bash: {shell: {command: command}}
  PowerShell: {shell: {command: command, is_powershell: true}}
  Monitor: {shell: {command: command, unless: ws}}
  Read: {read: {path: file_path}}
  # Hosts that copy these tools mix up the keys of the new text, so each tool takes them all.
  Write: {write: {path: file_path, content: [content, new_string, new_source]}}
  Edit: &edit
    edit:
      path: file_path
      from: old_string
      to: &edited [new_string, new_source, content]
      everywhere: replace_all
      list: edits
  MultiEdit: *edit
  NotebookEdit: {edit: {path: [file_path, notebook_path], to: *edited, list: edits}}
  Grep:
    search:
      pattern: pattern
      path: path
      globs: glob
      type: type
      ignores_case: -i
      is_literal: literal
      takes_ignored: include_ignored
      shows_lines: {key: output_mode, value: content}
  apply_patch: &patch {patch: {text: command}}
  applypatch: *patch
  Agent: &agent
    dispatch: {seat: subagent_type, brief: prompt, model: model, default_seat: general-purpose}
  Task: *agent
  WebFetch: {fetch: {url: url}}
  # Their `command` is no shell's.
  Skill: {}
  SlashCommand: {}
command_keys: [command, commands, cmd, command_line, commandLine, CommandLine]
folder_keys: [cwd, workdir, working_directory, working_dir, directory, dir, dir_path]
inert_tools:
  [Glob, LS, TodoRead, TodoWrite, WebSearch, AskUserQuestion, EnterPlanMode, ExitPlanMode,
   ToolSearch, BashOutput, TaskCreate, TaskGet, TaskList, TaskOutput, TaskUpdate, LSP,
   ListMcpResourcesTool, ReadMcpResourceTool]

guarded:
  - {names: Bash, covers: Bash}
  - {names: PowerShell, covers: PowerShell}
  - {names: Monitor, covers: Monitor}
  - {names: Read, covers: Read}
  - {names: Grep, covers: Grep}
  - {names: Write, covers: Write}
  - {names: Edit, covers: Edit}
  - {names: NotebookEdit, covers: NotebookEdit}
  - {names: [Agent, Task], covers: Agent}

transcripts: {folders: [projects], can_be_forked: true}

trials:
  - {name: an ordinary write, tool: Write, input: {key: file_path, value: a.txt}}
  - {name: reading a secret, tool: Read, input: {key: file_path, value: .env}, rule: secrets.read}

notes:
  project_only: only when started at the root. `harness install --user` covers subfolders.
