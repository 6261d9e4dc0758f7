#include "sessions/replay/replay_judge.hpp"

#include "sessions/transcript.hpp"

namespace harness::sessions {
namespace {

using guards::Finding;
using policy::Condition;
using policy::Field;

constexpr std::size_t max_remembered = 100'000;

std::uint64_t key_of_value(const Json& value, std::uint64_t key) {
  key = key_of(value.text(), key);
  for (const Json& item : value.items()) {
    key = key_of_value(item, key);
  }
  for (const auto& member : value.members()) {
    key = key_of_value(member.value, key_of(member.key, key));
  }
  return key;
}

bool looks_at_disk(const Condition& condition) {
  const bool is_state = condition.field == Field::file_content || condition.field == Field::gates ||
                        condition.field == Field::branch || condition.field == Field::commits ||
                        condition.field == Field::pushes;
  return condition.kind == Condition::Kind::fact ||
         (condition.kind == Condition::Kind::test && is_state) ||
         std::ranges::any_of(condition.children, looks_at_disk);
}

// The built-in rules are about what there is to lose. A user's may be about what is missing.
bool may_mind_absence(const policy::ActiveRule* active) {
  const auto exempts_by_disk = [](const auto& it) { return looks_at_disk(it.second); };
  return active->layer > 0 && (looks_at_disk(active->rule.when) ||
                               std::ranges::any_of(active->exemptions, exempts_by_disk));
}

}  // namespace

std::uint64_t key_of_call(const effects::ToolCall& call) {
  std::uint64_t key = key_of(call.tool, key_of(call.cwd));
  for (const auto& [name, value] : call.input.members()) {
    if (name != "description") {
      key = key_of_value(value, key_of(name, key));
    }
  }
  return key;
}

ReplayJudge::ReplayJudge(const policy::Policy& policy)
    : policy_(policy),
      may_mind_absence_(std::ranges::any_of(policy.all_rules(), may_mind_absence)) {}

bool ReplayJudge::listens_for(policy::Trigger trigger) const {
  return !policy_.rules_under(policy::index_key(trigger)).empty();
}

Hits ReplayJudge::judge(effects::ToolCall& call, const Place& place, std::uint32_t failures) {
  if (call.trigger != policy::Trigger::before_call) {
    return listens_for(call.trigger) ? judge_afresh(call, place, failures) : Hits();
  }
  std::uint64_t key = key_of_value(call.input, key_of(call.tool, failures));
  for (const std::string_view part : std::initializer_list<std::string_view>{
           call.seat, call.host, place.cwd, place.root, place.home, place.branch}) {
    key = key_of(part, key);
  }
  if (remembered_.size() >= max_remembered) {
    remembered_.clear();
  }
  const auto [entry, is_new] = remembered_.try_emplace(key);
  if (is_new) {
    entry->second = judge_afresh(call, place, failures);
  }
  return entry->second;
}

Hits ReplayJudge::judge_afresh(effects::ToolCall& call, const Place& place,
                               std::uint32_t failures) const {
  const auto findings_with = [&](Stakes stakes) {
    call.failures =
        stakes == Stakes::everything && policy_.has(policy::Feature::failure_counts) ? failures : 0;
    guards::Decision decision = guards::decide(call, policy_, *past_disk(place, stakes, policy_));
    base::append(decision.findings, decision.observed);  // a replay stops nothing either
    return std::move(decision.findings);
  };
  Hits hits;
  for (Finding& finding : findings_with(Stakes::everything)) {
    hits.push_back({std::move(finding.rule), finding.verdict, true, finding.repeats});
  }
  if (hits.empty() && !may_mind_absence_) {
    return hits;
  }
  for (Finding& finding : findings_with(Stakes::nothing)) {
    if (const auto same = std::ranges::find(hits, finding.rule, &Hit::rule); same != hits.end()) {
      same->depends_on_disk = false;
    } else {
      hits.push_back({std::move(finding.rule), finding.verdict, true, finding.repeats});
    }
  }
  return hits;
}

}  // namespace harness::sessions
