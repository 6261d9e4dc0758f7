#include "guards/judge/finding.hpp"

#include "base/path.hpp"
#include "effects/inline/library.hpp"
#include "guards/secrets/redactor.hpp"
#include "shell/unknown.hpp"

namespace harness::guards {
namespace {

constexpr std::size_t max_shown = 160;
constexpr std::size_t max_looked_at = 8192;

// A message has to name its file, so of a path only a key is hidden.
std::string safe_path(const policy::Policy& policy, std::string_view path) {
  std::string text(path.substr(0, max_looked_at));
  std::set<std::string> hidden;
  Redactor(policy).hide(text, hidden);
  return base::printable(base::shorten(text, max_shown));
}

// As arguments of a command in the call's folder. Many become the one folder that holds them.
std::string paths_for_shell(Strings paths, const JudgedCall& judged) {
  constexpr std::size_t most = 3;
  if (paths.size() > most) {
    std::string folder = paths.front();
    while (!std::ranges::all_of(paths, [&](const auto& it) {
      return base::is_within(it, folder);
    }) && folder != "/") {
      folder = std::string(base::parent_path(folder));
    }
    paths = {folder};
  }
  const std::string cwd = workspace::follow_links(judged.call.cwd, judged.context.facts);
  for (auto& path : paths) {
    if (base::is_within(path, cwd)) {
      path = base::or_else(base::path_below(path, cwd), ".");
    }
    path = base::shell_quote(safe_path(judged.context.policy, shell::display(path)));
  }
  return base::join(paths, " ");
}

// The value of a placeholder that names what matched. None for any other name.
std::optional<std::string> matched_value(std::string_view name, EffectSubject& subject,
                                         const JudgedCall& judged) {
  const Effect& effect = subject.effect();
  const CallContext& context = judged.context;
  if (name == "command") {
    return describe_command(effect, judged);
  }
  // Where the effect is not about a branch or a seat, they are those of the call.
  using enum EffectKind;
  if (name == "branch" && !base::has(std::array{commits, pushes, drops}, effect.kind)) {
    const auto branch = subject.texts(policy::Field::branch, "").value_or({});
    return safe_text(judged.redactor, branch.empty() ? "?" : branch.front());
  }
  if (name == "seat" && effect.kind != dispatches) {
    return safe_text(judged.redactor, judged.call.seat);
  }
  if (base::is_one_of(name, {"path", "branch", "name", "statement", "seat"})) {
    return describe_subject(effect, judged);
  }
  if (name == "files") {
    return describe_files(subject.lost().empty() ? Strings{effect.subject} : subject.lost(),
                          context);
  }
  if (name == "paths") {
    return paths_for_shell(subject.lost().empty() ? Strings{effect.subject} : subject.lost(),
                           judged);
  }
  if (name == "subject") {
    return safe_text(judged.redactor, effect.git ? effect.git->title.value_or("") : "");
  }
  if (name == "tool") {
    return safe_text(judged.redactor, judged.call.tool);
  }
  if (base::is_one_of(
          name, {"line", "gate", "task", "status", "budget", "model", "secret", "database"})) {
    if (const std::string* detail = base::lookup(subject.details(), name)) {
      return safe_text(judged.redactor, *detail);
    }
    return "?";
  }
  return std::nullopt;
}

std::optional<std::string> list_value(std::string_view name, const policy::Policy& policy) {
  if (!name.starts_with("list:")) {
    return std::nullopt;
  }
  return base::join(policy.list_entries(base::after(name, ":")), ", ");
}

// What follows `{if:LIST}`, up to the next one, is only for a path or a name in that list.
std::string fitting_part(std::string_view text, const Effect& effect, const CallContext& context) {
  constexpr std::string_view mark = "{if:";
  std::string fitting(text.substr(0, text.find(mark)));
  for (auto rest = base::after(text, mark); !rest.empty(); rest = base::after(rest, mark)) {
    if (context.map.in_list(rest.substr(0, rest.find('}')), effect.subject)) {
      fitting += base::after(rest.substr(0, rest.find(mark)), "}");
    }
  }
  return std::string(base::trim(fitting));
}

using Placeholders = std::function<std::optional<std::string>(std::string_view)>;

// In one pass, so that braces in a value stay text.
std::string fill(std::string_view text, const Placeholders& value_of) {
  std::string filled;
  for (auto close = text.find('}'); close != std::string_view::npos; close = text.find('}')) {
    const auto open = text.rfind('{', close);
    std::optional<std::string> value;
    if (open != std::string_view::npos) {
      value = value_of(text.substr(open + 1, close - open - 1));
    }
    if (value) {
      filled.append(text.substr(0, open)).append(*value);
    } else {
      filled.append(text.substr(0, close + 1));
    }
    text.remove_prefix(close + 1);
  }
  return filled.append(text);
}

}  // namespace

std::string safe_text(const Redactor& redactor, std::string_view text) {
  return base::printable(redactor.quote(shell::display(text.substr(0, max_looked_at)), max_shown));
}

std::string describe_files(const Strings& paths, const CallContext& context) {
  constexpr std::size_t most = 5;
  Strings shown;
  for (const auto& path : std::span(paths).first(std::min(paths.size(), most))) {
    shown.push_back(context.map.display(path));
  }
  std::string list = safe_path(context.policy, base::join(shown, ", "));
  if (paths.size() > most) {
    list += fmt::format(" and {} more", paths.size() - most);
  }
  return list;
}

std::string describe_subject(const Effect& effect, const JudgedCall& judged) {
  if (policy::is_on_path(effect.kind)) {
    return safe_path(judged.context.policy, judged.context.map.display(effect.subject));
  }
  return safe_text(judged.redactor, effect.subject);
}

std::string describe_command(const Effect& effect, const JudgedCall& judged) {
  if (!effect.command) {
    return safe_text(judged.redactor, effects::summary_of(judged.call));
  }
  if (const auto function = effects::code::describe_function(*effect.command)) {
    return safe_text(judged.redactor, *function);
  }
  std::string line;
  for (const auto& word : effect.command->words) {
    if (line.size() >= max_looked_at) {
      break;
    }
    base::append_part(line, " ", base::contains_any(word, " \n") ? base::shell_quote(word) : word);
  }
  return safe_text(judged.redactor, line);
}

std::string with_lists_filled(std::string_view text, const policy::Policy& policy) {
  return fill(text, [&](std::string_view name) { return list_value(name, policy); });
}

Finding make_finding(const policy::ActiveRule& active, EffectSubject& subject,
                     const JudgedCall& judged) {
  bool names_match = false;
  const Placeholders value_of = [&](std::string_view name) -> std::optional<std::string> {
    if (auto entries = list_value(name, judged.context.policy)) {
      return entries;
    }
    auto value = matched_value(name, subject, judged);
    names_match = names_match || value;
    return value;
  };

  const policy::Rule& rule = active.rule;
  Finding finding{rule.id, rule.pack, active.verdict, fill(rule.reason, value_of)};
  if (!names_match && !judged.call.tool.empty()) {
    finding.matched = describe_command(subject.effect(), judged);
  }
  finding.instead = fill(fitting_part(rule.instead, subject.effect(), judged.context), value_of);
  finding.repeats = rule.repeats;
  finding.is_observed = active.is_observed;
  finding.is_locked = active.locked_by.has_value();
  finding.refuses_pass = active.refuses_pass;
  finding.decided_by = judged.context.policy.settings_of(active.decided_by).owner;
  if (const Effect& effect = subject.effect(); effect.script) {
    finding.verdict = std::min(finding.verdict, Verdict::ask);
    finding.reason = fmt::format("{}:{}: {}", safe_path(judged.context.policy, effect.origin.file),
                                 effect.origin.line, finding.reason);
    finding.instead.clear();  // it is about a command that the agent would type
  }
  return finding;
}

}  // namespace harness::guards
