host: cline
title: Cline CLI
like: claude
aliases: [cline-cli]
signs: [.cline, .clinerules, ~/.cline]
program: cline
marks: {has: clineVersion}
instructions: AGENTS.md

settings:
  format: scripts
  project: .cline/hooks/PreToolUse
  user: ~/.cline/hooks/PreToolUse
  folder: ~/.cline
  folder_variable: CLINE_DIR
  guarded: ["{.cline/hooks,.clinerules/hooks,Cline/Hooks}{,/*}"]

entries:
  are_flat: true
  all_events: [PreToolUse, PostToolUse, UserPromptSubmit, TaskStart, TaskResume, TaskCancel,
               TaskComplete, TaskError, PreCompact, SessionShutdown]

# It tells no folder, but starts a hook in the one that it runs commands in.
payload:
  event: hookName
  cwd: []
  roots: workspaceRoots
  session: [sessionContext.rootSessionId, taskId]
  call_id: [tool_call.id, tool_result.id]
  tool: [tool_call.name, tool_result.name]
  input: [tool_call.input, tool_result.input]
  text_input: input
  output: tool_result.output
  status_text: "Command exited with code "

# Each has one name as a script, and another in a payload.
events:
  PreToolUse: before-call
  tool_call: before-call
  tool_result: after-call
  TaskStart: session-start
  agent_start: session-start
  Stop: ignored

replies:
  deny: '{"cancel": true, "errorMessage": "$text"}'
  denies_with_success: true
  notice: ''
  note: '{"contextModification": "$text"}'

subscriptions: {PreToolUse: "", PostToolUse: "", TaskStart: ""}

tools:
  run_commands:
    - {when: {key: command}, as: Bash, commands: command}
    - {when: {key: input}, as: Bash, commands: input}
    - {as: Bash, commands: commands}
  read_files:
    as: Read
    each: [files, paths, file_paths]
    input: {file_path: [paths, file_paths, path, files, input]}
  search_codebase:
    as: Grep
    each: queries
    input: {pattern: [queries, input]}
    adds: {output_mode: content, -i: "true"}
  editor:
    - &edit
      when: {key: old_text}
      as: Edit
      input: &edit-keys {file_path: path, old_string: old_text, new_string: new_text}
    - {when: {key: insert_line}, as: Edit, input: *edit-keys}
    - {as: Write, input: {file_path: path, content: new_text}}
  apply_patch: {as: apply_patch, input: {command: input}}
  fetch_web_content: {as: WebFetch, each: requests}
  spawn_agent: &agent {as: Agent, input: {prompt: task}}
  team_run_task: *agent
mcp: {separator: __}
inert_tools:
  [ask_question, submit_and_exit, team_attach_outcome_fragment, team_await_runs, team_broadcast,
   team_cancel_run, team_cleanup, team_create_outcome, team_finalize_outcome, team_list_outcomes,
   team_list_runs, team_mission_log, team_read_mailbox, team_review_outcome_fragment,
   team_send_message, team_shutdown_teammate, team_spawn_teammate, team_status, team_task]

guarded:
  - {names: PreToolUse, covers: [Bash, Read, Grep, Write, Edit, Agent]}

notes:
  registered: &ends Under Cline a block ends the whole run, and shows you the reason.
  registered_for_user: *ends
