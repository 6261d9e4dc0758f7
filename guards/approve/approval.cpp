#include "guards/approve/approval.hpp"

#include "effects/trace.hpp"
#include "guards/approve/plain_commands.hpp"
#include "guards/approve/surroundings.hpp"
#include "guards/judge/effect_subject.hpp"

namespace harness::guards {
namespace {

using policy::ActiveRule;
using policy::Owner;
using policy::Policy;
using policy::Truth;

Result<> check_no_rule(const ToolCall& call, const Policy& policy, workspace::Facts& facts) {
  const Decision decision = decide(call, policy, facts);
  for (const auto* findings : {&decision.findings, &decision.observed}) {
    if (!findings->empty()) {
      return Error{fmt::format("it meets {}", findings->front().rule)};
    }
  }
  if (!decision.gaps.empty()) {
    return Error{fmt::format("it has a gap, {}", name_of(decision.gaps.front().kind))};
  }
  return {};
}

// Looks at each effect of a call as the trusted layers see it.
class Approver {
 public:
  Approver(const ToolCall& call, const Policy& whole, workspace::Facts& facts)
      : whole_(whole),
        trusted_(whole.lowest(whole.trusted_layers())),
        context_(call.cwd, trusted_, facts),
        redactor_(trusted_),
        judged_{call, context_, redactor_} {}

  Result<Approval> run() {
    HARNESS_TRY(check_variables(context_));
    if (const auto* search = std::get_if<effects::Search>(&judged_.call.action)) {
      HARNESS_TRY(check_word_stays_inside(search->path, judged_.call.cwd, context_));
    }
    Result<> so_far;
    HARNESS_TRY(effects::trace(judged_.call, context_, [&](const Effect& effect) {
      if (so_far) {
        so_far = consider(effect);
      }
    }));
    HARNESS_TRY(so_far);
    const auto is_covered = [](const auto& entry) { return entry.second; };
    if (std::ranges::none_of(is_all_approved_, is_covered)) {
      return Error{"no rule approves all of it"};
    }
    return approval_;
  }

 private:
  Result<> consider(const Effect& effect) {
    EffectSubject subject(effect, judged_);
    if (effect.kind == EffectKind::run) {
      HARNESS_TRY(check_command(effect, subject));
      approval_.commands.push_back(base::join(effect.command->words, " "));
    } else if (effect.kind == EffectKind::reads) {
      HARNESS_TRY(check_inside(effect.subject, context_));
      approval_.reads_files = true;
    } else if (effect.kind != EffectKind::tool) {
      return Error{fmt::format("it has the effect `{}`", name_of(effect.kind))};
    }
    bool& is_all_approved = is_all_approved_.try_emplace(effect.kind, true).first->second;
    is_all_approved = is_approved(subject) && is_all_approved;
    return {};
  }

  Result<> check_command(const Effect& run, EffectSubject& subject) {
    const policy::Invocation& command = *run.command;
    if (command.grammar == nullptr || command.words.front() != command.program) {
      return Error{"a program is not named by its plain name"};
    }
    const Owner owner = std::max(whole_.owner_of_program(command.grammar->name),
                                 whole_.owner_of_program(command.program));
    if (owner == Owner::project) {
      return Error{fmt::format("the grammar of `{}` is the project's", command.grammar->name)};
    }
    // A built-in grammar can be complete and still leave out what no rule is about, as `mkdir`'s.
    if (owner == Owner::builtin
            ? !context_.matcher.in_list("reading_commands", command.grammar->name)
            : !names_all_its_changes(*command.grammar)) {
      return Error{fmt::format("`{}` is not known to only read", command.grammar->name)};
    }
    for (const ActiveRule* limit : whole_.lowest(1).rules_of(policy::Feature::approval_limits)) {
      if (policy::applies(*limit, subject, trusted_) != Truth::no) {
        return Error{limit->rule.reason};
      }
    }
    HARNESS_TRY(check_options(command));
    return check_surroundings(run, context_);
  }

  // The project cannot give an approval, but it can narrow one or switch it off.
  bool is_approved(EffectSubject& subject) {
    for (const ActiveRule* active : whole_.rules_under(policy::approval_key)) {
      if (active->layer >= whole_.trusted_layers() || active->is_observed) {
        continue;
      }
      // What one evaluation remembers must not serve another, with other lists.
      const auto holds_in = [&](const ActiveRule& rule, const Policy& policy) {
        judged_.outcomes.clear();
        return policy::applies(rule, subject, policy) == Truth::yes;
      };
      ActiveRule without_project = *active;
      std::erase_if(without_project.exemptions,
                    [&](const auto& it) { return it.first >= whole_.trusted_layers(); });
      if (holds_in(*active, whole_) && holds_in(without_project, trusted_)) {
        approval_.rule = {.rule = active->rule.id,
                          .pack = active->rule.pack,
                          .verdict = Verdict::approve,
                          .reason = active->rule.reason};
        return true;
      }
    }
    return false;
  }

  const Policy& whole_;
  const Policy& trusted_;
  CallContext context_;
  Redactor redactor_;
  JudgedCall judged_;
  Approval approval_;
  // A rule may be about the tool, about each command, or about each file that is read.
  std::map<EffectKind, bool> is_all_approved_;
};

}  // namespace

bool can_approve(const Policy& policy) {
  return std::ranges::any_of(policy.rules_under(policy::approval_key), [&](const ActiveRule* it) {
    return it->layer < policy.trusted_layers() && !it->is_observed;
  });
}

Result<Approval> approve(const ToolCall& call, const Policy& policy, workspace::Facts& facts) {
  if (const auto* shell = std::get_if<effects::RunShell>(&call.action)) {
    HARNESS_TRY(check_plain_commands(*shell));
  } else if (!std::holds_alternative<effects::ReadFile>(call.action) &&
             !std::holds_alternative<effects::Search>(call.action)) {
    return Error{"it is no command, read or search"};
  }
  HARNESS_TRY(check_no_rule(call, policy.lowest(policy.trusted_layers()), facts));
  HARNESS_TRY(check_no_rule(call, policy, facts));
  return Approver(call, policy, facts).run();
}

}  // namespace harness::guards
