// Hooks that never start: the event or the matcher is one that never comes.

#include "check/families/families.hpp"
#include "check/known_names.hpp"
#include "ports/all_hosts.hpp"

namespace harness::check {
namespace {

void check_event(const SettingsFile& settings, const std::string& event, Report& report) {
  const ports::HostSpec& host = settings.host->spec();
  const Strings events(host.entries.all_events.begin(), host.entries.all_events.end());
  const auto slip = slip_for(event, events);
  // A newer host's own would be written as its present ones are, and be no other host's.
  const auto starts_alike = [&](const std::string& known) {
    return base::is_upper(known[0]) == base::is_upper(event[0]);
  };
  const bool is_foreign = base::has(ports::default_host().spec().entries.all_events, event) &&
                          !base::has(events, "PreToolUse");
  const bool may_be_new = !slip && !is_foreign && std::ranges::all_of(event, base::is_letter) &&
                          std::ranges::any_of(events, starts_alike);
  const std::string key = "hooks." + event;
  Finding& finding = report.add(
      "hook-event", settings.place_of(key),
      fmt::format("{} has no event `{}`, so these hooks never run{}", host.title, event,
                  did_you_mean(slip)),
      slip ? "correct its name" : fmt::format("use one such as {} or {}", events[0], events[1]),
      !may_be_new);
  if (slip && (*settings.content)["hooks"][slip->meant].is_null()) {
    finding.mends = settings.renaming(key, slip->meant);
  }
}

Strings tools_of(const Repository& repository, const ports::HostSpec& host) {
  if (host.is_default) {
    return KnownNames(repository.policy, "known_tools").plain();
  }
  Strings tools(host.inert_tools.begin(), host.inert_tools.end());
  for (const ports::ToolSpec& tool : host.tools) {
    tools.emplace_back(tool.name);
  }
  for (const ports::GuardedCalls& calls : host.guarded) {
    tools.insert(tools.end(), calls.names.begin(), calls.names.end());
  }
  return tools;
}

// One group's matcher, against all that the host tries it on.
struct Matcher {
  const SettingsFile& settings;
  std::string key;
  std::string text;
  Strings choices;
  bool is_on_tools;

  void check(Report& report) const {
    const std::string_view separators = settings.host->spec().entries.matcher_separators;
    const bool is_list = std::ranges::all_of(text, [&](char c) {
      return base::is_word_char(c) || c == '-' || base::contains(separators, c);
    });
    if (is_list) {
      check_names(base::split_words(text, separators), report);
    } else {
      check_regex(report);
    }
  }

  void check_names(const Strings& names, Report& report) const {
    const auto is_live = [&](const std::string& name) {
      return base::has(choices, name) || (is_on_tools && names_mcp_tool(name));
    };
    const bool some_is_live = std::ranges::any_of(names, is_live);
    for (const std::string& name : names) {
      const auto slip = slip_for(name, choices);
      const bool is_server = name.starts_with("mcp__");
      // Beside a name that matches, one that does not is mostly another host's, and harmless.
      if (is_live(name) ||
          (some_is_live && !is_server && (!slip || base::has(names, slip->meant)))) {
        continue;
      }
      Finding& finding = report_dead(
          name,
          is_server ? fmt::format("; did you mean `{}__.*`?", base::without_suffix(name, "__"))
                    : did_you_mean(slip),
          (slip || is_server) && settings.host->spec().is_default, report);
      if (slip && names.size() == 1) {
        finding.mends = settings.replacing(key, name, slip->meant);
      }
    }
  }

  void check_regex(Report& report) const {
    // The hosts' regexes have these, and RE2 has not.
    static const base::Regex beyond_us = *base::Regex::compile(R"(\(\?<?[=!]|\\[1-9k]|\[\^\])");
    static const base::Regex like_a_rule = *base::Regex::compile(R"(^\w+\(.*[ :/.]|==|\\\.| )");
    const auto regex = base::Regex::compile(text);
    const auto matches = [&](const std::string& choice) { return regex->matches(choice); };
    if (beyond_us.matches(text) || (regex && std::ranges::any_of(choices, matches))) {
      return;
    }
    if (!regex) {
      report_dead(text, "; it is no regex", true, report);
    } else if (like_a_rule.matches(text)) {
      report_dead(text, "; it is tried on the name alone", true, report);
    } else if (!is_on_tools || !(base::contains(text, "mcp") || base::contains(text, "__"))) {
      report_dead(text, "", false, report);
    }
  }

  [[nodiscard]] bool names_mcp_tool(const std::string& name) const {
    const ports::HostSpec& host = settings.host->spec();
    if (name.starts_with("mcp__")) {
      return base::contains(base::after(name, "mcp__"), "__");
    }
    return !host.is_default && (name.starts_with("mcp") || base::contains(name, "__"));
  }

  Finding& report_dead(std::string_view name, std::string_view more, bool is_certain,
                       Report& report) const {
    return report.add("hook-matcher", settings.place_of(key),
                      fmt::format("the matcher `{}` matches {}{}", name,
                                  is_on_tools ? "no tool" : "nothing", more),
                      is_on_tools ? "name the tool as the host does, and test its input in the hook"
                                  : fmt::format("use any of {}", base::join(choices, ", ")),
                      is_certain);
  }
};

void check_matchers(const Repository& repository, const SettingsFile& settings,
                    const Json::Member& event, Report& report) {
  const ports::HostSpec& host = settings.host->spec();
  const auto* fixed = base::find_by(host.entries.matcher_choices, &ports::KeyValue::key, event.key);
  if (fixed == nullptr && !base::has(host.entries.tool_events, event.key)) {
    return;
  }
  const Strings choices =
      fixed != nullptr ? base::split_words(fixed->value) : tools_of(repository, host);
  for (std::size_t i = 0; i < event.value.items().size(); ++i) {
    const std::string& text = event.value.items()[i]["matcher"].text();
    if (!base::is_one_of(text, {"", "*"})) {
      const std::string key = base::item_key("hooks." + event.key, i) + ".matcher";
      Matcher{settings, key, text, choices, fixed == nullptr}.check(report);
    }
  }
}

}  // namespace

void check_triggers(const Repository& repository, Report& report) {
  for (const SettingsFile* settings : repository.every_settings_file()) {
    if (settings->host == nullptr || !settings->content ||
        settings->host->spec().settings.format != ports::SettingsFormat::json) {
      continue;
    }
    const ports::Names events = settings->host->spec().entries.all_events;
    for (const Json::Member& event : (*settings->content)["hooks"].members()) {
      const auto& groups = event.value.items();
      if (base::has(events, event.key)) {
        check_matchers(repository, *settings, event, report);
      } else if (!event.key.empty() && !event.key.starts_with('_') &&
                 std::ranges::any_of(groups, &Json::is_object)) {
        check_event(*settings, event.key, report);
      }
    }
  }
}

}  // namespace harness::check
