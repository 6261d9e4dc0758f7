#include "ports/setup/registration.hpp"

#include "base/glob.hpp"
#include "base/path.hpp"
#include "ports/replies.hpp"

namespace harness::ports {
namespace {

constexpr int timeout_seconds = 30;

// A client that is started from the Dock has neither folder on its PATH.
constexpr std::string_view widen_path = R"(PATH="$PATH:$HOME/.local/bin:/opt/homebrew/bin"; )";
constexpr std::string_view widen_path_in_first_release = R"(PATH="$PATH:$HOME/.local/bin"; )";

// Every command of ours then goes on in one of these ways, which is how we know our own.
constexpr std::string_view find_binary = "command -v harness >/dev/null || ";
constexpr std::string_view start_hook = "harness hook";

// The hook has a deadline of its own. This one also ends a process that can no longer keep it.
constexpr std::string_view start_watched_hook =
    R"(command -v timeout >/dev/null && set -- timeout -s KILL 25; "$@" harness hook)";

// sh and cmd read it alike. Windows PowerShell does not know it.
constexpr std::string_view or_block = " || exit 2";

constexpr std::string_view failure_words =
    "Blocked by harness.cannot-judge: harness is not installed, crashed or hung.";

constexpr std::string_view install_hint =
    R"({"systemMessage": "harness is not installed, so every tool call is blocked. )"
    R"(Run scripts/install.sh in a clone of its repository."})";

// For a host that lets a call run when its hook fails: the shell turns a failure into a block.
std::string on_failure(const HostSpec& spec) {
  const std::string denial(base::trim(denial_for(spec, failure_words)));
  if (spec.replies.denies_with_success) {
    return fmt::format("{{ echo '{}'; echo '{}' >&2; }}", denial, failure_words);
  }
  const std::string to_stdout = denial.empty() ? "" : fmt::format("echo '{}'; ", denial);
  return fmt::format("{{ [ $? = 2 ] && exit 2; {}echo '{}' >&2; exit 2; }}", to_stdout,
                     failure_words);
}

std::string host_option(const HostSpec& spec) {
  return spec.is_default ? "" : fmt::format(" --host {}", spec.host);
}

std::string plain_command(const HostSpec& spec, std::string_view event) {
  return fmt::format("harness hook{} --event {}", host_option(spec), event);
}

// `-Command` would turn the hook's 2 into 1.
std::string powershell_command(const HostSpec& spec, std::string_view event, IfMissing if_missing) {
  std::string command = plain_command(spec, event);
  if (spec.comes_before_call(event)) {
    command += "; if (-not $?) { exit 2 }";
  }
  if (spec.comes_before_call(event) && if_missing != IfMissing::warn) {
    return command;
  }
  return fmt::format("if (Get-Command harness -ErrorAction Ignore) {{ {} }}; exit 0", command);
}

// Whether the one command of an entry is given to another shell on Windows. A script names its own.
bool changes_shell(const HostSpec& spec) {
  return spec.entries.powershell_key.empty() && (spec.settings.format == SettingsFormat::json ||
                                                 spec.settings.format == SettingsFormat::toml);
}

// Nobody's `install` takes such entries away from the teammates who need them.
bool is_for_any_shell(const Json& value) {
  return names_only_us(value) || std::ranges::any_of(value.items(), is_for_any_shell) ||
         std::ranges::any_of(value.members(), is_for_any_shell, &Json::Member::value);
}

bool holds_ours(const Json& group) {
  return std::ranges::any_of(group["hooks"].items(), is_our_entry);
}

// From the list of one event, whether that has groups or bare handlers.
void remove_ours(Json& list) {
  std::vector<Json> kept;
  for (Json& item : list.items()) {
    if (holds_ours(item)) {
      auto& handlers = item.find("hooks")->items();
      std::erase_if(handlers, is_our_entry);
      if (handlers.empty()) {
        continue;
      }
    }
    if (!is_our_entry(item)) {
      kept.push_back(std::move(item));
    }
  }
  list.items() = std::move(kept);
}

void put_flat(Json& handlers, Json handler) {
  if (Json* ours = base::find_first(handlers.items(), is_our_entry)) {
    *ours = std::move(handler);
  } else {
    handlers.push(std::move(handler));
  }
}

void put_in_group(Json& groups, std::string_view matcher, Json handler) {
  for (Json& group : groups.items()) {
    if (holds_ours(group) && group["matcher"].text() == matcher) {
      put_flat(*group.find("hooks"), std::move(handler));
      return;
    }
  }
  remove_ours(groups);
  Json group = Json::object();
  if (!matcher.empty()) {
    group.set("matcher", matcher);
  }
  group.set("hooks", Json::array({std::move(handler)}));
  groups.push(std::move(group));
}

void remove_from(Json& settings, const std::function<bool(std::string_view event)>& is_chosen) {
  Json* hooks = settings.find("hooks");
  if (hooks == nullptr) {
    return;
  }
  Strings emptied;
  for (auto& [event, list] : hooks->members()) {
    if (list.items().empty() || !is_chosen(event)) {
      continue;
    }
    remove_ours(list);
    if (list.items().empty()) {
      emptied.push_back(event);
    }
  }
  for (const auto& event : emptied) {
    hooks->erase(event);
  }
  if (!emptied.empty() && hooks->members().empty()) {
    settings.erase("hooks");
  }
}

// Made if it is missing.
Result<Json*> list_for(Json& settings, std::string_view event) {
  if (settings["hooks"].is_null()) {
    settings.set("hooks", Json::object());
  }
  Json& hooks = *settings.find("hooks");
  if (!hooks.is_object()) {
    return Error{"`hooks` must be an object"};
  }
  if (hooks[event].is_null()) {
    hooks.set(event, Json::array());
  }
  if (!hooks[event].is_array()) {
    return Error{fmt::format("`hooks.{}` must be a list", event)};
  }
  return hooks.find(event);
}

}  // namespace

bool runs_our_hook(std::string_view line) {
  const Strings words = base::split_words(line, " \t\r\n\"'\\,[]=");
  const auto is_the_hook = [](const std::string& program, const std::string& argument) {
    return base::is_one_of(base::file_name("/" + program), {"harness", "harness.exe"}) &&
           argument == "hook";
  };
  return std::ranges::adjacent_find(words, is_the_hook) != words.end();
}

bool names_only_us(const Json& entry) {
  const std::string line = line_of_entry(entry);
  return base::glob_matches("harness hook --event *", line) ||
         base::glob_matches("harness hook --host * --event *", line);
}

std::optional<Strings> words_without_sh(const HostSpec& spec, const Json& entry) {
  if (spec.settings.format == SettingsFormat::plugin ||
      runs_our_hook(entry[spec.entries.powershell_key].text())) {
    return Strings{"harness", "hook", "--host", std::string(spec.host)};
  }
  const std::string line = line_of_entry(entry);
  const auto words = base::without_suffix(line, spec.entries.runs_in_cmd ? or_block : "");
  const auto is_plain = [](char c) { return base::is_word_char(c) || base::contains(" .-", c); };
  if (!std::ranges::all_of(words, is_plain)) {
    return std::nullopt;
  }
  return base::split_words(words);
}

IfMissing if_missing_in(std::string_view text) {
  return base::contains(text, unguarded_words) ? IfMissing::warn : IfMissing::block;
}

std::string command_for(const HostSpec& spec, std::string_view event, IfMissing if_missing) {
  if (if_missing == IfMissing::host_blocks && changes_shell(spec)) {
    const bool shell_blocks = spec.entries.runs_in_cmd && spec.comes_before_call(event);
    return plain_command(spec, event).append(shell_blocks ? or_block : "");
  }
  if (!spec.comes_before_call(event)) {
    std::string hint(install_hint);
    if (if_missing == IfMissing::warn) {
      hint = fmt::format(R"({{"systemMessage": "{}."}})", unguarded_words);
    }
    const std::string leave =
        event == "SessionStart" ? fmt::format("{{ echo '{}'; exit 0; }}", hint) : "exit 0";
    return fmt::format("{}{}{}; {}", widen_path, find_binary, leave, plain_command(spec, event));
  }
  const std::string host = host_option(spec);

  // The host quotes this one before each block, so it says little. The shell does the blocking too,
  // for a client that does not fail closed when told to.
  const std::string command =
      can_fail_closed(spec) ? fmt::format("{}{}{}", start_hook, host, or_block)
                            : fmt::format("{}{} || {}", start_watched_hook, host, on_failure(spec));
  if (if_missing != IfMissing::warn) {
    return fmt::format("{}{}", widen_path, command);
  }
  const std::string pass =
      spec.replies.pass.empty() ? "" : fmt::format("echo '{}'; ", spec.replies.pass);
  return fmt::format("{}{}{{ {}echo '{}' >&2; exit 0; }}; {}", widen_path, find_binary, pass,
                     unguarded_words, command);
}

Json entry_for(const HostSpec& spec, std::string_view event, IfMissing if_missing) {
  const EntrySpec& entries = spec.entries;
  Json entry = Json::object();
  if (!entries.are_flat) {
    entry.set("type", "command");
  }
  for (const auto& [key, text] : entries.fixed) {
    entry.set(key, text);
  }
  const std::string command = command_for(spec, event, if_missing);
  entry.set(entries.command_key, command);
  if (if_missing == IfMissing::host_blocks && entries.takes_args) {
    const Strings words = base::split_words(command);
    entry.set(entries.command_key, words.front());
    entry.set("args", Strings(words.begin() + 1, words.end()));
  }
  if (!entries.powershell_key.empty()) {
    entry.set(entries.powershell_key, powershell_command(spec, event, if_missing));
  }
  entry.set(entries.timeout_key, timeout_seconds * (entries.counts_milliseconds ? 1000 : 1));
  if (const auto& [key, value] = entries.fail_closed;
      spec.comes_before_call(event) && !key.empty()) {
    entry.set(key, base::parse_json(value).value_or({}));
  }
  return entry;
}

const std::string& command_of_entry(const Json& entry) {
  for (const HostSpec& spec : host_specs()) {
    if (const Json& command = entry[spec.entries.command_key]; command.is_string()) {
      return command.text();
    }
  }
  return entry["command"].text();
}

std::string line_of_entry(const Json& entry) {
  std::string line = command_of_entry(entry);
  for (const Json& argument : entry["args"].items()) {
    line += " " + argument.text();
  }
  return line;
}

bool is_our_entry(const Json& entry) {
  const std::string& command = command_of_entry(entry);
  if (!command.starts_with(widen_path) && !command.starts_with(widen_path_in_first_release)) {
    return names_only_us(entry);
  }
  const std::string_view rest = base::after(command, "; ");
  return rest.starts_with(find_binary) || rest.starts_with(start_hook) ||
         rest.starts_with(start_watched_hook);
}

Result<> subscribe(const HostSpec& spec, Json& settings, IfMissing if_missing) {
  if (if_missing == IfMissing::block && is_for_any_shell(settings["hooks"])) {
    if_missing = IfMissing::host_blocks;
  }
  for (const auto& [key, value] : spec.entries.header) {
    if (settings[key].is_null()) {
      settings.set(key, base::parse_json(value).value_or({}));
    }
  }
  // A host that converts the default host's settings leaves ours at events that it has no use for.
  if (!spec.is_default) {
    remove_from(settings, [&](std::string_view event) {
      return base::find_by(spec.subscriptions, &KeyValue::key, event) == nullptr;
    });
  }
  for (const auto& [event, matcher] : spec.subscriptions) {
    const auto list = list_for(settings, event);
    HARNESS_TRY(list);
    if (spec.entries.are_flat) {
      put_flat(**list, entry_for(spec, event, if_missing));
    } else {
      put_in_group(**list, matcher, entry_for(spec, event, if_missing));
    }
  }
  return {};
}

void remove_registration(Json& settings) {
  remove_from(settings, [](std::string_view /*event*/) { return true; });
}

bool guards_every_tool(const Json& settings, std::string_view event) {
  const auto runs_the_hook = [](const Json& handler) {
    return runs_our_hook(handler["command"].text() + handler["args"].dump());
  };
  return std::ranges::any_of(settings["hooks"][event].items(), [&](const Json& group) {
    return takes_all(group["matcher"].text()) &&
           std::ranges::any_of(group["hooks"].items(), runs_the_hook);
  });
}

std::string status_line_command() {
  return fmt::format(
      "{}{}{{ cat >/dev/null; echo 'harness is not installed, so the status line named by "
      "$HARNESS_STATUSLINE_RENDERER or ~/.claude/statusline-renderer.json is not drawn' >&2; "
      "exit 0; }}; harness statusline || cat >/dev/null",
      widen_path, find_binary);
}

}  // namespace harness::ports
