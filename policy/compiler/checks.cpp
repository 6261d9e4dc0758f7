#include "policy/compiler/checks.hpp"

#include <array>

namespace harness::policy {
namespace {

constexpr auto check_table = std::to_array<Check>({
    {"unreadable", "Every file of the harness can be read."},
    {"settings-json", "Settings files parse."},
    {"settings-invalid", "No value makes a host drop a settings file or a hook."},
    {"hooks-disabled", "Settings do not switch all hooks off."},
    {"deny-env-example", "No deny rule catches .env.example."},
    {"settings-key", "The host reads every key of its settings."},
    {"permission-rule", "Every permission rule can match a call."},
    {"permission-wide", "Shared settings do not take every prompt away."},
    {"local-settings", "One person's settings are not committed."},
    {"home-path", "Shared settings name nobody's home."},
    {"secret-in-settings", "Shared settings hold no secret."},
    {"mcp-server", "Every MCP server is one that the host takes."},
    {"plugin-manifest", "A plugin's manifest is one that the host takes."},
    {"marketplace", "Every plugin of a marketplace can be installed."},
    {"not-loaded", "Every file lies where the host looks for it."},
    {"front-matter", "Front matter parses."},
    {"front-matter-key", "The host reads every key of the front matter."},
    {"subagent-duplicate", "No two subagents have one name."},
    {"skill-description", "A skill says when to use it."},
    {"rule-paths", "A rule's paths match some file."},
    {"hook-event", "Every hook is for an event that the host has."},
    {"hook-matcher", "Every matcher matches something."},
    {"hook-variable", "A hook uses only variables that the host sets."},
    {"hook-exit-code", "A hook that means to block a call exits with 2."},
    {"hook-timeout", "A timeout is in the host's unit."},
    {"hook-unquoted", "A hook works in a folder with a space in its path."},
    {"hook-missing", "Every registered hook script exists."},
    {"hook-not-exec", "Every registered hook can be started."},
    {"hook-relative", "Every registered hook script is found after a cd."},
    {"hook-flavour", "A .sh or .ps1 script fits its registration."},
    {"hook-fail-open", "A hook that blocks calls also blocks when it fails."},
    {"hook-unregistered", "Every script in .claude/hooks is registered or parked."},
    {"seat-frontmatter", "A subagent has a name, a description and legal values."},
    {"spawn-boundary", "Only one subagent holds Agent."},
    {"review-readonly", "Reviewers cannot edit files."},
    {"unknown-tool", "Tool lists name real tools."},
    {"skill-missing", "Every skill that a subagent lists is installed."},
    {"agent-ref", "Every subagent that is named exists."},
    {"routing", "Where there is a routing table, the instructions name every subagent."},
    {"tier-table", "The tier table agrees with the subagents."},
    {"command-ref", "Every slash command that is to be run exists."},
    {"cite-missing", "Every cited rule, script or linked file exists."},
    {"nested-claude", "Every import and link in a CLAUDE.md or AGENTS.md exists."},
    {"unresolved-var", "No template variable is left."},
    {"policy-load", "The project's policy loads."},
    {"policy-example", "The examples of the project's rules pass."},
    {"policy-dead-rule", "Every rule of the project can match a call."},
    {"board", "The task board agrees with its files."},
    {"figure", "With --figures: documents quote each figure as its command prints it."},
});

}  // namespace

std::span<const Check> all_checks() { return check_table; }

Strings check_ids() {
  Strings ids;
  for (const Check& check : check_table) {
    ids.emplace_back(check.id);
  }
  return ids;
}

std::string level_list_of(std::string_view check) { return fmt::format("checks/{}", check); }

std::optional<CheckLevel> level_of(const Policy& policy, std::string_view check) {
  const Strings stated = policy.list_entries(level_list_of(check));
  const Strings names = check_level_names();
  const auto name = std::ranges::find(names, base::last_or(stated));
  if (name == names.end()) {
    return std::nullopt;
  }
  return static_cast<CheckLevel>(name - names.begin());
}

}  // namespace harness::policy
