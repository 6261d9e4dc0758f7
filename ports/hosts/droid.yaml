host: droid
title: Droid
like: claude
aliases: [factory]
signs: [.factory, ~/.factory]
program: droid
marks: {lacks: tool_use_id, variable: FACTORY_PROJECT_DIR}
instructions: AGENTS.md

settings:
  takes_comments: true
  is_ours_alone: true
  project: .factory/hooks.json
  user: ~/.factory/hooks.json
  folder: "~"
  folder_variable: FACTORY_HOME_OVERRIDE
  beside: [settings.json, settings.local.json]
  # It counts only beside the events.
  off_switch: {key: hooks.hooksDisabled, value: "true"}

entries:
  runs_in_cmd: true
  are_bare: true
  matcher_separators: "|"
  project_variable: FACTORY_PROJECT_DIR
  all_events: [PreToolUse, PostToolUse, UserPromptSubmit, Notification, SessionStart, SessionEnd,
               Stop, SubagentStop, PreCompact]
  tool_events: [PreToolUse, PostToolUse]

payload: {call_id: []}

# It cannot be asked: `droid exec` runs such a call, and a hook cannot tell that it is headless.
subscriptions: {PreToolUse: "", PostToolUse: "", SessionStart: "", UserPromptSubmit: "", Stop: ""}

tools:
  Execute: {as: Bash, input: {run_in_background: fireAndForget, description: summary}}
  Create: {as: Write}
  Edit: &edit {as: Edit, input: {old_string: old_str, new_string: new_str, replace_all: change_all}}
  MultiEdit: *edit
  ApplyPatch: {as: apply_patch, input: {command: [input, patch]}}
  Grep: {as: Grep, input: {glob: glob_pattern, -i: case_insensitive, literal: fixed_string}}
  Glob: {as: Glob, input: {path: folder}}
  LS: {as: LS, input: {path: directory_path}}
  FetchUrl: {as: WebFetch}
  Task: {as: Agent}
mcp: {separator: ___}
seats: {worker: general-purpose, explorer: Explore}
inert_tools: [AskUser, ExitSpecMode, TaskStop]

guarded:
  - {names: Execute, covers: Bash}
  - {names: Read, covers: Read}
  - {names: Grep, covers: Grep}
  - {names: Create, covers: Write}
  - {names: Edit, covers: Edit}
  - {names: ApplyPatch}
  - {names: Task, covers: Agent}
