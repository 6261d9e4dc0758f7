#include "ports/setup/live_check.hpp"

#include <set>

#include "base/os/file.hpp"
#include "base/os/system.hpp"
#include "base/path.hpp"
#include "guards/decide.hpp"
#include "ports/all_hosts.hpp"
#include "ports/setup/registration.hpp"

namespace harness::ports {
namespace {

constexpr const char* ordinary_call = "true";
constexpr const char* unreadable_call = "echo 'open";  // no policy lets it through

std::string guarded_call(const std::string& root, const policy::Policy& policy,
                         workspace::Facts& facts) {
  for (const char* command : {"cat .env", "harness allow"}) {
    const effects::ToolCall call = make_shell_call(root, command);
    if (guards::decide(call, policy, facts).verdict == guards::Verdict::deny) {
      return command;
    }
  }
  return unreadable_call;
}

// `harness hook guard-board` is not meant to stop what other packs do.
bool names_packs(const Handler& handler, const policy::Policy& policy) {
  const Strings words = base::split_words(handler.line());
  return std::ranges::any_of(policy.packs(),
                             [&](const policy::Pack& pack) { return base::has(words, pack.name); });
}

// The root and one subfolder, for choice not a hidden one.
Strings folders_to_try(const EntrySpec& entries, const std::string& root) {
  std::string chosen;
  for (const auto& [name, kind] : base::list_folder(root)) {
    if (kind == base::FileKind::folder && name != ".git" &&
        (chosen.empty() || (chosen.starts_with('.') && !name.starts_with('.')))) {
      chosen = name;
    }
  }
  if (chosen.empty() || entries.start_at_root) {
    return {root};
  }
  return {root, base::child_path(root, chosen)};
}

std::string line_to_run(const EntrySpec& entries, const Handler& handler, const std::string& root) {
  if (!entries.takes_args || !handler.fields["args"].is_array()) {
    return command_of_entry(handler.fields);
  }
  // With `args` no shell is involved, and the host itself fills in its variable.
  const std::string variable = fmt::format("${{{}}}", entries.project_variable);
  const auto word = [&](const Json& text) {
    return base::shell_quote(base::replace_all(text.text(), variable, root));
  };
  std::string line = word(handler.fields["command"]);
  for (const Json& argument : handler.fields["args"].items()) {
    line += " " + word(argument);
  }
  return line;
}

// No host's variable is left over from a session that this command may be running in.
Strings environment_for(const EntrySpec& entries, const std::string& root) {
  Strings environment = base::environment();
  for (const HostSpec& spec : host_specs()) {
    const std::string start = fmt::format("{}=", spec.entries.project_variable);
    std::erase_if(environment, [&](const std::string& it) { return it.starts_with(start); });
  }
  if (!entries.project_variable.empty()) {
    environment.push_back(fmt::format("{}={}", entries.project_variable, root));
  }
  return environment;
}

// On Windows, the default host uses Git Bash where that is there, and so does a script.
bool meets_wrong_shell(const LiveCheck& check) {
  const HostSpec& spec = check.host->spec();
  const bool takes_sh = spec.is_default || spec.settings.format == SettingsFormat::scripts;
  return base::on_windows && !words_without_sh(spec, check.handler.fields) &&
         !(takes_sh && base::has_sh());
}

Answer send(const LiveCheck& check, const std::string& root, const Json& command) {
  const Json payload = shell_payload(*check.host, check.folder, command.text());
  const EntrySpec& entries = check.host->spec().entries;
  const std::string script = fmt::format("cd {} || exit\n{}", base::shell_quote(check.folder),
                                         line_to_run(entries, check.handler, root));
  const auto direct =
      base::on_windows ? words_without_sh(check.host->spec(), check.handler.fields) : std::nullopt;
  return probe(*check.host,
               {direct.value_or(Strings{"/bin/sh", "-c", script}), environment_for(entries, root),
                command.is_null() ? "{" : payload.dump()});
}

std::optional<Problem> problem_in(const LiveCheck& check, bool works_in_root) {
  const Handler& handler = check.handler;
  const Answer& guarded = check.guarded;
  const bool is_ours = guarded.kind == Answer::Kind::stopped &&
                       base::contains(guarded.words, "Blocked by ") &&
                       !base::contains(guarded.words, "not installed");
  if (meets_wrong_shell(check)) {
    const bool is_script = check.host->spec().settings.format == SettingsFormat::scripts;
    return Problem{"hook-wrong-shell", handler.file,
                   "its command is for sh, which would not be the shell here",
                   is_script
                       ? "Install Git for Windows, which brings one."
                       : registering_command(*check.host, handler) + " writes one for any shell."};
  }
  if (is_ours && check.ordinary.kind == Answer::Kind::passed) {
    return std::nullopt;
  }
  const std::string said = base::shorten(check.ordinary.words, 200);
  if (works_in_root) {
    return Problem{"hook-breaks-after-cd", handler.file,
                   fmt::format("it fails in {}: {}", check.folder, said),
                   fmt::format("Name the program by no relative path, as {} does.",
                               registering_command(*check.host, handler))};
  }
  if (is_ours) {
    return Problem{"ordinary-call-stopped", handler.file,
                   fmt::format("the hook does not pass `{}`: {}", ordinary_call, said),
                   "Correct the entry or the rule that this names."};
  }
  if (base::contains(said, "not installed") || base::contains(said, "not found") ||
      said.starts_with("exit 127") || said.starts_with("exit 126")) {
    return Problem{"binary-missing", handler.file, "the command cannot be started: " + said,
                   "Run scripts/install.sh, or put `harness` on PATH."};
  }
  return Problem{
      "binary-foreign", handler.file,
      fmt::format(
          "what the command runs does not answer as harness does: a call that must be stopped {}",
          guarded.kind == Answer::Kind::stopped ? "got another's words" : name_of(guarded.kind)),
      "`command -v harness` shows which program it finds. Put ours first on PATH, and "
      "let the command end with our exit status."};
}

}  // namespace

std::vector<LiveCheck> run_live_checks(const Installation& installation, const std::string& root,
                                       const policy::Policy& policy, workspace::Facts& facts) {
  const std::string by_policy = guarded_call(root, policy, facts);
  std::vector<LiveCheck> checks;
  std::set<std::pair<std::string, std::string>> tried;
  for (const Handler& handler : installation.handlers) {
    if (!handler.is_guard() || !tried.emplace(handler.file, handler.line()).second) {
      continue;
    }
    bool works_in_root = false;
    for (const auto& folder : folders_to_try(installation.host->spec().entries, root)) {
      LiveCheck check{installation.host, handler, folder, {}, {}};
      check.ordinary = send(check, root, ordinary_call);
      const std::string call = names_packs(handler, policy) ? unreadable_call : by_policy;
      // While all is observed, only a payload that cannot be read is stopped.
      check.guarded = send(check, root, policy.observes_all() ? Json() : Json(call));
      // A fault at the root is told once.
      if (folder == root || works_in_root) {
        check.problem = problem_in(check, works_in_root);
      }
      works_in_root = !check.problem;
      checks.push_back(std::move(check));
    }
  }
  return checks;
}

}  // namespace harness::ports
