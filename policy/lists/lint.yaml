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
    - "{ReadMcpResourceDirTool,RefreshMcpTools,WaitForMcpServers,MCPSearch,EndConversation}"
    - "{Artifact,RemoteTrigger,PushNotification,ReadNotifications,SendUserFile,SendUserMessage}"
    - "{TeamCreate,TeamDelete,StructuredOutput,ProposeGoal,ProposeSkills,Projects}"
    - "mcp__*"
  seat_models: [opus, sonnet, haiku, fable, inherit, opusplan, "*claude-*", '*\[1m\]', "arn:*"]
  seat_efforts: [low, medium, high, xhigh, max]
  seat_modes: [default, manual, acceptEdits, auto, dontAsk, plan]
  review_seats: [reviewer, "*-reviewer", spec-guardian, merge-manager]

  # These exist without a file in the repository. A name with a colon is a plugin's.
  external_seats:
    - "{Explore,Plan,general-purpose,claude,claude-code-guide,statusline-setup,fork}"
    - "{main,main-session,human,user,you,none,any,all,self}"
    - "*:*"
  external_skills: ["*:*"]
  external_commands:
    - "{add-dir,agents,bug,clear,compact,config,context,cost,doctor,effort,exit,export,help,hooks}"
    - "{ide,init,login,logout,loop,mcp,memory,model,permissions,plan,plugin,pr-comments,resume}"
    - "{review,rewind,sandbox,security-review,simplify,skills,status,statusline,tasks,usage}"
    - "{autocompact,batch,branch,btw,chrome,claude-api,code-review,color,copy,debug,deep-research}"
    - "{desktop,diff,fast,feedback,fewer-permission-prompts,focus,fork,goal,insights,keybindings}"
    - "{install-github-app,output-style,recap,release-notes,reload-plugins,reload-skills,rename}"
    - "{remote-control,run,schedule,stats,terminal-setup,theme,todos,update-config,upgrade,verify}"
    - "{team-onboarding,vim,voice,workflows}"
    - "*:*"

  subagent_keys:
    - "{name,description,tools,disallowedTools,model,effort,permissionMode,maxTurns,skills,hooks}"
    - "{mcpServers,memory,background,isolation,color,initialPrompt,omitClaudeMd,autoCompactWindow}"
    - "{observer,observerMessage}"
  skill_keys:
    - "{name,description,when_to_use,argument-hint,arguments,allowed-tools,disallowed-tools,model}"
    - "{disable-model-invocation,user-invocable,effort,context,agent,hooks,paths,shell,background}"
    - "{version,license,metadata,compatibility}"
  settings_keys:
    - "{$schema,additionalMarketplaces,advisorModel,agent,agentPushNotifEnabled}"
    - "{allowAllClaudeAiMcps,allowClaudeInChromeWithManagedMcp,allowedChannelPlugins}"
    - "{allowedHttpHookUrls,allowedMarketplaces,allowedMcpServers,allowedProviders}"
    - "{allowManagedHooksOnly,allowManagedMcpServersOnly,allowManagedPermissionRulesOnly}"
    - "{allowNestedModelAccessUnderForceLogin,alwaysThinkingEnabled,apiKeyHelper,appendPlugins}"
    - "{askUserQuestionTimeout,attribution,attributionProject,attributionProjectPolicy}"
    - "{autoCompactEnabled,autoCompactWindow,autoContinueAtUsageLimit,autoDreamEnabled}"
    - "{autoMemoryDirectory,autoMemoryEnabled,autoMode,autoScrollEnabled,autoUpdatesChannel}"
    - "{autoUploadSessions,availableModels,availableModelsMatch,awsAuthRefresh,awsCredentialExport}"
    - "{bashEditDiffEnabled,bashOutputMaxChars,blockedMarketplaces,channelsEnabled,claudeMd}"
    - "{claudeMdExcludes,cleanupPeriodDays,companyAnnouncements,crossSessionInbound}"
    - "{customHeadersHelper,daemonColdStart,defaultShell,defaultView,deniedMcpServers,deniedModels}"
    - "{desktopMcpServersListScope,desktopSessionCleanupPeriodDays,dialogExpiry,disableAgentView}"
    - "{disableAllHooks,disableArtifact,disableAutoMode,disableBundledSkills}"
    - "{disableClaudeAiConnectors,disableCommandPluginSources,disableDeepLinkRegistration}"
    - "{disabledMcpjsonServers,disableRemoteControl,disableReplyCheck,disableSideloadFlags}"
    - "{disableSkillShellExecution,disableWindowsBashCommandSplit,disableWorkflows}"
    - "{downloadsMirrorUrl,editorMode,effortLevel,emojiCompletionEnabled}"
    - "{enableAllProjectMcpServers,enableArtifact,enabledMcpjsonServers,enabledPlugins}"
    - "{enableWorkflows,enforceAvailableModels,env,extraKnownMarketplaces,fallbackModel,fastMode}"
    - "{fastModePerSessionOptIn,feedbackDrafts,feedbackSurveyRate,fileCheckpointingEnabled}"
    - "{fileSuggestion,footerLinksRegexes,forceLoginGatewayUrl,forceLoginMethod,forceLoginOrgUUID}"
    - "{forceRemoteSettingsRefresh,gatewayInternalNetworks,gcpAuthRefresh,hooks}"
    - "{httpHookAllowedEnvVars,idleCompaction,includeCoAuthoredBy,includeGitInstructions}"
    - "{inferenceIdpOidc,inputNeededNotifEnabled,isolatePeerMachines,keybindingFlavor,language}"
    - "{lockedEffortLevel,managedMcpServers,managedSourcesBehavior,maxEffortLevel,maxProseWidth}"
    - "{minimumVersion,model,modelOverrides,modelPicker,modelPricing,modelSettings}"
    - "{otelHeadersHelper,outputStyle,parentSettingsBehavior,permissions,plansDirectory}"
    - "{pluginConfigs,pluginRedirects,pluginSuggestionMarketplaces,pluginTrustMessage,policyHelper}"
    - "{precomputeCompactionEnabled,preferredNotifChannel,prefersReducedMotion,prependPlugins}"
    - "{processWrapper,promptCacheTtl,promptSuggestionEnabled,proxyAuthHelper,prUrlTemplate,remote}"
    - "{remoteControlAtStartup,requiredMaximumVersion,requiredMinimumVersion,respectGitignore}"
    - "{respondToBashCommands,sandbox,showClearContextOnPlanAccept,showMessageTimestamps}"
    - "{showThinkingSummaries,showTurnDuration,skillListingBudgetFraction,skillListingMaxDescChars}"
    - "{skillOverrides,skipAutoPermissionPrompt,skipDangerousModePermissionPrompt}"
    - "{skipWebFetchPreflight,spellcheck,spinnerTipsEnabled,spinnerTipsOverride,spinnerVerbs}"
    - "{sshConfigs,sshHostCommands,statusLine,strictKnownMarketplaces}"
    - "{strictPluginOnlyCustomization,subagentPromptCacheTtl,subagentStatusLine,switchModelsOnFlag}"
    - "{syncClaudeAiPlugins,syncClaudeAiSkills,syntaxHighlightingDisabled,taskOutputMaxChars}"
    - "{teammateMode,terminalProgressBarEnabled,terminalTitleFromRename,theme,timeFormat,timeZone}"
    - "{todoFeatureEnabled,tui,ultracode,useAutoModeDuringPlan,verbose,viewMode}"
    - "{vimInsertModeRemaps,voice,voiceEnabled,wheelScrollAccelerationEnabled}"
    - "{workflowKeywordTriggerEnabled,workflowSizeGuideline,worktree,wslInheritsWindowsSettings}"
  permission_keys:
    - "{allow,ask,deny,defaultMode,additionalDirectories,disableBypassPermissionsMode}"
    - "{disableAutoMode,denyInsteadOfPrompting,webFetchAllowRulesSkipAsk,blockReadsExemptPaths}"
    - "{block{Reads,Writes}OutsideWorkingDirectories,workingDirectories{AsGiven,Exclude}}"
  # With one of these misspelt or misplaced, something is surely not as its author thinks.
  control_keys: [name, description, tools, disallowedTools, permissionMode, hooks, permissions,
                 allow, ask, deny, defaultMode, sandbox, env, disable-model-invocation, mcpServers,
                 allowedTools]
  wide_permissions:
    - regex: '^(?:Bash|PowerShell)(?:\((?:\*+|\*:\*|(?:sudo|sh|bash|zsh|eval)[ :]\*)\))?$'

  # A hook gets all of this on its standard input, and no host sets such a variable.
  unset_variables:
    - "CLAUDE_{TOOL,FILE,HOOK,BASH,USER}_*"
    - "CLAUDE_{TOOL,FILE,FILES,COMMAND,PROMPT,NOTIFICATION,MESSAGE,EVENT_TYPE}"
    - "{TOOL_{INPUT,OUTPUT,RESULT,RESPONSE,NAME,SUCCESS,ARGS}*,USER_PROMPT,PROMPT}"
  # The homes of containers and package managers, which are the same for everyone.
  shared_homes: [node, vscode, ubuntu, runner, linuxbrew, Shared, Public, user, app]

  # Programs that are given a hook's script as an argument.
  posix_shells: [sh, bash, dash, zsh]
  powershells: ["{powershell,pwsh}{,.exe}"]
  script_runners: ["python*", node, deno, bun, tsx, npx, uv, ruby, perl, php, env, exec]

  # Not searched for instructions, and not expected in a fresh clone.
  generated_folders: [node_modules, vendor, build, dist, target, out, venv, .venv, __pycache__]
  # Not searched either: what they hold is for another project, or is broken on purpose.
  sample_folders: ["{,__}{fixture,template,example,sample,test}{,s}{,__}", testdata]
  local_files: [.claude/state, ".claude/state/*", "*.local.*", .env, "*/.env"]

  # What starts a requirement's id, for `harness-view docs-graph`.
  id_prefixes: [FR, NFR, BR, US, UC, OI, AS, ADR, TASK, DP, CO, INT, SCR, BF, SH, DS, DT, R]
