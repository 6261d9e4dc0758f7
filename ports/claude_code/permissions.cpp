#include "ports/claude_code/permissions.hpp"

#include "base/glob.hpp"
#include "base/os/file.hpp"
#include "base/os/system.hpp"
#include "base/path.hpp"

namespace harness::ports {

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
