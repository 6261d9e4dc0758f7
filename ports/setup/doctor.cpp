#include "ports/setup/doctor.hpp"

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
