# What harness-check knows by name. A project changes these under `lists:`.
lists:
  known_tools:
    - "{Agent,Task,Bash,PowerShell,Monitor,BashOutput,KillBash,KillShell}"
    - "{Read,Edit,MultiEdit,Write,Glob,Grep,LS,LSP,NotebookEdit,NotebookRead}"
    - "{WebFetch,WebSearch,Skill,SlashCommand,ToolSearch,Workflow,TodoRead,TodoWrite}"
    - "Task{Create,Get,List,Update,Output,Stop}"
    - "Cron{Create,Delete,List}"
    - "{Enter,Exit}{PlanMode,Worktree}"
    - "{AskUserQuestion,ListAgents,ReportFindings,ScheduleWakeup,SendMessage,SubagentHandback}"
    - "{McpTaskCheck,ListMcpResourcesTool,ReadMcpResourceTool}"
    - "mcp__*"
  seat_models: [opus, sonnet, haiku, fable, inherit, opusplan, "*claude-*", '*\[1m\]', "arn:*"]
  seat_efforts: [low, medium, high, xhigh, max]
  seat_modes: [default, acceptEdits, auto, dontAsk, plan]
  review_seats: [reviewer, "*-reviewer", spec-guardian, merge-manager]

  # These exist without a file in the repository. A name with a colon is a plugin's.
  external_seats:
    - "{Explore,Plan,general-purpose,claude-code-guide,statusline-setup}"
    - "{main,main-session,human,user,you,none,any,all,self}"
    - "*:*"
  external_skills: ["*:*"]
  external_commands:
    - "{add-dir,agents,bug,clear,compact,config,context,cost,doctor,effort,exit,export,help,hooks}"
    - "{ide,init,login,logout,loop,mcp,memory,model,permissions,plan,plugin,pr-comments,resume}"
    - "{review,rewind,sandbox,security-review,simplify,skills,status,statusline,tasks,usage}"
    - "*:*"

  # Programs that are given a hook's script as an argument.
  posix_shells: [sh, bash, dash, zsh]
  powershells: ["{powershell,pwsh}{,.exe}"]
  script_runners: ["python*", node, deno, bun, tsx, npx, uv, ruby, perl, php, env, exec]

  # Not searched for instructions, and not expected in a fresh clone.
  generated_folders: [node_modules, vendor, build, dist, target, out, venv, .venv, __pycache__]
  local_files: [.claude/state, ".claude/state/*", "*.local.*", .env, "*/.env"]

  # What starts a requirement's id, for `harness-view docs-graph`.
  id_prefixes: [FR, NFR, BR, US, UC, OI, AS, ADR, TASK, DP, CO, INT, SCR, BF, SH, DS, DT, R]
