#include "guards/judge/judge.hpp"

#include "base/hash.hpp"
#include "base/path.hpp"
#include "effects/walk.hpp"
#include "guards/judge/finding.hpp"

namespace harness::guards {
namespace {

using policy::ActiveRule;
using policy::Condition;

constexpr std::size_t max_contained = 20'000;

// A rule about any path at all has seen a folder whole. One about certain paths has to look inside.
bool names_paths(const Condition& condition) {
  if (condition.kind == Condition::Kind::test) {
    return policy::holds_paths(condition.field) && condition.patterns.front().text != "*";
  }
  return condition.kind != Condition::Kind::none &&
         std::ranges::any_of(condition.children, names_paths);
}

bool is_on_whole_folder(const Effect& effect, const CallContext& context) {
  return effect.facts.has(Fact::recursive) && !effect.facts.has(Fact::remote) &&
         context.timeline.kind(effect.subject, effect.world.history) == base::FileKind::folder;
}

bool fetches(const Effect& effect, const CallContext& context) {
  return effect.kind == EffectKind::run && effect.command->grammar != nullptr &&
         context.matcher.in_list("fetch_commands", effect.command->grammar->name);
}

bool changes_other_machine(const Effect& effect) {
  return effect.facts.has(Fact::remote) && policy::is_on_path(effect.kind) &&
         effect.kind != EffectKind::reads;
}

// Most rules are about what the call itself says, and about this machine's files.
bool is_meant_for(const ActiveRule& active, const Effect& effect, const CallContext& context) {
  if (changes_other_machine(effect) && !looks_at(active.rule.when, policy::Field::via)) {
    return false;
  }
  return !effect.script || context.matcher.in_list("script_rules", active.rule.id);
}

}  // namespace

void Judge::consider(const Effect& effect) {
  const bool is_indirect = effect.script || changes_other_machine(effect);
  if (const auto trigger = judged_.call.trigger; trigger != policy::Trigger::before_call) {
    try_rules(is_indirect ? Rules() : context_.policy.rules_under(policy::index_key(trigger)),
              effect, Target::whole);
    return;
  }
  if (effect.script && !decision_.script_steps) {
    decision_.script_steps.emplace();
  }
  if (is_indirect) {
    Rules rules = rules_for(effect);
    const bool is_uncertain =
        effect.script && effect.facts.has(Fact::unknown) && effect.kind != EffectKind::run;
    std::erase_if(rules, [&](const ActiveRule* active) {
      return is_uncertain || !is_meant_for(*active, effect, context_);
    });
    try_rules(rules, effect, Target::whole);
    return;
  }
  for (const auto& [source, supplier] : judged_.suppliers) {
    supplier->before_rules(effect);
  }
  if (is_on_whole_folder(effect, context_)) {
    consider_folder(rules_for(effect), effect);
  } else {
    try_rules(rules_for(effect), effect, Target::file);
  }
  for (const auto& [source, supplier] : judged_.suppliers) {
    supplier->after_rules(effect);
  }
  judged_.has_fetched = judged_.has_fetched || fetches(effect, context_);
}

Judge::Rules Judge::rules_for(const Effect& effect) const {
  const policy::Policy& policy = context_.policy;
  Rules rules;
  if (effect.facts.has(Fact::recursive)) {
    // What lies inside a folder may match a rule that the folder's own path cannot.
    rules = policy.rules_under(policy::index_key(effect.kind));
  } else {
    const std::string names = base::lower(fmt::format("{} {}", effect.subject, effect.spelled));
    policy.add_rules_for(policy::index_key(effect.kind), names, rules);
  }
  if (effect.command) {
    const std::string words = base::lower(policy::first_words(*effect.command));
    policy.add_rules_for(policy::index_key(policy::any_program), words, rules);
    policy.add_rules_for(policy::index_key(effect.command->program), words, rules);
  }
  return rules;
}

void Judge::consider_folder(Rules rules, const Effect& folder) {
  // A search shows files, never the folder itself.
  const bool is_search = folder.scope && folder.scope->pattern;
  try_rules(is_search ? Rules() : rules, folder, Target::whole);

  std::erase_if(rules, [](const ActiveRule* active) { return !names_paths(active->rule.when); });
  if (!rules.empty()) {
    look_inside(rules, folder);
  }
}

void Judge::look_inside(const Rules& rules, const Effect& folder) {
  const auto is_dependency = [&](const std::string& path) {
    return context_.matcher.in_list("dependency_folders", base::file_name(path));
  };
  if (is_dependency(folder.subject)) {
    return;
  }
  Effect file = folder;
  file.facts.set(Fact::recursive, false);
  file.facts.set(Fact::contained);
  file.facts.set(Fact::swept);

  const auto visit = [&](const effects::Visited& entry) {
    if (folder.scope && !effects::is_in_scope(*folder.scope, folder.subject, entry)) {
      return false;
    }
    if (entry.kind == base::FileKind::folder) {
      return !is_dependency(entry.path);
    }
    const auto below = base::path_below(entry.path, folder.subject);
    file.subject = entry.path;
    file.spelled = base::child_path(folder.spelled, below);
    if (!folder.to.empty()) {
      file.to = base::child_path(folder.to, below);
    }
    try_rules(rules, file, Target::file);
    return false;
  };
  effects::walk({&context_, folder.world, folder.origin}, folder.subject, max_contained, visit);
}

void Judge::try_rules(const Rules& rules, const Effect& effect, Target target) {
  // It may take git or a search of the file, so it waits until a rule has matched.
  const auto is_spared = [&] {
    return target == Target::file && effect.scope &&
           !effects::is_touched(context_, *effect.scope, effect.subject, effect.world.history);
  };

  EffectSubject subject(effect, judged_);
  Strings rules_met;
  for (const ActiveRule* active : rules) {
    if (observations_ == nullptr && !effect.script && met_.contains(active)) {
      continue;
    }
    const policy::Truth holds = policy::applies(*active, subject, context_.policy);
    if (holds == policy::Truth::no || is_spared()) {
      continue;
    }
    if (effect.script && (holds == policy::Truth::unknown || !is_due_in_script(*active, effect))) {
      continue;
    }
    base::append_once(rules_met, active->rule.id);
    if ((effect.script ? met_in_scripts_ : met_).insert(active).second) {
      Finding finding = make_finding(*active, subject, judged_);
      if (holds == policy::Truth::unknown) {
        finding.reason += fmt::format(" (Assumed, because {}.)", base::printable(subject.doubt()));
      }
      decision_.add(std::move(finding));
    }
  }
  if (observations_ != nullptr && (!rules_met.empty() || !effect.facts.has(Fact::contained))) {
    observe(subject, std::move(rules_met));
  }
}

bool Judge::is_due_in_script(const ActiveRule& active, const Effect& effect) {
  constexpr std::size_t max_steps = 1000;
  Strings& steps = *decision_.script_steps;
  if (steps.size() >= max_steps) {
    return false;
  }
  // A file that the script reads with `source` can change while the script does not.
  const bool is_sourced = effect.origin.file != effect.script->name;
  const std::string step =
      base::checksum(fmt::format("{}\n{}\n{}:{}\n{}\n{}", active.rule.id, effect.script->path,
                                 effect.origin.file, effect.origin.line, effect.script->text,
                                 is_sourced ? describe_command(effect, judged_) : ""));
  if (judged_.call.has_run && judged_.call.has_run(step)) {
    return false;
  }
  steps.push_back(step);
  return true;
}

void Judge::observe(const EffectSubject& subject, Strings rules_met) {
  const Effect& effect = subject.effect();
  Observation seen{.kind = effect.kind,
                   .subject = describe_subject(effect, judged_),
                   .origin = effect.origin,
                   .facts = subject.facts_asked(),
                   .rules = std::move(rules_met)};
  if (effect.command) {
    seen.command = describe_command(effect, judged_);
  }
  for (const policy::Term& term : policy::terms<Fact>()) {
    if (const Fact fact = *policy::from_name<Fact>(term.name); effect.facts.has(fact)) {
      seen.facts[fact] = policy::Truth::yes;
    }
  }
  observations_->push_back(std::move(seen));
}

}  // namespace harness::guards
