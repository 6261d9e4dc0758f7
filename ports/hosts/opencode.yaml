# It runs no commands as hooks. The payload is what ports/plugins/opencode.js sends: the handler's
# two arguments, as `input` and `output`.
host: opencode
title: OpenCode
like: claude
signs: [.opencode, opencode.json, opencode.jsonc, ~/.config/opencode]
program: opencode
marks: {has: input.sessionID}
instructions: AGENTS.md

settings:
  format: plugin
  unread: {".opencode/plugins/*.mjs": rename it to end in .js}
  project: .opencode/plugins/harness.js
  user: ~/.config/opencode/plugins/harness.js
  folder: ~/.config
  folder_variable: XDG_CONFIG_HOME
  guarded: ["{.opencode,.config/opencode}/{plugin,plugins}{,/*.js,/*.ts}"]

entries: {are_flat: true}

payload:
  event: event
  session: [subagent.session, input.sessionID]
  transcript: []
  seat: subagent.type
  agent: subagent.id
  call_id: input.callID
  tool: input.tool
  input: [output.args, input.args]
  output: [output.output, output.content]
  failure: [output.metadata.exit, output.isError]
  prompt: output.parts
  source: output.source

events:
  tool.execute.before: before-call
  tool.execute.after: after-call
  chat.message: prompt
  session.created: session-start
  Stop: ignored
replaces_output_at: [tool.execute.after]

replies:
  refuse_prompt: ''
  notice: '{"warning": "$warning"}'
  note: '{"note": "$text", "warning": "$warning", "output": "$value"}'

subscriptions:
  {tool.execute.before: "", tool.execute.after: "", chat.message: "", session.created: ""}

tools:
  bash: {as: Bash, folder: workdir}
  read:
    as: Read
    input: &file
      file_path: filePath
      old_string: oldString
      new_string: newString
      replace_all: replaceAll
  write: {as: Write, input: *file}
  edit: {as: Edit, input: *file}
  multiedit: {as: MultiEdit, input: *file}
  apply_patch: &patch {as: apply_patch, input: {command: patchText}}
  patch: *patch
  grep: {as: Grep, input: {glob: include}, adds: {output_mode: content}}
  glob: {as: Glob}
  list: {as: LS}
  webfetch: {as: WebFetch}
  websearch: {as: WebSearch}
  todowrite: {as: TodoWrite}
  skill: {as: Skill, input: {skill: name}}
  task: {as: Agent}
mcp: {separator: _}
seats: {general: general-purpose, explore: Explore}
inert_tools: [codesearch, invalid, lsp, plan_enter, plan_exit, question, todoread]

guarded:
  - {names: tool.execute.before, covers: [Bash, Read, Grep, Write, Edit, Agent]}
