#include "check/cases/examples.hpp"

#include "guards/approve/approval.hpp"
#include "guards/secrets/redactor.hpp"
#include "ports/all_hosts.hpp"

namespace harness::check {
namespace {

bool is_triggered(const effects::ToolCall& call, const policy::Policy& policy,
                  workspace::Facts& facts) {
  if (call.trigger != policy::Trigger::secret_output) {
    return true;
  }
  const effects::CallContext context(call.cwd, policy, facts);
  return !guards::Redactor({policy, context.project, facts, call.cwd})
              .find(call.trigger_text)
              .empty();
}

// Empty if the example holds.
std::string problem_with(const policy::Example& example, const policy::ActiveRule& active,
                         const policy::Policy& policy) {
  workspace::FakeDisk facts(example.given);
  const effects::ToolCall call = call_of(example);
  if (active.rule.verdict == policy::Verdict::approve) {
    const auto approval = guards::approve(call, policy, facts);
    if (static_cast<bool>(approval) == (example.expected == policy::Verdict::approve)) {
      return {};
    }
    return approval ? fmt::format("expected {}, got approve", name_of(example.expected))
                    : "expected approve, but " + approval.error().message;
  }
  guards::Decision decision;
  if (is_triggered(call, policy, facts)) {
    decision = guards::decide(call, policy, facts);
  }
  const auto finding = [&](const std::string& rule) {
    const auto* enforced = base::find_by(decision.findings, &guards::Finding::rule, rule);
    return enforced != nullptr ? enforced
                               : base::find_by(decision.observed, &guards::Finding::rule, rule);
  };
  if (const auto* failure = finding(guards::unreadable_rule)) {
    return failure->reason;
  }
  using policy::Verdict;
  const Verdict got = finding(active.rule.id) != nullptr ? active.rule.verdict : Verdict::allow;
  if (got == example.expected || active.verdict == Verdict::allow) {
    return {};
  }
  return fmt::format("expected {}, got {}", name_of(example.expected), name_of(got));
}

}  // namespace

effects::ToolCall call_of(const policy::Example& example) {
  auto call =
      ports::make_call(workspace::FakeDisk::root, example.tool, *base::parse_json(example.input));
  call.trigger = example.trigger;
  call.trigger_text = example.trigger_text;
  call.failures = example.failures;
  call.host = base::or_else(example.host, call.host);
  call.permission_mode = base::or_else(example.permission_mode, "default");
  call.has_changed_content = !example.given.dirty.empty();
  return call;
}

ExampleReport run_examples(const policy::Policy& policy, std::size_t first_layer) {
  ExampleReport report;
  std::map<std::pair<std::size_t, std::string>, policy::Policy> by_pack;
  for (const policy::ActiveRule* active : policy.all_rules()) {
    if (active->layer < first_layer) {
      continue;
    }
    const auto& layers = policy.layers();
    const auto [entry, is_new] = by_pack.try_emplace(
        {active->layer, active->rule.pack},
        std::vector(layers.begin(),
                    layers.begin() + static_cast<std::ptrdiff_t>(active->layer) + 1));
    if (is_new) {
      (void)entry->second.use_only({active->rule.pack});
    }
    const auto examples = layers[active->layer].examples(active->number);
    if (!examples.empty()) {
      ++report.rules;
    }
    for (const policy::Example& example : examples) {
      ++report.examples;
      if (std::string problem = problem_with(example, *active, entry->second); !problem.empty()) {
        report.failures.push_back({active->rule.id, example.origin,
                                   effects::summary_of(call_of(example)), std::move(problem)});
      }
    }
  }
  return report;
}

}  // namespace harness::check
