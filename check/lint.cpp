#include "check/lint.hpp"

#include <tuple>

#include "check/adoption/baseline.hpp"
#include "check/families/families.hpp"
#include "policy/compiler/checks.hpp"

namespace harness::check {
namespace {

auto key_of(const Finding& it) { return std::tie(it.file, it.line, it.check, it.message); }

}  // namespace

std::vector<Finding> findings_in(const Repository& repository, Figures figures) {
  Report report{.is_strict = repository.is_scaffolded()};
  for (const auto family :
       {check_files, check_places, check_settings, check_servers, check_plugins, check_triggers,
        check_hooks, check_commands, check_front_matter, check_seats, check_tables,
        check_references, check_policy, check_board}) {
    family(repository, report);
  }
  if (figures == Figures::checked) {
    check_figures(repository, report);
  }
  std::ranges::sort(report.findings,
                    [](const Finding& a, const Finding& b) { return key_of(a) < key_of(b); });
  std::vector<Finding> kept;
  for (Finding& finding : report.findings) {
    const auto level = policy::level_of(repository.policy, finding.check);
    if (level != policy::CheckLevel::off &&
        (kept.empty() || key_of(kept.back()) != key_of(finding))) {
      if (level) {
        finding.is_warning = *level == policy::CheckLevel::warning;
      }
      kept.push_back(std::move(finding));
    }
  }
  drop_suppressed(repository, kept);
  return kept;
}

Result<std::vector<Finding>> lint(const std::string& root) {
  const auto repository = read_repository(root);
  HARNESS_TRY(repository);
  return findings_in(*repository);
}

}  // namespace harness::check
