# It runs no commands as hooks. The payload is what ports/plugins/pi.js sends.
host: pi
title: pi
like: claude
signs: [.pi, ~/.pi/agent]
marks: {has: [event.type, context.cwd]}
instructions: AGENTS.md

settings:
  format: plugin
  project: .pi/extensions/harness.js
  user: ~/.pi/agent/extensions/harness.js
  folder: ~/.pi/agent
  folder_variable: PI_CODING_AGENT_DIR
  others: [~/.pi/agent/settings.json, .pi/settings.json]
  guarded: [".pi/{,agent/}extensions{,/*.js,/*.ts,/*/index.js,/*/index.ts}"]
  trust:
    file: ~/.pi/agent/trust.json
    not_needed: {key: defaultProjectTrust, value: '"always"'}
    fix: Start `pi` here and run /trust.

entries: {are_flat: true}

payload:
  event: event.type
  cwd: context.cwd
  session: context.session
  transcript: []
  call_id: event.toolCallId
  tool: event.toolName
  input: event.input
  can_ask: context.hasUI
  output: event.content
  failure: event.isError
  prompt: event.text
  source: event.reason

events:
  tool_call: before-call
  tool_result: after-call
  input: prompt
  session_start: session-start
  user_bash: ignored
  Stop: ignored
asks_at: [tool_call]
replaces_output_at: [tool_result]

replies:
  ask: '{"ask": "$text"}'
  refuse_prompt: ''
  notice: '{"warning": "$warning"}'
  note: '{"note": "$text", "warning": "$warning", "output": "$value"}'

subscriptions: {tool_call: "", tool_result: "", input: "", session_start: ""}

tools:
  bash: {as: Bash}
  powershell: {as: PowerShell}
  read: {as: Read, input: &file {file_path: path, old_string: oldText, new_string: newText}}
  write: {as: Write, input: *file}
  edit: {as: Edit, input: *file}
  grep: {as: Grep, input: {-i: ignoreCase}, adds: {output_mode: content}}
  find: {as: Glob}
  ls: {as: LS}
path_prefixes: ["@", "file://"]
# Each call that a script makes comes to the hook by itself.
inert_tools: [codemode, tool_search]

guarded:
  - {names: tool_call, covers: [Bash, Read, Grep, Write, Edit]}

notes:
  registered: pi loads this extension only in a trusted project, and when it is started at the root.
  project_only: only when started at the root. `harness port --tool pi --user` covers subfolders.
