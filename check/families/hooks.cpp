#include "check/families/families.hpp"
#include "check/prose.hpp"

namespace harness::check {
namespace {

using Runner = ScriptCall::Runner;

std::string without_extension(const std::string& file) { return file.substr(0, file.rfind('.')); }

void check_absent(const Repository& repository, const Hook& hook, const std::string& file,
                  Report& report) {
  const std::string twin = without_extension(file) + (file.ends_with(".sh") ? ".ps1" : ".sh");
  if ((file.ends_with(".sh") || file.ends_with(".ps1")) && repository.scripts.contains(twin)) {
    report.add("hook-flavour", hook.place,
               fmt::format("{} is registered, but {} is shipped", file, twin),
               fmt::format("register {}, or add {}", twin, file));
  } else if (!repository.may_lack(file)) {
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
    report
        .add("hook-not-exec", hook.place, fmt::format("{} is not executable", call.file),
             fmt::format("run `chmod +x {}`, and commit the mode", base::shell_quote(call.file)))
        .mends = {{call.file}};
  }
  if ((has_interpreter || call.runner == Runner::posix_shell) &&
      script.text.substr(0, script.text.find('\n')).ends_with('\r')) {
    report
        .add("hook-not-exec", {call.file}, "the script has CRLF line endings, which break it",
             "convert it to LF, and keep it so with `eol=lf` in .gitattributes")
        .mends = {{call.file, 0, script.text.size(), base::replace_all(script.text, "\r\n", "\n")}};
  }
}

void check_anchor(const Hook& hook, const ScriptCall& call, Report& report) {
  const ports::EntrySpec& entries = hook.host->spec().entries;
  const bool is_in_plugin = hook.source->plugin.has_value();
  const auto variable = is_in_plugin ? entries.plugin_variable : entries.project_variable;
  const bool is_at_start = !is_in_plugin && base::is_one_of(hook.event, {"SessionStart", "Setup"});
  if (entries.start_at_root || variable.empty() || (is_at_start && hook.matcher == "startup")) {
    return;
  }
  const std::string path(base::without_prefix(call.word, "./"));
  // A session starts again after a compaction, wherever the agent stands then.
  Finding& finding =
      report.add("hook-relative", hook.place,
                 fmt::format("{} is not found {}", call.file,
                             is_in_plugin ? "from a project" : "once the agent has changed folder"),
                 fmt::format("write \"${{{}}}/{}\"", variable, path),
                 !is_at_start && hook.host->spec().is_default);
  const Strings words = base::split_words(hook.handler["command"].text());
  if (base::has(words, call.word) && !base::has(words, "cd") && hook.handler["args"].is_null()) {
    finding.mends = hook.source->replacing(hook.command_key(), call.word,
                                           fmt::format(R"(\"${{{}}}\"/{})", variable, path));
    if (finding.mends.size() != 1) {
      finding.mends.clear();
    }
  }
}

void check_call(const Repository& repository, const Hook& hook, const ScriptCall& call,
                Report& report) {
  const Script* script = base::lookup(repository.scripts, call.file);
  // A plugin's hook may start a script of the project that uses it.
  const bool may_be_absent = call.is_optional || (hook.source->plugin && call.follows_cwd);
  if (repository.parked_files.contains(call.file) || (script == nullptr && may_be_absent)) {
    return;
  }
  if (script == nullptr) {
    check_absent(repository, hook, call.file, report);
    return;
  }
  check_start(hook, call, *script, report);
  if (call.follows_cwd) {
    check_anchor(hook, call, report);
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
  for (const Hook* hook : repository.every_hook()) {
    add(hook->command());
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
      report.prefer("hook-unregistered", {file}, "no hook runs this script",
                    "register it in .claude/settings.json, or remove it");
    }
  }
}

}  // namespace

void check_hooks(const Repository& repository, Report& report) {
  for (const Hook* registered : repository.every_hook()) {
    const Hook& hook = *registered;
    if (!hook.calls) {
      report.add("hook-not-exec", hook.place,
                 fmt::format("the shell cannot read this command: {}", hook.calls.error().message),
                 "correct the command");
      continue;
    }
    for (const ScriptCall& call : *hook.calls) {
      check_call(repository, hook, call, report);
    }
  }
  check_all_registered(repository, report);
}

}  // namespace harness::check
