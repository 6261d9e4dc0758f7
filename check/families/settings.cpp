#include "base/glob.hpp"
#include "check/families/families.hpp"
#include "check/known_names.hpp"
#include "check/source_files.hpp"
#include "policy/patterns.hpp"
#include "ports/fields.hpp"

namespace harness::check {
namespace {

using Use = SettingsFile::Use;

// A syntax error reads "line 3, column 5: ...".
int line_in(std::string_view error) {
  const Strings words = base::split_words(error, " ,:");
  const bool has_line = words.size() > 1 && words[0] == "line";
  return has_line ? static_cast<int>(base::parse_integer(words[1]).value_or(1)) : 1;
}

// A rule such as `Read(./.env.*)`.
bool catches_env_example(std::string_view rule) {
  if (!rule.starts_with("Read(") || !rule.ends_with(')')) {
    return false;
  }
  std::string_view glob = rule.substr(5, rule.size() - 6);
  for (const std::string_view anchor : {"./", "/", "/**/"}) {
    glob = base::without_prefix(glob, anchor);
  }
  return base::path_glob_matches(glob, ".env.example");
}

void check_rule(const Repository& repository, const SettingsFile& settings, std::string_view list,
                std::size_t index, Report& report) {
  const std::string& rule = (*settings.content)["permissions"][list].items()[index].text();
  const Place place = settings.place_of(fmt::format("permissions.{}[{}]", list, index));
  const std::string tool = rule.substr(0, rule.find('('));
  const KnownNames tools(repository.policy, "known_tools");
  if (base::is_identifier(tool) && base::is_upper(tool[0]) && !tools.has(tool)) {
    const auto slip = slip_for(tool, tools.plain());
    report.add("permission-rule", place,
               fmt::format("the rule `{}` names no tool{}", rule, did_you_mean(slip)),
               "correct the name, or add it to the list `known_tools` in the policy",
               slip.has_value());
  } else if (list == "deny" && catches_env_example(rule)) {
    report.add("deny-env-example", place,
               fmt::format("`{}` also denies .env.example, which holds no secret", rule),
               "name the files that do, as in `Read(.env)` and `Read(.env.local)`",
               report.is_strict && repository.has_file(".env.example"));
  } else if (list == "allow" && settings.is_shared() &&
             policy::PatternMatcher(repository.policy).in_list("wide_permissions", rule)) {
    report.warn("permission-wide", place,
                fmt::format("`{}` lets any command run with no prompt, for everyone", rule),
                "allow the commands that are needed, as in `Bash(npm test *)`");
  }
}

void check_permissions(const Repository& repository, const SettingsFile& settings, Report& report) {
  const Json& content = *settings.content;
  for (const std::string_view list : {"allow", "ask", "deny"}) {
    for (std::size_t i = 0; i < content["permissions"][list].items().size(); ++i) {
      check_rule(repository, settings, list, i, report);
    }
  }
  if (!settings.is_shared()) {
    return;
  }
  const char* const fix = "leave that choice to each person's own settings";
  if (content["permissions"]["defaultMode"].text() == "bypassPermissions") {
    report.warn("permission-wide", settings.place_of("permissions.defaultMode"),
                "`bypassPermissions` asks to skip every prompt, for everyone", fix);
  }
  if (content["enableAllProjectMcpServers"].is_true()) {
    report.warn("permission-wide", settings.place_of("enableAllProjectMcpServers"),
                "any server that is added to .mcp.json starts with no prompt, for everyone", fix);
  }
  require_no_home(repository, content["statusLine"]["command"].text(),
                  settings.place_of("statusLine.command"), report);
}

// `prefix` is empty or ends in a dot.
void check_keys(const Repository& repository, const SettingsFile& settings, const Json& object,
                const std::string& prefix, Report& report) {
  const KnownNames known(repository.policy, prefix.empty() ? "settings_keys" : "permission_keys");
  const KnownNames controls(repository.policy, "control_keys");
  for (const auto& [key, value] : object.members()) {
    if (known.has(key) || !base::is_letter(base::char_at(key, 0)) ||
        base::is_one_of(key, {"name", "description", "comment", "version"})) {
      continue;
    }
    const auto slip = slip_for(key, known.plain());
    const bool is_misplaced =
        controls.has(key) || base::has(settings.host->spec().entries.all_events, key);
    const bool is_certain = (is_misplaced && key != "tools") ||
                            (slip && (slip->has_same_letters || controls.has(slip->meant)));
    const bool is_empty = (value.is_object() && value.members().empty()) ||
                          (value.is_array() && value.items().empty());
    Finding& finding = report.add(
        "settings-key", settings.place_of(prefix + key),
        fmt::format("{} does not read `{}{}` here{}", settings.host->spec().title, prefix, key,
                    did_you_mean(slip)),
        key == "mcpServers" ? "move the servers to .mcp.json" : "correct it, move it or remove it",
        is_certain && !is_empty);
    if (slip && is_certain && object[slip->meant].is_null()) {
      finding.mends = settings.renaming(prefix + key, slip->meant);
    }
  }
}

void check_faults(const SettingsFile& settings, Report& report) {
  const ports::HostSpec& host = settings.host->spec();
  const bool is_whole = settings.use == Use::settings;
  const Json& content = *settings.content;
  const Json judged = is_whole || !content["hooks"].is_object()
                          ? Json()
                          : Json::object({{"hooks", content["hooks"]}});
  for (const auto& fault : settings.host->faults_in(settings.file, is_whole ? content : judged)) {
    report.add("settings-invalid", settings.place_of(fault.key),
               fmt::format("{}, so {} drops {}", fault.message, host.title,
                           is_whole ? "the whole file" : "the hook"),
               fault.fix);
  }
  for (const auto& fault : settings.host->skipped_in(is_whole ? content : judged)) {
    const bool is_rule = fault.key.starts_with("permissions.");
    Finding& finding =
        report.add(is_rule ? "permission-rule" : "settings-invalid", settings.place_of(fault.key),
                   is_rule ? fault.message
                           : fmt::format("{}, so {} drops the hook", fault.message, host.title),
                   fault.fix, fault.is_certain);
    if (!fault.wrong.empty()) {
      finding.mends = settings.replacing(fault.key, '"' + fault.wrong, '"' + fault.right);
    }
  }
}

void check_off_switch(const Repository& repository, const SettingsFile& settings, Report& report) {
  const ports::KeyValue& off = settings.host->spec().settings.off_switch;
  if (ports::is_set_to(*settings.content, off) == true) {
    report.add("hooks-disabled", settings.place_of(off.key),
               fmt::format("`{}` switches every hook off, the user's too", off.key), "remove it",
               base::find_by(repository.hooks, &Hook::host, settings.host) != nullptr);
  }
}

}  // namespace

void check_settings(const Repository& repository, Report& report) {
  for (const SettingsFile* file : repository.every_settings_file()) {
    const SettingsFile& settings = *file;
    if (!settings.is_shared() && is_tracked(repository, settings.file)) {
      report.warn("local-settings", {settings.file}, "one person's settings are committed",
                  fmt::format("run `git rm --cached {}`, and ignore it", settings.file));
    }
    if (!settings.content) {
      const std::string& error = settings.content.error().message;
      report.add("settings-json", {settings.file, line_in(error)},
                 fmt::format("the file does not parse: {}", error),
                 "correct it; until then nothing in the file applies");
      continue;
    }
    if (settings.host != nullptr) {
      check_faults(settings, report);
    }
    if (settings.host != nullptr && settings.use == Use::settings) {
      check_off_switch(repository, settings, report);
    }
    if (settings.holds_permissions()) {
      check_keys(repository, settings, *settings.content, "", report);
      check_keys(repository, settings, (*settings.content)["permissions"], "permissions.", report);
      check_permissions(repository, settings, report);
    }
  }
}

}  // namespace harness::check
