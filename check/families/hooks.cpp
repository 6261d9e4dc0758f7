#include "check/families/families.hpp"
#include "check/known_names.hpp"
#include "check/prose.hpp"
#include "ports/all_hosts.hpp"

namespace harness::check {
namespace {

using Runner = ScriptCall::Runner;

std::string without_extension(const std::string& file) { return file.substr(0, file.rfind('.')); }

std::string command_of(const Hook& hook) {
  std::string command = hook.handler["command"].text();
  for (const Json& argument : hook.handler["args"].items()) {
    command += fmt::format(" {}", argument.text());
  }
  return command;
}

void check_absent(const Repository& repository, const Hook& hook, const std::string& file,
                  Report& report) {
  const std::string twin = without_extension(file) + (file.ends_with(".sh") ? ".ps1" : ".sh");
  const bool is_generated =
      KnownNames(repository.policy, "generated_folders").has(file.substr(0, file.find('/')));
  if ((file.ends_with(".sh") || file.ends_with(".ps1")) && repository.scripts.contains(twin)) {
    report.add("hook-flavour", hook.place,
               fmt::format("{} is registered, but {} is shipped", file, twin),
               fmt::format("register {}, or add {}", twin, file));
  } else if (!is_generated) {
    report.add("hook-missing", hook.place, fmt::format("the hook script {} does not exist", file),
               "restore the script, or remove its registration");
  }
}

void check_start(const Hook& hook, const ScriptCall& call, const Script& script, Report& report) {
  const bool by_posix = call.runner == Runner::itself || call.runner == Runner::posix_shell;
  const bool has_interpreter = call.runner == Runner::itself && script.text.starts_with("#!");
  if (call.file.ends_with(".ps1") && by_posix && !has_interpreter) {
    report.add("hook-flavour", hook.place,
               fmt::format("{} is not started by PowerShell", call.file),
               "start it with `pwsh -NoProfile -File`");
  } else if (call.file.ends_with(".sh") && call.runner == Runner::powershell) {
    report.add("hook-flavour", hook.place, fmt::format("{} is started by PowerShell", call.file),
               "start it with `bash`");
  } else if (call.runner == Runner::itself && !script.is_executable) {
    report.add("hook-not-exec", hook.place, fmt::format("{} is not executable", call.file),
               fmt::format("run `chmod +x {}`, and commit the mode", base::shell_quote(call.file)));
  } else if ((has_interpreter || call.runner == Runner::posix_shell) &&
             script.text.substr(0, script.text.find('\n')).ends_with('\r')) {
    report.add("hook-not-exec", {call.file}, "the script has CRLF line endings, which break it",
               "convert it to LF, and keep it so with `eol=lf` in .gitattributes");
  }
}

void check_call(const Repository& repository, const Hook& hook, const ScriptCall& call,
                Report& report) {
  if (repository.parked_files.contains(call.file)) {
    return;
  }
  if (const auto script = repository.scripts.find(call.file); script != repository.scripts.end()) {
    check_start(hook, call, script->second, report);
  } else {
    check_absent(repository, hook, call.file, report);
  }
  const ports::EntrySpec& entries = hook.host->spec().entries;
  if (call.follows_cwd && !entries.start_at_root && !entries.project_variable.empty()) {
    report.add("hook-relative", hook.place,
               fmt::format("{} is not found once the agent has changed folder", call.file),
               fmt::format("write \"${{{}}}/{}\"", entries.project_variable, call.file));
  }
}

// Whether it is meant to stop calls. One that only logs or formats may fail open.
bool blocks(const Repository& repository, const Hook& hook) {
  static const base::Regex refusal =
      *base::Regex::compile(R"(\bexit[ (]+2\b|["'](?:deny|block)\\?["']|\bharness"? hook\b)");
  const auto refuses = [&](const ScriptCall& call) {
    const auto script = repository.scripts.find(call.file);
    return script != repository.scripts.end() && refusal.matches(script->second.text);
  };
  return hook.event == ports::default_host().event_for(ports::EventKind::before_call) &&
         (refusal.matches(command_of(hook)) || std::ranges::any_of(*hook.calls, refuses));
}

void check_fails_closed(const Hook& hook, Report& report) {
  if (hook.handler["async"].is_true()) {
    report.add("hook-fail-open", hook.place, "an `async` hook cannot block a call",
               "remove `async`");
  } else if (!hook.host->spec().entries.fail_closed.key.empty() &&
             hook.handler["onFailure"].text() != "block") {
    report.add("hook-fail-open", hook.place,
               "the call goes ahead if this hook crashes, is missing or times out",
               R"(add `"onFailure": "block"` beside `command`)");
  }
}

// The words of all that registers a hook, and of the scripts so reached, which may load helpers.
Names words_in_use(const Repository& repository) {
  static const base::Regex word = *base::Regex::compile(R"((?m)^[ \t]*#[^\n]*|[\w-]+)");
  Names words;
  const auto add = [&](std::string_view text) {
    for (std::string& match : matches_in(text, word)) {
      words.insert(std::move(match));
    }
  };
  for (const Hook& hook : repository.hooks) {
    add(command_of(hook));
  }
  for (const SettingsFile& settings : repository.settings) {
    add(settings.content ? (*settings.content)["statusLine"]["command"].text() : settings.text);
  }
  for (const Document& document : repository.documents) {
    if (const auto* entry = document.matter.find("hooks")) {
      add(document.text.substr(entry->offset, entry->length));
    }
  }
  const Names registered = words;
  for (const auto& [file, script] : repository.scripts) {
    if (registered.contains(without_extension(file.substr(file.rfind('/') + 1)))) {
      add(script.text);
    }
  }
  return words;
}

void check_all_registered(const Repository& repository, Report& report) {
  const Names words = words_in_use(repository);
  for (const auto& entry : repository.scripts) {
    const std::string& file = entry.first;
    const std::string name = without_extension(file.substr(file.rfind('/') + 1));
    const auto is_used = [&](const std::string& part) { return words.contains(part); };
    if (file.starts_with(".claude/hooks/") && !name.starts_with('_') &&
        !std::ranges::all_of(base::split_words(name, ". "), is_used) &&
        !repository.parked_files.contains(file)) {
      report.add("hook-unregistered", {file}, "no hook runs this script",
                 "register it in .claude/settings.json, or remove it");
    }
  }
}

}  // namespace

void check_hooks(const Repository& repository, Report& report) {
  for (const Hook& hook : repository.hooks) {
    if (!hook.calls) {
      report.add("hook-not-exec", hook.place,
                 fmt::format("the shell cannot read this command: {}", hook.calls.error().message),
                 "correct the command");
      continue;
    }
    for (const ScriptCall& call : *hook.calls) {
      check_call(repository, hook, call, report);
    }
    if (blocks(repository, hook)) {
      check_fails_closed(hook, report);
    }
  }
  check_all_registered(repository, report);
}

}  // namespace harness::check
