#include "ports/setup/checkup.hpp"

#include "base/os/file.hpp"
#include "ports/fields.hpp"
#include "ports/host_adapter.hpp"
#include "ports/setup/coverage.hpp"
#include "ports/setup/files/generated.hpp"

namespace harness::ports {
namespace {

// A file that holds none of our hooks can be dropped with no harm to them, unless it holds trust.
Problems dropped_files(const Installation& installation) {
  Problems problems;
  for (const HostFile& file : installation.files) {
    if (!file.mentions_us && !file.path.ends_with(".toml")) {
      continue;
    }
    if (file.error) {
      problems.push_back({"file-unreadable", file.path, "it does not load: " + file.error->message,
                          "Correct the file."});
      continue;
    }
    for (const SettingsFault& fault : installation.host->faults_in(file.path, file.content)) {
      problems.push_back({"file-dropped", file.path,
                          fault.message + ", so the host drops the whole file", fault.fix});
    }
  }
  return problems;
}

// A later file can switch them on again.
Problems disabled_hooks(const Installation& installation) {
  const KeyValue& off_switch = installation.host->spec().settings.off_switch;
  Problems problems;
  for (const HostFile& file : installation.files) {
    const std::optional<bool> is_off = is_set_to(file.content, off_switch);
    if (is_off == true) {
      problems.push_back({"hooks-disabled", file.path,
                          fmt::format("`{}` stops every hook", off_switch.key), "Take it out."});
    } else if (is_off == false) {
      problems.clear();
    }
  }
  return problems;
}

Problems skipped_hooks(const Installation& installation) {
  const std::string_view key = installation.host->spec().settings.off_list;
  Problems problems;
  for (const HostFile& file : installation.files) {
    const auto& skipped = field(file.content, key).items();
    const auto is_skipped = [&](const Handler& it) {
      return it.is_ours() &&
             (base::has(skipped, Json(it.line())) || base::has(skipped, it.fields["name"]));
    };
    if (std::ranges::any_of(installation.handlers, is_skipped)) {
      problems.push_back({"hooks-disabled", file.path, fmt::format("`{}` lists our hook", key),
                          "Take it out of that list."});
    }
  }
  return problems;
}

// A host may skip a plugin or a script that does not load, without a word. Ours is known to load.
Problems changed_files(const Installation& installation) {
  const HostAdapter& host = *installation.host;
  Problems problems;
  for (const Handler& handler : installation.handlers) {
    const std::string text = handler.is_guard() ? base::read_file(handler.file).value_or("") : "";
    // A checkout may give a file CRLF, which only a shell minds.
    const bool is_script = text.starts_with("#!");
    if (is_generated(text) && (is_script ? text : base::replace_all(text, "\r\n", "\n")) !=
                                  generated_text(host.spec(), handler.file, if_missing_in(text))) {
      problems.push_back({"file-changed", handler.file,
                          "it is not what this version writes, and may not run",
                          registering_command(host, handler) + " writes it afresh."});
    }
  }
  return problems;
}

bool runs_script(const Handler& handler, const std::string& name) {
  const std::string line = base::replace_all(handler.line(), "\\", "/");
  return base::contains(line, fmt::format("hooks/{}.sh", name)) ||
         base::contains(line, fmt::format("hooks/{}.ps1", name));
}

}  // namespace

Problems problems_on_disk(const Installation& installation, const workspace::Project& project) {
  Problems problems = dropped_files(installation);
  base::append(problems, disabled_hooks(installation));
  base::append(problems, skipped_hooks(installation));
  base::append(problems, changed_files(installation));
  base::append(problems, installation.host->diagnose(installation, project));
  base::append(problems, coverage_problems(installation));
  return problems;
}

Problems superseded_scripts(const Installation& installation, const policy::Policy& policy) {
  Problems problems;
  for (const policy::Pack& pack : policy.packs()) {
    const Handler* script = base::find_first(
        installation.handlers, [&](const Handler& it) { return runs_script(it, pack.name); });
    if (script == nullptr || !policy.is_on(pack.name)) {
      continue;
    }
    Problem problem{
        "script-superseded", script->file,
        fmt::format("`{}` still runs beside the pack {}, and can stop what the pack allows",
                    script->line(), pack.name),
        "Take its entry out."};
    // `harness toggle` works on the project's settings of the default host alone.
    if (installation.host->spec().is_default && !script->is_users) {
      problem.fix = fmt::format("`harness toggle disable hook/{}` parks the script.", pack.name);
    }
    problems.push_back(std::move(problem));
  }
  return problems;
}

Problem broken_policy(const Error& error) {
  return {"policy-broken", "", "the policy does not load, so calls are blocked: " + error.message,
          "`harness policy check` shows the place."};
}

std::string check_at_session_start(const HostAdapter& host, const workspace::Project& project,
                                   const Result<policy::Policy>& policy) {
  const Installation installation = read_installation(host, project);
  Problems problems;
  if (installation.is_registered()) {
    problems = problems_on_disk(installation, project);
    // The hook is running, so a flag has given the trust that no file shows.
    std::erase_if(problems, [](const Problem& it) { return it.id == "project-untrusted"; });
  }
  if (!policy) {
    problems.push_back(broken_policy(policy.error()));
  }
  if (problems.empty()) {
    return {};
  }
  std::string message = "The harness guards need attention; `harness doctor` checks them in full.";
  for (const Problem& problem : problems) {
    std::string line = problem.file;
    base::append_part(line, ": ", fmt::format("{}. {}", problem.message, problem.fix));
    message += "\n" + base::printable(line);
  }
  return message;
}

}  // namespace harness::ports
