# Copilot CLI, which also runs the project's hooks for Claude Code; and VS Code's agent, which reads
# the same files. What concerns VS Code is from its documents.
host: copilot
title: Copilot CLI
like: claude
aliases: [copilot-cli, vscode]
signs: [.github/copilot-instructions.md, .github/copilot, .github/hooks, ~/.copilot]
program: copilot
marks:
  - {has: timestamp, lacks: [transcript_path, hookName]}
  - {has: timestamp, variable: COPILOT_HOOK_DIR}
  - {has: [timestamp, tool_use_id], lacks: permission_mode}  # VS Code
  - {has: [hookName, sessionId, toolInput]}  # its own prompt
instructions: AGENTS.md

settings:
  takes_comments: true
  is_ours_alone: true
  reads_whole_folder: true
  project: .github/hooks/harness.json
  user: ~/.copilot/hooks/harness.json
  managed: /etc/github-copilot/policy.d/harness.json
  folder: ~/.copilot
  folder_variable: COPILOT_HOME
  others:
    [~/.copilot/config.json, ~/.copilot/settings.json, .claude/settings.json,
     .claude/settings.local.json, .github/copilot/settings.json, .github/copilot/settings.local.json]
  guarded: ["{.github,.copilot}/hooks{,/*.json}", "/etc/github-copilot/policy.d/*"]
  off_switch: {key: disableAllHooks, value: "true"}
  trust:
    file: ~/.copilot/config.json
    list: trustedFolders
    fix: Start `copilot` here, and have it remember the folder; `--yolo` is not enough.

entries:
  are_flat: true
  start_at_root: true
  header: {version: "1"}
  fixed: {type: command}
  command_key: bash
  powershell_key: powershell
  timeout_key: timeoutSec
  project_variable: COPILOT_PROJECT_DIR
  all_events:
    [PreToolUse, preToolUse, PostToolUse, postToolUse, PostToolUseFailure, postToolUseFailure,
     PermissionRequest, permissionRequest, UserPromptSubmit, userPromptSubmitted,
     userPromptTransformed, SessionStart, sessionStart, SessionEnd, sessionEnd, Stop, agentStop,
     SubagentStart, subagentStart, SubagentStop, subagentStop, PreCompact, preCompact,
     ErrorOccurred, errorOccurred, Notification, notification]

# An event that is registered in camelCase has its keys so too, and the tools' own names.
payload:
  event: [hook_event_name, hookEventName, hookName]
  session: [session_id, sessionId]
  transcript: []
  seat: [agent_type, agentType]
  agent: [agent_id, agentId]
  moment: timestamp
  tool: [tool_name, toolName]
  input: [tool_input, toolArgs]
  text_input: input
  output: [error, tool_result.text_result_for_llm, toolResult.textResultForLlm, tool_response]
  status_text: " completed with exit code "
  final_message: [last_assistant_message, response]

events:
  PreToolUse: before-call
  preToolUse: before-call
  postToolUse: after-call
  postToolUseFailure: call-failed
  permissionRequest: ignored
  PermissionRequest: ignored
asks_at: [PreToolUse, preToolUse]
replaces_output_at: [PostToolUse, postToolUse]

# Copilot CLI reads the keys at the top, and loses stderr. VS Code reads `hookSpecificOutput`.
replies:
  deny: '{"permissionDecision": "deny", "permissionDecisionReason": "$text"}'
  ask: |
    {"permissionDecision": "ask", "permissionDecisionReason": "$text",
     "hookSpecificOutput": {"hookEventName": "$event", "permissionDecision": "ask",
                            "permissionDecisionReason": "$text"}}
  note: |
    {"additionalContext": "$text", "systemMessage": "$warning",
     "hookSpecificOutput": {"hookEventName": "$event", "additionalContext": "$text"}}
  replace: |
    {"modifiedResult": {"resultType": "success", "textResultForLlm": "$output"},
     "additionalContext": "$text", "systemMessage": "$warning"}

subscriptions:
  PreToolUse: ""
  PostToolUse: ""
  PostToolUseFailure: ""
  SessionStart: ""
  UserPromptSubmit: ""
  SubagentStop: ""
  Stop: ""

tools:
  Bash: {as: Bash}
  bash: {as: Bash}
  powershell: {as: PowerShell}
  Read: &read {as: Read, input: {file_path: path}}
  view: *read
  Write: &write {as: Write, input: {file_path: path, content: file_text}}
  create: *write
  Edit: &edit
    - &patch {when: {key: input}, as: apply_patch, input: {command: input}, drops: explanation}
    - {as: Edit, input: {file_path: path, old_string: old_str, new_string: new_str}}
  edit: *edit
  apply_patch: *patch
  Grep: &grep {as: Grep, each: paths, input: {path: paths}}
  grep: *grep
  rg: *grep
  glob: {as: Glob}
  web_fetch: {as: WebFetch}
  web_search: {as: WebSearch}
  skill: {as: Skill}
  Agent: &agent {as: Agent, input: {subagent_type: agent_type}, drops: [model, name]}
  task: *agent

  # VS Code
  run_in_terminal: {as: Bash, input: {run_in_background: isBackground}}
  read_file:
    as: Read
    input: &editor
      file_path: filePath
      old_string: oldString
      new_string: [newString, newCode, code]
  create_file: {as: Write, input: *editor}
  replace_string_in_file: &replace {as: Edit, input: *editor, drops: explanation}
  insert_edit_into_file: *replace
  multi_replace_string_in_file: {as: Edit, each: replacements, input: *editor, drops: explanation}
  edit_notebook_file: {as: NotebookEdit, input: *editor, drops: explanation}
  grep_search:
    as: Grep
    input: {pattern: query, glob: includePattern, include_ignored: includeIgnoredFiles}
    adds: {output_mode: content, -i: "true"}
  file_search: {as: Glob, input: {pattern: query}}
  list_dir: {as: LS}
  fetch_webpage: {as: WebFetch, each: urls, input: {url: urls}}
  runSubagent: {as: Agent, input: {subagent_type: agentName}, drops: model}
  run_vscode_command: {}
# A server's name has hyphens more often than a tool's.
mcp: {separator: "-", splits_at_last: true}
seats: {explore: Explore}
inert_tools:
  [ask_user, fetch_copilot_cli_documentation, list_agents, list_bash, read_agent, read_bash,
   report_intent, session_store_sql, sql, stop_bash, update_todo,
   get_changed_files, get_errors, get_terminal_output, list_code_usages, manage_todo_list,
   search_workspace_symbols, semantic_search, terminal_last_command, terminal_selection,
   test_failure]

guarded:
  - {names: PreToolUse, covers: [Bash, Read, Grep, Write, Edit, Agent]}

notes:
  found: runs these hooks too, once it trusts the folder
  registered: |-
    Copilot CLI skips these hooks, without a word, until you trust the folder. VS Code's agent reads
    them too, but that has not been tried. Copilot's cloud agent does as well once they are on the
    default branch, and is blocked until its set-up steps install harness.
