host: qwen
title: Qwen Code
like: claude
aliases: [qwen-code]
signs: [.qwen, QWEN.md, ~/.qwen]
program: qwen
marks:
  - {has: [timestamp, tool_call_id]}
  - {has: [timestamp, transcript_path], variable: QWEN_PROJECT_DIR}
instructions: QWEN.md

settings:
  takes_comments: true
  project: .qwen/settings.json
  user: ~/.qwen/settings.json
  managed: /etc/qwen-code/settings.json
  folder_variable: QWEN_HOME
  guarded: ["/etc/qwen-code/*.json", "QwenCode/*.json"]
  off_switch: {key: disableAllHooks, value: "true"}
  trust:
    file: ~/.qwen/trustedFolders.json
    needed: {key: security.folderTrust.enabled, value: "true"}
    fix: Start `qwen` here and trust the folder.

entries:
  runs_in_cmd: true
  matcher_separators: "|"
  project_variable: QWEN_PROJECT_DIR
  all_events:
    [PreToolUse, PostToolUse, PostToolUseFailure, PostToolBatch, PermissionRequest,
     PermissionDenied, UserPromptSubmit, UserPromptExpansion, Notification, MessageDisplay,
     SessionStart, SessionEnd, SessionDelete, Stop, StopFailure, SubagentStart, SubagentStop,
     PreCompact, PostCompact, TodoCreated, TodoCompleted, InstructionsLoaded]
  tool_events: [PreToolUse, PostToolUse, PostToolUseFailure]
  quotes_variables: true
  guesses_milliseconds: true

payload:
  call_id: [tool_call_id, tool_use_id]
  moment: timestamp
  output: [error, tool_response.llmContent]

asks_at: [PreToolUse]
replaces_output_at: [PostToolUse]

replies:
  deny: '{"decision": "deny", "reason": "$text"}'
  replace: '{"continue": false, "stopReason": "$report", "systemMessage": "$warning"}'

subscriptions:
  PreToolUse: ""
  PostToolUse: ""
  PostToolUseFailure: ""
  SessionStart: ""
  UserPromptSubmit: ""
  SubagentStop: ""
  Stop: ""

tools:
  run_shell_command: {as: Bash, input: {run_in_background: is_background}, folder: directory}
  monitor: {as: Monitor, folder: directory}
  read_file: {as: Read, input: {file_path: [file_path, absolute_path]}}
  write_file: {as: Write}
  edit: {as: Edit}
  notebook_edit: {as: NotebookEdit}
  grep_search: {as: Grep, adds: {output_mode: content, -i: "true"}}
  glob: {as: Glob}
  list_directory: {as: LS}
  web_fetch: {as: WebFetch}
  web_search: {as: WebSearch}
  todo_write: {as: TodoWrite}
  skill: {as: Skill}
  agent: {as: Agent, drops: model}
inert_tools:
  [ask_user_question, cron_list, enter_plan_mode, exit_plan_mode, get_goal, list_agents, lsp,
   propose_goal, read_mcp_resource, report_findings, structured_output, task_create, task_list,
   task_update, tool_search, update_goal]

guarded:
  - {names: run_shell_command, covers: Bash}
  - {names: monitor, covers: Monitor}
  - {names: read_file, covers: Read}
  - {names: grep_search, covers: Grep}
  - {names: write_file, covers: Write}
  - {names: edit, covers: Edit}
  - {names: notebook_edit, covers: NotebookEdit}
  - {names: agent, covers: Agent}

notes:
  registered: Qwen Code runs these hooks only when it is started at the root.
  project_only: only when started at the root. `harness port --tool qwen --user` covers subfolders.
