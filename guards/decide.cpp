#include "guards/decide.hpp"

#include "effects/trace.hpp"
#include "guards/board/board_facts.hpp"
#include "guards/checkpoints/at_risk.hpp"
#include "guards/gate/gate_facts.hpp"
#include "guards/judge/judge.hpp"
#include "guards/secrets/secret_facts.hpp"

namespace harness::guards {
namespace {

bool has_as_strict(const std::vector<Finding>& findings, const Finding& other) {
  return std::ranges::any_of(findings, [&](const Finding& it) {
    return it.rule == other.rule && it.verdict >= other.verdict;
  });
}

template <typename Test>
void add_findings(Decision& whole, Decision& part, Test is_wanted) {
  for (std::vector<Finding>* findings : {&part.findings, &part.observed}) {
    for (Finding& finding : *findings) {
      if (is_wanted(finding) && !has_as_strict(whole.findings, finding) &&
          !(finding.is_observed && has_as_strict(whole.observed, finding))) {
        whole.add(std::move(finding));
      }
    }
  }
}

void add_to_save(Decision& whole, Decision& part) {
  whole.to_save.files.merge(part.to_save.files);
  whole.to_save.other_trees.merge(part.to_save.other_trees);
  whole.to_save.is_whole = whole.to_save.is_whole || part.to_save.is_whole;
}

Decision decide_once(const ToolCall& call, const policy::Policy& policy, workspace::Facts& facts,
                     std::vector<Observation>* observations) {
  if (!call.parts.empty()) {
    Decision whole;
    for (const ToolCall& part : parts_of(call)) {
      Decision own = decide_once(part, policy, facts, observations);
      add_findings(whole, own, [](const Finding& /*any*/) { return true; });
      add_to_save(whole, own);
      base::append(whole.gaps, own.gaps);
    }
    return whole;
  }

  CallContext context(call.cwd, policy, facts);
  AtRisk at_risk(call, context);
  BoardFacts board(call, context);
  GateFacts gate(call, context);
  const Redactor redactor({policy, context.project, facts, call.cwd});
  SecretFacts secrets(call, context, redactor);
  FactSuppliers suppliers = {{policy::FactSource::checkpoints, &at_risk},
                             {policy::FactSource::secrets, &secrets},
                             {policy::FactSource::board, &board},
                             {policy::FactSource::gate, &gate}};
  Judge judge({call, context, redactor, std::move(suppliers)}, observations);

  const auto traced =
      effects::trace(call, context, [&](const Effect& effect) { judge.consider(effect); });

  Decision decision = std::move(judge).finish();
  decision.gaps = context.gaps.all();
  decision.to_save = std::move(at_risk).finish();
  if (!traced && call.trigger == policy::Trigger::before_call) {
    const std::string cause = redactor.quote(traced.error().message, 400);
    Finding finding =
        cannot_judge(cause, "Correct the call, or split it into simpler ones.").findings.front();
    finding.is_observed = policy.observes_all();
    finding.is_locked = true;  // a locked rule may have been about the part that was not read
    decision.add(std::move(finding));
  }
  return decision;
}

}  // namespace

Decision decide(const ToolCall& call, const policy::Policy& policy, workspace::Facts& facts,
                std::vector<Observation>* observations) {
  const bool can_stop = call.trigger == policy::Trigger::before_call;
  if (!can_stop && policy.rules_under(policy::index_key(call.trigger)).empty()) {
    return {};
  }

  Decision decision = decide_once(call, policy, facts, observations);
  for (const policy::Policy* as_locked : policy.as_locked()) {
    Decision held = decide_once(call, *as_locked, facts, nullptr);
    add_findings(decision, held, [](const Finding& finding) { return finding.is_locked; });
    if (as_locked->lock_on(policy.pack_with(policy::Feature::checkpoints))) {
      add_to_save(decision, held);
    }
  }
  return decision;
}

}  // namespace harness::guards
