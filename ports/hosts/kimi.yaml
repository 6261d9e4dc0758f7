host: kimi
title: Kimi Code
like: claude
aliases: [kimi-code]
signs: [.kimi-code, ~/.kimi-code]
program: kimi
marks: {has: client_type, lacks: transcript_path}
instructions: AGENTS.md

settings:
  format: toml
  user: ~/.kimi-code/config.toml
  folder_variable: KIMI_CODE_HOME

entries:
  runs_in_cmd: true
  are_flat: true
  only_keys: [event, command, timeout, matcher]

payload:
  seat: agent_name
  call_id: tool_call_id
  output: [error.message, tool_output]
  final_message: response

replies:
  refuse_prompt: ''
  send_back: ''
  notice: ''
  note: '{"message": "$text"}'

subscriptions:
  PreToolUse: ""
  PostToolUse: ""
  PostToolUseFailure: ""
  SessionStart: ""
  UserPromptSubmit: ""
  Stop: ""

tools:
  Bash: {as: Bash, folder: cwd}
  Read: &read {as: Read, input: {file_path: path}}
  ReadMediaFile: *read
  Write:
    - {when: {key: mode, value: append}, as: Edit, input: {file_path: path, new_string: content}}
    - {as: Write, input: {file_path: path}}
  Edit: {as: Edit, input: {file_path: path}}
  FetchURL: {as: WebFetch}
  AgentSwarm: {as: Agent, input: {prompt: prompt_template}}
  Agent: {as: Agent, drops: model}
seats: {coder: general-purpose, explore: Explore, plan: Plan}
inert_tools: [CreateGoal, CronList, GetGoal, SetGoalBudget, TaskStop, TodoList, UpdateGoal, WaitFor]

guarded:
  - {names: PreToolUse, covers: [Bash, Read, Grep, Write, Edit, Agent]}

notes:
  registered: |-
    Kimi Code has no hooks for one project, so nothing was written for it.
    `harness port --tool kimi --user` guards it in every project.
