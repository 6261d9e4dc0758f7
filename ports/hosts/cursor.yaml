# By its documented contract. It can also run the hooks of Claude Code, with its own payloads.
host: cursor
title: Cursor
like: claude
is_always_ported: true
signs: [.cursor, ~/.cursor]
program: cursor-agent
marks: {has: cursor_version}
instructions: AGENTS.md

settings:
  is_ours_alone: true
  project: .cursor/hooks.json
  user: ~/.cursor/hooks.json
  managed: /etc/cursor/hooks.json

entries:
  are_flat: true
  start_at_root: true
  header: {version: "1"}
  fail_closed: {key: failClosed, value: "true"}
  project_variable: CLAUDE_PROJECT_DIR
  all_events:
    [preToolUse, postToolUse, postToolUseFailure, beforeShellExecution, afterShellExecution,
     beforeMCPExecution, afterMCPExecution, beforeReadFile, afterFileEdit, beforeTabFileRead,
     afterTabFileEdit, beforeSubmitPrompt, afterAgentResponse, afterAgentThought, sessionStart,
     sessionEnd, stop, subagentStart, subagentStop, preCompact, workspaceOpen]

payload:
  roots: workspace_roots
  session: conversation_id
  transcript: []
  seat: []
  agent: []
  # Only some of a call's events have its id.
  call_id: []
  moment: generation_id
  text_input: input
  output: [error_message, tool_output]

# `preToolUse` sees every tool. The other three see what it does not. None of them asks: Cursor is
# reported to run such a call in Auto-review mode, and does not tell a hook its mode.
events:
  preToolUse: before-call
  beforeShellExecution: before-call
  beforeReadFile: before-call
  beforeMCPExecution: before-call
  postToolUse: after-call
  postToolUseFailure: call-failed
  beforeSubmitPrompt: ignored
  beforeTabFileRead: ignored
  Stop: ignored
replaces_output_at: [postToolUse]

replies:
  deny: '{"permission": "deny", "user_message": "$text", "agent_message": "$text"}'
  # With `failClosed`, it takes silence for a failure.
  notice: ''
  pass: '{"permission": "allow"}'
  advice: '{"permission": "allow", "agent_message": "$text"}'
  note: '{"additional_context": "$text", "updated_mcp_tool_output": "$value"}'

subscriptions:
  beforeShellExecution: ""
  beforeReadFile: ""
  beforeMCPExecution: ""
  preToolUse: ""
  postToolUse: ""
  postToolUseFailure: ""

tools:
  Shell: {as: Bash}
  Read: {as: Read, input: &file {file_path: [file_path, path], content: [content, contents]}}
  Write: {as: Write, input: *file}
  Edit: {as: Edit, input: *file}
  StrReplace: {as: Edit, input: *file}
  Delete: {as: Bash, input: *file, delete: {path: file_path}}
  Grep:
    as: Grep
    input: {path: [file_path, path], pattern: [pattern, query]}
    adds: {output_mode: content}
mcp: {prefix: "MCP:"}
seats: {explore: Explore, generalPurpose: general-purpose}

guarded:
  - {names: beforeShellExecution, covers: Bash}
  - {names: beforeReadFile, covers: Read}
  - {names: preToolUse, covers: [Edit, Write, Grep]}

notes:
  registered: &untried
    The Cursor hooks follow its documentation, and have not been tried in the client.
  registered_for_user: *untried
