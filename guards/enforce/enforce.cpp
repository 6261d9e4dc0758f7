#include "guards/enforce/enforce.hpp"

#include "guards/checkpoints/save.hpp"
#include "guards/enforce/conversation.hpp"
#include "guards/enforce/decision_log.hpp"
#include "guards/enforce/passes.hpp"
#include "guards/gate/gate_records.hpp"
#include "guards/judge/finding.hpp"

namespace harness::guards {
namespace {

Finding cannot_save(const Unsaved& unsaved, const CallContext& context) {
  return {
      .rule = "files.cannot-save",
      .pack = std::string(context.policy.pack_with(policy::Feature::checkpoints)),
      .verdict = Verdict::ask,
      .reason = fmt::format("The call would destroy work that git has no copy of, and {} "
                            "could not be saved first: {}.",
                            describe_files(unsaved.paths, context), base::printable(unsaved.cause)),
      .is_observed = context.policy.observes_all()};
}

// Whether it logged a line.
bool log_observed(const ToolCall& call, const Decision& decision, const policy::Policy& policy,
                  const workspace::Project& project) {
  Decision would_be;
  for (Finding finding : decision.observed) {
    finding.is_observed = false;
    would_be.add(std::move(finding));
  }
  drop_advice_given(would_be, call, project);
  return !would_be.findings.empty() &&
         log_decision(call, would_be, policy, project,
                      Json::object({{"verdict", "observe"}, {"would", name_of(would_be.verdict)}}));
}

}  // namespace

// The verdict stands whether or not the log can be written.
Decision enforce(const ToolCall& call, Decision decision, const policy::Policy& policy,
                 const workspace::Project& project, workspace::Facts& facts) {
  if (decision.script_steps) {
    note_script_steps(*decision.script_steps, call, project);
  }
  const bool is_approved =
      stops(decision.verdict) && !decision.refuses_pass() && spend_pass(project, call);
  if (is_approved) {
    (void)log_decision(call, decision, policy, project,
                       Json::object({{"verdict", "override"}, {"step", "used"}}));
    decision.verdict = Verdict::allow;
    decision.findings.clear();
  }

  if (decision.verdict != Verdict::deny && !decision.to_save.is_empty()) {
    CallContext context(project, policy, facts);
    const Unsaved unsaved = save_before(call, decision.to_save, context);
    if (!unsaved.paths.empty() && !is_approved) {
      decision.add(cannot_save(unsaved, context));
    }
  }

  drop_advice_given(decision, call, project);
  const bool logs_allowed = !log_observed(call, decision, policy, project) &&
                            policy.logs_allowed() && call.trigger == policy::Trigger::before_call;
  const bool is_logged = !is_approved && (decision.verdict != Verdict::allow || logs_allowed);
  if (is_logged && log_decision(call, decision, policy, project)) {
    decision.id = fingerprint(call, project).substr(0, id_length);
  }
  return decision;
}

Decision decide_and_enforce(const ToolCall& call, const policy::Policy& policy,
                            const workspace::Project& project, workspace::Facts& facts) {
  const auto conclude = [&](Decision decision) {
    return enforce(call, std::move(decision), policy, project, facts);
  };
  const auto refuse = [&](const Error& error) {
    Finding finding = cannot_judge("the dispatch cannot be recorded: " + error.message).findings[0];
    finding.is_observed = policy.observes_all();
    Decision decision;
    decision.add(std::move(finding));
    return conclude(std::move(decision));
  };

  // The content id is the slow part, and needs no lock.
  const auto line = dispatch_line(call, policy, project, facts);
  if (!line) {
    return refuse(line.error());
  }
  if (line->is_null()) {
    return conclude(decide(call, policy, facts));
  }

  auto writer = open_verify_ledger(project, facts);
  if (!writer) {
    return refuse(writer.error());
  }
  const auto ledger = VerifyLedger::read(project, facts);
  if (!ledger) {
    return refuse(ledger.error());
  }
  Decision decision = conclude(decide(call, policy, facts));
  if (decision.verdict == Verdict::deny || ledger->of_call(dispatch_id(call), "dispatch")) {
    return decision;
  }
  if (const auto recorded = append_durably(*writer, *line); !recorded) {
    return refuse(recorded.error());
  }
  return decision;
}

}  // namespace harness::guards
