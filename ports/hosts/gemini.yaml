host: gemini
title: Gemini CLI
like: claude
aliases: [gemini-cli]
signs: [.gemini, GEMINI.md, ~/.gemini]
program: gemini
marks:
  - {events: [BeforeTool, AfterTool, BeforeAgent, AfterAgent]}
  - {has: [timestamp, transcript_path], variable: GEMINI_SESSION_ID}
instructions: GEMINI.md

settings:
  takes_comments: true
  project: .gemini/settings.json
  user: ~/.gemini/settings.json
  managed: /etc/gemini-cli/settings.json
  folder: "~"
  folder_variable: GEMINI_CLI_HOME
  guarded: ["/etc/gemini-cli/*.json", "GeminiCli/*.json"]
  off_switch: {key: hooksConfig.enabled, value: "false"}
  off_list: hooksConfig.disabled
  trust:
    file: ~/.gemini/trustedFolders.json
    not_needed: {key: security.folderTrust.enabled, value: "false"}
    variable: GEMINI_CLI_TRUST_WORKSPACE
    fix: Start `gemini` here and trust the folder; `--skip-trust` is not enough.

entries:
  counts_milliseconds: true
  matcher_separators: "|"
  project_variable: GEMINI_PROJECT_DIR
  all_events: [BeforeTool, AfterTool, BeforeAgent, AfterAgent, BeforeModel, AfterModel,
               BeforeToolSelection, SessionStart, SessionEnd, PreCompress, Notification]
  tool_events: [BeforeTool, AfterTool]
  quotes_variables: true

payload:
  call_id: []
  moment: timestamp
  output: tool_response.llmContent
  failure: tool_response.error
  status_text: "\nExit Code: "

# It cannot be asked: a question hangs a headless run, and a hook cannot tell that one is.
events:
  BeforeTool: before-call
  AfterTool: after-call
  BeforeAgent: prompt
  AfterAgent: turn-end
  BeforeModel: ignored
  BeforeToolSelection: ignored
replaces_output_at: [AfterTool]

replies:
  deny: &deny '{"decision": "deny", "reason": "$text"}'
  refuse_prompt: *deny
  send_back: *deny
  replace: '{"decision": "block", "reason": "$report", "systemMessage": "$warning"}'

subscriptions: {BeforeTool: "", AfterTool: "", SessionStart: "", BeforeAgent: "", AfterAgent: ""}

tools:
  run_shell_command: {as: Bash, input: {run_in_background: is_background}, folder: dir_path}
  read_file: {as: Read, input: {file_path: [file_path, absolute_path]}}
  read_many_files: {as: Read, each: [include, paths], input: {file_path: [include, paths]}}
  write_file: {as: Write}
  replace: {as: Edit, input: {replace_all: allow_multiple}, drops: instruction}
  grep_search: &search
    - when: {key: names_only}
      as: Grep
      input: &search-keys
        path: dir_path
        glob: [include_pattern, include]
        literal: fixed_strings
        include_ignored: no_ignore
    - {as: Grep, input: *search-keys, adds: {output_mode: content, -i: "true"}}
  search_file_content: *search
  glob: {as: Glob, input: {path: dir_path}}
  list_directory: {as: LS, input: {path: dir_path}}
  web_fetch: {as: WebFetch, each_url: prompt}
  google_web_search: {as: WebSearch}
  write_todos: {as: TodoWrite}
  activate_skill: {as: Skill, input: {skill: name}}
  invoke_agent: {as: Agent, input: {subagent_type: agent_name}}
mcp: {prefix: mcp_, separator: _}
seats: {generalist: general-purpose, codebase_investigator: Explore}
inert_tools:
  [ask_user, complete_task, enter_plan_mode, exit_plan_mode, get_internal_docs, update_topic,
   list_background_processes, read_background_output, list_mcp_resources, read_mcp_resource,
   tracker_add_dependency, tracker_create_task, tracker_get_task, tracker_list_tasks,
   tracker_update_task, tracker_visualize]

guarded:
  - {names: run_shell_command, covers: Bash}
  - {names: read_file, covers: Read}
  - {names: grep_search, covers: Grep}
  - {names: write_file, covers: Write}
  - {names: replace, covers: Edit}
  - {names: invoke_agent, covers: Agent}

notes:
  registered: Gemini CLI runs these hooks only in a trusted folder, and when it is started at the root.
  project_only: only when started at the root. `harness port --tool gemini --user` covers subfolders.
