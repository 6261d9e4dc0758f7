#include "ports/claude_code/permissions.hpp"

#include "base/glob.hpp"
#include "base/os/file.hpp"
#include "base/os/system.hpp"
#include "base/path.hpp"

namespace harness::ports {
namespace {

// The tool whose rules on paths hold for this one too; empty for any other.
std::string_view path_rules_for(std::string_view tool) {
  if (base::is_one_of(tool, {"Edit", "Write", "MultiEdit", "NotebookEdit"})) {
    return "Edit";
  }
  return base::is_one_of(tool, {"Read", "Glob"}) ? "Read" : "";
}

// Why the host skips it; none if it does not.
std::optional<SettingsFault> syntax_fault(std::string_view entry, bool allows) {
  const std::string tool(entry.substr(0, entry.find('(')));
  const std::string_view pattern = base::without_suffix(base::after(entry, "("), ")");
  const bool has_pattern = tool.size() < entry.size();
  const bool is_mcp = tool.starts_with("mcp__");
  const auto fault = [](const char* problem, std::string fix) {
    return SettingsFault{"", problem, std::move(fix)};
  };
  if (tool.empty() || has_pattern != entry.ends_with(')')) {
    return fault("it is neither `Tool` nor `Tool(pattern)`", "Correct its brackets.");
  }
  if (!base::contains(tool, '_') && base::is_letter(tool[0]) && !base::is_upper(tool[0])) {
    SettingsFault small =
        fault("a tool's name starts with a capital", "Write it as `Bash(ls *)` is.");
    if (has_pattern && base::is_identifier(tool)) {
      small.wrong = tool;
      small.right = base::upper(tool.substr(0, 1)) + tool.substr(1);
    }
    return small;
  }
  if (allows && base::contains(tool, '*') && !base::glob_matches("mcp__[!*]*__*", tool)) {
    return fault("an allow rule has to name its tool or server", "Name each one.");
  }
  if (has_pattern && (pattern.empty() || pattern == ":*")) {
    return fault("its pattern is empty", fmt::format("Give it one, or write `{}` alone.", tool));
  }
  if (is_mcp && has_pattern && pattern != "*" && !base::contains(pattern, ':')) {
    return fault("an MCP tool's pattern is `parameter:value`", "Take the brackets out.");
  }
  if (tool == "WebFetch" && has_pattern && pattern != "*" && !pattern.starts_with("domain:")) {
    return fault("its pattern does not start with `domain:`", "Write `WebFetch(domain:NAME)`.");
  }
  if (tool == "WebSearch" && pattern != "*" && base::contains_any(pattern, "*?")) {
    return fault("a search takes no wildcard", "Write `WebSearch` alone.");
  }
  if (!path_rules_for(tool).empty() && pattern.ends_with(":*")) {
    return fault("`:*` is only for commands", "Use `*` or `**`.");
  }
  return std::nullopt;
}

std::optional<SettingsFault> fault_in_rule(const Json& entry, const Json& list, bool allows) {
  if (auto fault = syntax_fault(entry.is_string() ? entry.text() : "", allows)) {
    fault->message = fmt::format("the rule {} is skipped: {}", entry.dump(), fault->message);
    return fault;
  }
  const auto [tool, pattern] = parse_permission(entry.text());
  const std::string wanted(path_rules_for(tool));
  const std::string twin = fmt::format("{}({})", wanted, pattern);
  if (!wanted.empty() && !pattern.empty() && !base::has(list.items(), Json(twin)) &&
      wanted != tool) {
    return SettingsFault{"",
                         fmt::format("the rule {} matches no call: only `{}` takes such a path",
                                     entry.dump(), wanted),
                         fmt::format("Write `{}`.", twin),
                         !allows,
                         tool,
                         wanted};
  }
  if (tool == "Bash" && base::contains(base::without_suffix(pattern, ":*"), ":* ")) {
    return SettingsFault{
        "", fmt::format("in the rule {}, the colon has to be in the command too", entry.dump()),
        "Write ` *` for `:*`, which is special only at the end.", false};
  }
  return std::nullopt;
}

bool covers_command(std::string pattern, std::string_view line) {
  if (pattern.ends_with(":*")) {
    pattern.replace(pattern.size() - 2, 2, " *");
  }
  const std::string glob = base::replace_all(base::escape_glob(pattern), "\\*", "*");
  Strings commands = base::split_words(line, "&|;");
  commands.emplace_back(line);
  return std::ranges::any_of(commands, [&](const std::string& command) {
    return base::glob_matches(glob, base::trim(command)) ||
           base::glob_matches(base::without_suffix(glob, " *"), base::trim(command));
  });
}

bool covers_path(std::string_view pattern, std::string_view path, const std::string& root) {
  const std::string_view glob = base::without_prefix(base::without_prefix(pattern, "./"), "/");
  const bool is_anchored = base::contains(pattern, '/');
  return base::path_glob_matches(fmt::format("{}{}", is_anchored ? "" : "**/", glob),
                                 base::path_below(base::resolve_path(root, path), root));
}

}  // namespace

SettingsFaults permission_faults(const Json& permissions) {
  SettingsFaults faults;
  for (const std::string_view name : {"allow", "ask", "deny"}) {
    const Json& list = permissions[name];
    for (std::size_t i = 0; i < list.items().size(); ++i) {
      if (auto fault = fault_in_rule(list.items()[i], list, name == "allow")) {
        fault->key = fmt::format("permissions.{}[{}]", name, i);
        if (name == "allow") {  // to allow more is for a person to do
          fault->wrong.clear();
        }
        faults.push_back(*std::move(fault));
      }
    }
  }
  return faults;
}

bool surely_covers(std::string_view entry, const effects::ToolCall& call) {
  const auto [tool, pattern] = parse_permission(entry);
  if (syntax_fault(entry, false)) {
    return false;
  }
  if (pattern.empty()) {
    return tool == call.tool;
  }
  if (tool == path_rules_for(call.tool)) {
    return covers_path(pattern, call.input["file_path"].text(), call.cwd);
  }
  // A rule on reads also holds for the file of a plain `cat`.
  const std::string_view line = call.input["command"].text();
  if (tool == "Read" && call.tool == "Bash" && line.starts_with("cat ")) {
    return covers_path(pattern, base::after(line, " "), call.cwd);
  }
  return tool == call.tool && covers_command(pattern, line);
}

Permission parse_permission(std::string_view entry) {
  entry = base::trim(entry);
  const std::string_view pattern = base::without_suffix(base::after(entry, "("), ")");
  return {std::string(base::trim(entry.substr(0, entry.find('(')))),
          std::string(pattern == "*" ? "" : base::trim(pattern))};
}

Strings permission_files(const HostAdapter& host, const workspace::Project& project) {
  const SettingsSpec& settings = host.spec().settings;
  Strings files = {host.settings_file(Scope::user, project),
                   host.path_of("~/.claude/remote-settings.json", project)};
  for (const auto& root : {project.root, project.policy_root, project.main_root,
                           base::variable("CLAUDE_PROJECT_DIR").value_or(project.root)}) {
    base::append_once(files, base::child_path(root, settings.project));
    base::append_once(files, base::child_path(root, settings.local));
  }
  for (const char* folder : {"/etc/claude-code", "/Library/Application Support/ClaudeCode"}) {
    files.push_back(base::child_path(folder, "managed-settings.json"));
    const std::string more = base::child_path(folder, "managed-settings.d");
    for (const auto& entry : base::list_folder(more)) {
      if (entry.name.ends_with(".json")) {
        files.push_back(base::child_path(more, entry.name));
      }
    }
  }
  return files;
}

bool may_have_unseen_settings() {
  const auto client = base::parse_integer(base::variable("CLAUDE_PID").value_or(""));
  if (!client) {
    return false;
  }
  const auto words = base::command_line_of(*client);
  return !words || std::ranges::any_of(*words, [](const std::string& word) {
    return word.starts_with("--settings") || word.starts_with("--managed-settings");
  });
}

bool may_cover(const Permission& rule, const effects::ToolCall& call,
               const guards::Approval& approval) {
  // A rule on reads also holds for the files that a command names.
  if (rule.tool == "Read") {
    return approval.reads_files || call.tool != "Bash" || !rule.pattern.empty();
  }
  if (!base::glob_matches(rule.tool, call.tool)) {
    return false;
  }
  if (call.tool != "Bash") {
    return true;
  }
  // Each word of the pattern stands somewhere in a command, as it was typed or as it is run.
  const std::string pattern(base::without_suffix(rule.pattern, ":*"));
  const Strings pieces = base::split_words(pattern, " \t*\"'\\");
  const auto holds_them = [&](std::string_view text) {
    return std::ranges::all_of(pieces, [&](const auto& it) { return base::contains(text, it); });
  };
  return holds_them(effects::command_of(call)) ||
         std::ranges::any_of(approval.commands, holds_them);
}

}  // namespace harness::ports
