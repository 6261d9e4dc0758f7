#include "ports/setup/doctor.hpp"

#include "guards/briefing.hpp"
#include "policy/load.hpp"
#include "ports/all_hosts.hpp"
#include "ports/setup/checkup.hpp"

namespace harness::ports {
namespace {

// The folder that the host has to be started in for the project's hooks to apply.
std::string starting_folder(const HostAdapter& host, const std::string& cwd,
                            const workspace::Project& project) {
  return project.root.empty() ? cwd : host.project_folder(project);
}

void add_live_checks(HostReport& report, std::vector<LiveCheck> checks) {
  report.checks = std::move(checks);
  bool covers_user = false;
  for (const LiveCheck& check : report.checks) {
    covers_user = covers_user || check.handler.is_users;
    if (check.problem) {
      report.problems.push_back(*check.problem);
    }
  }
  if (!report.checks.empty() && !covers_user) {
    report.note = report.host->spec().notes.project_only;
  }
}

Problems policy_notes(const policy::Policy& policy, const workspace::Project& project) {
  Problems notes;
  Strings observed;
  std::string file;
  for (const policy::ActiveRule* active : policy.all_rules()) {
    if (policy.is_in_force(*active) && active->is_observed) {
      observed.push_back(active->rule.id);
      file = policy.settings_of(active->decided_by).file;
    }
  }
  if (policy.observes_all()) {
    notes.push_back(
        {"observing", file, "`mode: observe`: nothing is stopped, only logged",
         "`harness log --summary` shows what would have been. Then take the line out."});
  } else if (!observed.empty()) {
    notes.push_back({"observing", file,
                     fmt::format("{} observed, so they stop nothing: {}",
                                 base::counted(observed.size(), "rule"),
                                 base::shorten(base::join(observed, ", "), 300)),
                     "`harness log --summary` shows what they would have stopped."});
  }
  if (const std::string off = guards::switched_off_by_project(policy); !off.empty()) {
    notes.push_back({"rules-switched-off", project.policy_file, off,
                     "If that is not what you want, name them under `locked` in your own policy."});
  }
  const Strings& own = project.user_policy_files;
  for (std::size_t layer = 1; layer < policy.layers().size() && own.size() > 1; ++layer) {
    const policy::Settings& settings = policy.settings_of(layer);
    if (settings.file == own.back() && !settings.locked.empty()) {
      notes.push_back({"locks-by-variable", own.back(),
                       "it is found only through XDG_CONFIG_HOME, which a project can set",
                       fmt::format("Link it from {}, which is always read.", own.front())});
    }
  }
  return notes;
}

}  // namespace

bool DoctorReport::is_clean() const {
  return problems.empty() &&
         std::ranges::all_of(hosts, [](const HostReport& it) { return it.problems.empty(); });
}

DoctorReport examine_hosts(const std::string& cwd, const workspace::Project& project,
                           workspace::Facts& facts) {
  DoctorReport report;
  const auto policy = policy::load_policy(project, {.use_cache = false});
  if (!policy) {
    report.problems.push_back(broken_policy(policy.error()));
  } else {
    report.warnings = policy_notes(*policy, project);
    report.observes = policy->observes_all();
  }
  for (const HostAdapter* host : all_hosts()) {
    const Installation installation = read_installation(*host, project);
    if (!installation.is_registered()) {
      continue;
    }
    HostReport& own =
        report.hosts.emplace_back(HostReport{host, {}, problems_on_disk(installation, project)});
    if (policy) {
      add_live_checks(
          own, run_live_checks(installation, starting_folder(*host, cwd, project), *policy, facts));
      base::append(own.problems, superseded_scripts(installation, *policy));
    }
  }
  if (report.hosts.empty()) {
    report.problems.push_back({"not-registered", "", "the hook is registered in no host",
                               "Run `harness install`, or `harness port --tool all`."});
  }
  return report;
}

}  // namespace harness::ports
