# Where each finding counts in `harness-view assess`, and how heavily. A finding of the lint that
# is only a warning is low, and one that is not listed here is a low one of docs.
safety:
  high: [settings-json, settings-invalid, hooks-disabled, hook-missing, hook-not-exec, hook-flavour,
         policy-load, review-readonly, spawn-boundary, hook-event, hook-matcher, secret-in-settings]
  medium: [hook-relative, hook-fail-open, hook-unregistered, policy-example, unreadable,
           hook-variable, hook-timeout, permission-rule, settings-key, front-matter-key]
  low: [deny-env-example, hook-exit-code, hook-unquoted, permission-wide, policy-dead-rule,
        local-settings, home-path]
cost_control:
  high: [agent-tools]
  medium: [agent-model, rule-scoping, no-dispatch-gate, tier-table, seat-frontmatter]
  low: [agent-effort, unknown-tool]
traceability:
  medium: [task-owner-missing, agent-ref, command-ref, skill-missing, ledger-broken, not-loaded,
           front-matter, subagent-duplicate, mcp-server, plugin-manifest, marketplace]
  low: [routing, skill-not-wired]
board_health:
  medium: [board, blocked-no-unblocker]
docs:
  medium: [nested-claude, cite-missing, unresolved-var]
  low: [instruction-length]
