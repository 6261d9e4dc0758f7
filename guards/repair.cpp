#include "guards/repair.hpp"

#include "base/path.hpp"
#include "effects/trace.hpp"
#include "guards/judge/effect_subject.hpp"
#include "guards/secrets/redactor.hpp"
#include "policy/load.hpp"

namespace harness::guards {
namespace {

// What the layers that do load have against the call holds even for a repair: on secrets, since
// the broken file may be a link to one, and by the rules that people have written.
Decision what_still_holds(const ToolCall& call, const policy::Policy& below,
                          workspace::Facts& facts) {
  Decision decision;
  for (Finding& finding : decide(call, below, facts).findings) {
    const bool is_on_secrets = finding.pack == below.pack_with(policy::Feature::secret_files);
    const bool is_own_rule = policy::from_name<policy::Owner>(finding.pack).has_value();
    if (stops(finding.verdict) && (is_on_secrets || is_own_rule)) {
      decision.add(std::move(finding));
    }
  }
  return decision;
}

}  // namespace

Decision decide_while_broken(const ToolCall& call, const policy::Breakage& breakage,
                             const Error& problem, workspace::Facts& facts) {
  const policy::Policy builtin = policy::builtin_policy();
  const std::string& broken_file = breakage.file;
  const policy::ActiveRule& not_a_repair = *builtin.rules_of(policy::Feature::repair).front();
  const std::string real_file = workspace::follow_links(broken_file, facts);
  CallContext context(call.cwd, builtin, facts);
  const Redactor redactor(builtin);
  JudgedCall judged{call, context, redactor};

  bool does_something = false;
  bool does_more = false;
  bool edits = false;
  const auto traced = effects::trace(call, context, [&](const Effect& effect) {
    if (effect.kind == EffectKind::tool) {
      return;
    }
    does_something = true;
    if (effect.kind == EffectKind::run) {
      EffectSubject subject(effect, judged);
      does_more = does_more || policy::applies(not_a_repair, subject, builtin) != policy::Truth::no;
    } else if (policy::is_on_path(effect.kind) &&
               base::is_one_of(effect.subject, {real_file, broken_file})) {
      edits = edits || effect.kind == EffectKind::writes || effect.kind == EffectKind::deletes;
    } else {
      does_more = true;
    }
  });

  const bool is_repair = traced && does_something && !does_more;
  Decision decision = is_repair ? what_still_holds(call, breakage.below, facts) : Decision();
  if (is_repair && !edits) {
    return decision;
  }
  const std::string cause = "the policy does not load: " + redact(builtin, problem.message, 600);
  Finding finding = cannot_judge(cause).findings.front();
  finding.rule = not_a_repair.rule.id;
  finding.is_observed = breakage.below.observes_all();
  if (is_repair) {
    finding.verdict = Verdict::ask;
  } else if (base::is_within(real_file, context.project.root)) {
    finding.instead = not_a_repair.rule.instead;
  }
  // A pass would let a call through that no rule has been tried on.
  finding.refuses_pass = std::ranges::any_of(
      breakage.below.all_rules(), [](const auto* active) { return active->refuses_pass; });
  decision.add(std::move(finding));
  return decision;
}

}  // namespace harness::guards
