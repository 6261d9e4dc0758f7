#include "guards/decide.hpp"

#include "effects/trace.hpp"
#include "guards/board/board_facts.hpp"
#include "guards/checkpoints/at_risk.hpp"
#include "guards/gate/gate_facts.hpp"
#include "guards/judge/judge.hpp"
#include "guards/secrets/secret_facts.hpp"

namespace harness::guards {
namespace {

Decision decide_each_part(const ToolCall& call, const policy::Policy& policy,
                          workspace::Facts& facts, std::vector<Observation>* observations) {
  Decision whole;
  for (const ToolCall& part : parts_of(call)) {
    Decision own = decide(part, policy, facts, observations);
    for (Finding& finding : own.findings) {
      if (base::find_by(whole.findings, &Finding::rule, finding.rule) == nullptr) {
        whole.add(std::move(finding));
      }
    }
    base::append(whole.gaps, own.gaps);
    whole.to_save.files.merge(own.to_save.files);
    whole.to_save.is_whole = whole.to_save.is_whole || own.to_save.is_whole;
  }
  return whole;
}

}  // namespace

Decision decide(const ToolCall& call, const policy::Policy& policy, workspace::Facts& facts,
                std::vector<Observation>* observations) {
  const bool can_stop = call.trigger == policy::Trigger::before_call;
  if (!can_stop && policy.rules_under(policy::index_key(call.trigger)).empty()) {
    return {};
  }

  if (!call.parts.empty()) {
    return decide_each_part(call, policy, facts, observations);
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
  if (!traced && can_stop) {
    const std::string cause = redactor.quote(traced.error().message, 400);
    decision.add(
        cannot_judge(cause, "Correct the call, or split it into simpler ones.").findings.front());
  }
  return decision;
}

}  // namespace harness::guards
