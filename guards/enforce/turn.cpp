#include "guards/enforce/turn.hpp"

#include "base/hash.hpp"
#include "guards/enforce/conversation.hpp"
#include "guards/enforce/enforce.hpp"
#include "guards/gate/verify_ledger.hpp"

namespace harness::guards {
namespace {

constexpr std::int64_t max_returns = 3;

bool has_stop_rules(const policy::Policy& policy) {
  return !policy.rules_under(policy::index_key(policy::Trigger::stop)).empty();
}

bool has_uncommitted_work(const workspace::Project& project, workspace::Facts& facts) {
  workspace::Repository* repository = facts.repository_at(project.root);
  return repository != nullptr && repository->status() &&
         std::ranges::any_of(*repository->status(), [](const auto& it) { return !it.ignored; });
}

}  // namespace

void begin_turn(const ToolCall& call, const policy::Policy& policy,
                const workspace::Project& project, workspace::Facts& facts) {
  if (!has_stop_rules(policy) || !call.agent.empty()) {
    return;
  }
  // A compaction comes in the middle of a turn, and some hosts pass our own words on as a prompt.
  const Json turn = read_turn(call, project);
  const std::string& words = turn["words"].text();
  if (call.trigger_text == "compact" ||
      (!words.empty() && base::contains(call.trigger_text, words))) {
    return;
  }
  (void)write_turn(call, project,
                   Json::object({{"start", content_id(project, facts).value_or("")}}));
}

TurnEnd end_turn(ToolCall call, const policy::Policy& policy, const workspace::Project& project,
                 workspace::Facts& facts) {
  if (!has_stop_rules(policy) || !call.agent.empty()) {
    return {};
  }
  const Json turn = read_turn(call, project);
  const std::string content = content_id(project, facts).value_or("");
  call.has_changed_content = turn["start"].is_string() ? turn["start"].text() != content
                                                       : has_uncommitted_work(project, facts);
  Decision decision = decide(call, policy, facts);
  if (decision.findings.empty()) {
    return {enforce(call, std::move(decision), policy, project, facts)};
  }

  const Finding& first = decision.findings.front();
  const std::int64_t returns = turn["returns"].integer().value_or(0);
  Json next = turn.is_object() ? turn : Json::object();
  next.set("returns", returns + 1);
  next.set("returned_on", content);
  next.set("words", first.reason);
  // Without a count there would be no limit.
  if (returns >= max_returns || turn["returned_on"] == Json(content) ||
      !write_turn(call, project, next)) {
    return {{}, fmt::format("harness: the turn ends in spite of {}: {}", first.rule, first.reason)};
  }
  decision.verdict = Verdict::deny;
  decision = enforce(call, std::move(decision), policy, project, facts);
  decision.id.clear();  // there is no call to pass
  return {std::move(decision)};
}

}  // namespace harness::guards
