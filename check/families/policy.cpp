#include "base/path.hpp"
#include "check/cases/examples.hpp"
#include "check/families/families.hpp"
#include "check/policy_warnings.hpp"
#include "ports/all_hosts.hpp"
#include "workspace/project.hpp"

namespace harness::check {
namespace {

// From "FILE:LINE", with or without more after it.
Place place_in(std::string_view origin, const Repository& repository) {
  if (!base::is_below(origin, repository.root)) {
    return {workspace::policy_file_name};
  }
  const auto parts = base::split(base::path_below(origin, repository.root), ':');
  const auto line = base::parse_integer(base::at_or(parts, 1));
  return {std::string(parts[0]), static_cast<int>(line.value_or(1))};
}

std::string_view cause_in(std::string_view error) {
  const auto end = error.find(": ");
  return end == std::string_view::npos ? error : error.substr(end + 2);
}

void check_env_example(const Repository& repository, Report& report) {
  const policy::Policy& policy = repository.policy;
  const std::string root = workspace::FakeDisk::root;
  workspace::FakeDisk facts({.files = {{".env.example", "API_KEY=\n"}}});
  const Json input = Json::object({{"file_path", root + "/.env.example"}});
  const guards::Decision decision =
      guards::decide(ports::make_call(root, "Read", input), policy, facts);
  for (const guards::Finding& finding : decision.findings) {
    if (finding.verdict != policy::Verdict::deny) {
      continue;
    }
    Place place = {workspace::policy_file_name};
    for (const policy::ActiveRule* active : policy.all_rules()) {
      if (active->layer > 0 && active->rule.id == finding.rule) {
        place = place_in(active->rule.origin, repository);
      }
    }
    report.prefer(
        "deny-env-example", place,
        fmt::format("the rule `{}` denies .env.example, which holds no secret", finding.rule),
        "exempt it with `unless: {reads: \"**/.env.example\"}`");
  }
}

}  // namespace

void check_policy(const Repository& repository, Report& report) {
  if (repository.policy_error) {
    const std::string& error = repository.policy_error->message;
    report.add("policy-load", place_in(error, repository), cause_in(error),
               "correct the policy; until it loads, the hook blocks every call but a repair");
  }
  if (repository.policy.layers().size() == 1) {
    return;
  }
  for (const auto& failure : run_examples(repository.policy, 1).failures) {
    report.add("policy-example", place_in(failure.origin, repository),
               fmt::format("{}: {}: {}", failure.rule, failure.problem, failure.call),
               "correct the rule or the example; `harness explain` shows how a call is judged");
  }
  for (const auto& [name, place] : repository.policy_strays) {
    report.warn("policy-load", place_in(place, repository),
                fmt::format("`{}` has to come from the user's or the organisation's policy", name),
                "see that everyone has it, as the hook blocks every call where it is missing");
  }
  for (const auto& [origin, message] : policy_warnings(repository.policy)) {
    report.warn("policy-dead-rule", place_in(origin, repository), message,
                "correct the rule; `harness explain` shows what a call comes down to");
  }
  check_env_example(repository, report);
}

}  // namespace harness::check
