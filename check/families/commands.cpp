// Hooks that start, but cannot do what they are written to do.

#include "check/families/families.hpp"
#include "check/known_names.hpp"
#include "check/prose.hpp"
#include "ports/all_hosts.hpp"

namespace harness::check {
namespace {

using base::Regex;

// A hook's command, or a script that it starts.
struct Code {
  Place place;
  std::string text;  // with the lines that are comments left empty
  bool is_script;

  [[nodiscard]] Place place_of(std::string_view part) const {
    const auto before = std::string_view(text).substr(0, text.find(part));
    const auto line = static_cast<int>(std::ranges::count(before, '\n')) + 1;
    return is_script ? Place{place.file, line} : place;
  }
};

std::vector<Code> code_of(const Repository& repository, const Hook& hook) {
  static const Regex comment = *Regex::compile(R"((?m)^[ \t]*(?:#|//|/\*|\* )[^\n]*)");
  std::vector<Code> code = {{hook.place, hook.command(), false}};
  for (const ScriptCall& call : hook.calls ? *hook.calls : std::vector<ScriptCall>()) {
    if (const Script* script = base::lookup(repository.scripts, call.file)) {
      code.push_back(
          {{call.file}, comment.replace(script->text, "", true).value_or(script->text), true});
    }
  }
  return code;
}

bool is_unset(const Repository& repository, const Hook& hook, const std::string& name) {
  const ports::EntrySpec& entries = hook.host->spec().entries;
  const bool is_for_plugins = name == entries.plugin_variable && !hook.source->plugin &&
                              hook.source->use == SettingsFile::Use::settings;
  const auto sets_it = [&](const SettingsFile& it) {
    return it.content && !(*it.content)["env"][name].is_null();
  };
  return (is_for_plugins || base::has(entries.unset_variables, name) ||
          KnownNames(repository.policy, "unset_variables").has(name)) &&
         hook.handler["env"][name].is_null() && std::ranges::none_of(repository.settings, sets_it);
}

void check_hook_variables(const Repository& repository, const Hook& hook,
                          const std::vector<Code>& code, Report& report) {
  static const Regex use = *Regex::compile(
      R"((?:\$\{?(?:env:)?|\benviron(?:\.get\(|\[)["']|\bgetenv\(["']|\bprocess\.env\.)([A-Z]\w+))");
  static const Regex reads_input =
      *Regex::compile(R"(\bstdin\b|\$\(\s*(?:cat|jq|<)|^\s*(?:cat|jq)\b|\bread\b|readFileSync\(0)");
  const auto some_code = [&](const auto& test) { return std::ranges::any_of(code, test); };
  const bool has_input = some_code([](const Code& it) { return reads_input.matches(it.text); });
  for (const Code& part : code) {
    const Strings uses = matches_in(part.text, use);
    Strings names;
    for (const std::string& name : Names(uses.begin(), uses.end())) {
      const auto assigns = [&](const Code& it) {
        return Regex::compile(fmt::format(R"(\b{0}\s*=|\b(?:read|in|for)\b.*?[^${{]\b{0}\b)", name))
            ->matches(it.text);
      };
      // A script may well have a second source for what the variable would hold.
      if (is_unset(repository, hook, name) && !some_code(assigns) &&
          !(part.is_script && has_input) && !base::contains(part.text, name + ":-$")) {
        names.push_back(name);
      }
    }
    if (names.empty()) {
      continue;
    }
    const bool has_default = base::contains(part.text, names[0] + ":-");
    report.add("hook-variable", part.place_of(names[0]),
               fmt::format("{} does not set ${} for this hook", hook.host->spec().title,
                           base::join(names, " or $")),
               "take it from the JSON on standard input, as with `jq -r .tool_input.file_path`",
               !part.is_script && !has_default);
  }
}

void check_fields_read(const Hook& hook, const std::vector<Code>& code, Report& report) {
  static const Regex guessed = *Regex::compile(R"([ '"(](\.tool_(?:output|result))\b)");
  for (const Code& part : code) {
    const auto field = guessed.first_match(part.text);
    if (field && hook.host->spec().is_default && !base::contains(part.text, "tool_response")) {
      report.warn("hook-variable", part.place_of(*field),
                  fmt::format("the hook's input has no `{}`", *field), "read `.tool_response`");
    }
  }
}

// One that only logs or formats may fail open.
void check_guard(const Hook& hook, const std::vector<Code>& code, Report& report) {
  static const Regex refusal = *Regex::compile(
      R"(\b(?:exit|return|exitCode =)[ (]+2\b|["'](?:deny|block)\\?["']|\bharness"? hook\b)");
  static const Regex exit_one = *Regex::compile(
      R"((?i)\b(?:blocked|blocking|denied|refus|forbidden|not allowed)(?s:.){0,300}?\b(exit[ (]+1)\b)");
  const ports::HostSpec& host = hook.host->spec();
  const auto& [closing_key, closing_value] = host.entries.fail_closed;
  const bool fails_closed =
      !closing_key.empty() && hook.handler[closing_key].dump() == closing_value;
  if (std::ranges::none_of(code, [](const Code& it) { return refusal.matches(it.text); })) {
    for (const Code& part : code) {
      const auto exit = exit_one.first_match(part.text);
      if (exit && !fails_closed && !host.entries.are_flat) {
        const auto from = static_cast<std::size_t>(exit->data() - part.text.data());
        report.warn("hook-exit-code", part.place_of(std::string_view(part.text).substr(from)),
                    "exit status 1 does not block a call", "exit with 2");
      }
    }
  } else if (hook.handler["async"].is_true()) {
    report.add("hook-fail-open", hook.place, "an `async` hook cannot block a call",
               "remove `async`");
  } else if (!closing_key.empty() && !fails_closed) {
    report.prefer("hook-fail-open", hook.place,
                  "the call goes ahead if this hook crashes, is missing or times out",
                  fmt::format(R"(add `"{}": {}` beside `command`)", closing_key, closing_value));
  }
}

void check_timeout(const Hook& hook, Report& report) {
  const ports::EntrySpec& entries = hook.host->spec().entries;
  const std::int64_t stated = hook.handler[entries.timeout_key].integer().value_or(0);
  const std::string key = fmt::format("{}.{}", hook.key, entries.timeout_key);
  // 1,800 and 3,600 are meant as seconds.
  const bool is_long = !entries.counts_milliseconds && !entries.guesses_milliseconds &&
                       stated >= 1000 && stated % 500 == 0;
  const bool is_short = entries.counts_milliseconds && stated > 0 && stated <= 120;
  if (is_long || is_short) {
    const std::int64_t meant = is_long ? (stated + 500) / 1000 : stated * 1000;
    report
        .add("hook-timeout", hook.source->place_of(key),
             fmt::format("this timeout is {} {}", stated, is_long ? "seconds" : "milliseconds"),
             fmt::format("write {}", meant), is_short)
        .mends = hook.source->replacing(key, std::to_string(stated), std::to_string(meant));
  }
}

void check_quotes(const Hook& hook, Report& report) {
  const ports::EntrySpec& entries = hook.host->spec().entries;
  const std::string& command = hook.handler["command"].text();
  if (entries.quotes_variables || hook.handler["args"].is_array()) {
    return;
  }
  for (const std::string_view name : {entries.project_variable, entries.plugin_variable}) {
    const std::size_t unquoted = count_unquoted(command, name);
    if (unquoted == 0) {
      continue;
    }
    Finding& finding =
        report.warn("hook-unquoted", hook.place,
                    fmt::format("${} has no quotes, so a space in the path breaks the hook", name),
                    fmt::format(R"(write "${}")", name));
    for (const auto& form : {fmt::format("${}", name), fmt::format("${{{}}}", name)}) {
      base::append(finding.mends, hook.source->replacing(hook.command_key(), form,
                                                         fmt::format(R"(\"{}\")", form)));
    }
    if (finding.mends.size() != unquoted) {
      finding.mends.clear();
    }
  }
}

}  // namespace

void require_no_home(const Repository& repository, std::string_view text, const Place& place,
                     Report& report) {
  static const Regex home =
      *Regex::compile(R"((?:^|[\s"'=])(?:/home|/Users|[A-Z]:[\\/]+Users)[\\/]+([\w.-]+))");
  const auto name = home.first_match(text);
  if (name && !KnownNames(repository.policy, "shared_homes").has(*name)) {
    report.warn("home-path", place,
                fmt::format("this path is in the home of `{}`, which nobody else has", *name),
                "start it at the project's folder or $HOME, or move it to the local settings");
  }
}

void check_commands(const Repository& repository, Report& report) {
  for (const Hook* hook : repository.every_hook()) {
    const std::vector<Code> code = code_of(repository, *hook);
    check_hook_variables(repository, *hook, code, report);
    if (hook->host->spec().comes_before_call(hook->event)) {
      check_guard(*hook, code, report);
    }
    check_fields_read(*hook, code, report);
    check_timeout(*hook, report);
    check_quotes(*hook, report);
    if (hook->source->is_shared()) {
      require_no_home(repository, hook->command(), hook->place, report);
    }
  }
}

}  // namespace harness::check
