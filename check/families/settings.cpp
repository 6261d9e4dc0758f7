#include "base/glob.hpp"
#include "check/families/families.hpp"

namespace harness::check {
namespace {

// A syntax error reads "line 3, column 5: ...".
int line_in(std::string_view error) {
  const Strings words = base::split_words(error, " ,");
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

void check_denials(const Repository& repository, const SettingsFile& settings, Report& report) {
  const auto& rules = (*settings.content)["permissions"]["deny"].items();
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (catches_env_example(rules[i].text())) {
      Finding& finding = report.add(
          "deny-env-example", settings.place_of(base::item_key("permissions.deny", i)),
          fmt::format("`{}` also denies .env.example, which holds no secret", rules[i].text()),
          "name the files that do, as in `Read(.env)` and `Read(.env.local)`");
      finding.is_warning = !repository.has_file(".env.example");
    }
  }
}

void check_values(const SettingsFile& settings, Report& report) {
  const ports::HostSpec& host = settings.host->spec();
  for (const auto& fault : settings.host->faults_in(settings.file, *settings.content)) {
    report.add("settings-invalid", settings.place_of(fault.key),
               fmt::format("{}, so {} drops the whole file", fault.message, host.title), fault.fix);
  }
  if (const auto key = host.settings.off_switch.key; (*settings.content)[key].is_true()) {
    report.add("hooks-disabled", settings.place_of(key),
               fmt::format("`{}` switches every hook off, the user's too", key), "remove it");
  }
}

}  // namespace

void check_settings(const Repository& repository, Report& report) {
  for (const SettingsFile& settings : repository.settings) {
    if (!settings.content) {
      const std::string& error = settings.content.error().message;
      report.add("settings-json", {settings.file, line_in(error)},
                 fmt::format("the file does not parse: {}", error),
                 "correct the JSON; until then nothing in the file applies");
    } else if (settings.holds_permissions()) {
      check_values(settings, report);
      check_denials(repository, settings, report);
    }
  }
}

}  // namespace harness::check
