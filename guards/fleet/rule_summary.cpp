#include "guards/fleet/rule_summary.hpp"

namespace harness::guards {
namespace {

void count(const Json& decision, RuleTally& tally) {
  const std::string& verdict = decision["verdict"].text();
  if (verdict == "override") {
    ++tally.overrides;
  } else {
    ++(verdict == "observe" ? tally.observed : tally.stops);
  }
  tally.last_call = decision["call"].text();
}

bool is_counted(const Json& decision) {
  const bool is_observed = decision["verdict"].text() == "observe";
  return base::is_one_of(decision[is_observed ? "would" : "verdict"].text(), {"deny", "ask"}) ||
         decision["step"].text() == "granted";
}

void suggest(RuleTally& tally, const policy::ActiveRule* active, const policy::Policy& policy) {
  if (active == nullptr) {
    tally.remark = "no rule of this policy";
  } else if (!policy.is_in_force(*active)) {
    tally.remark = "off by now";
  } else if (active->locked_by) {
    tally.remark = fmt::format("locked in {}", policy.settings_of(*active->locked_by).file);
  } else {
    tally.quiet = fmt::format("overrides: {{{}: allow}}", tally.rule);
  }
}

}  // namespace

std::vector<RuleTally> tally_rules(const std::deque<Json>& decisions,
                                   const policy::Policy& policy) {
  std::map<std::string, const policy::ActiveRule*> rules;
  for (const policy::ActiveRule* active : policy.all_rules()) {
    rules[active->rule.id] = active;
  }
  std::map<std::string, RuleTally> by_rule;
  for (const Json& decision : decisions) {
    for (const Json& met : is_counted(decision) ? decision["rules"].items() : std::vector<Json>()) {
      // Beside the rule that decided, one that only advises stopped nothing.
      const auto* active = base::lookup(rules, met.text());
      if (met == decision["rule"] || active == nullptr || stops((*active)->verdict)) {
        count(decision, by_rule.try_emplace(met.text(), RuleTally{met.text()}).first->second);
      }
    }
  }
  std::vector<RuleTally> tallies;
  for (auto& [rule, tally] : by_rule) {
    suggest(tally, rules[rule], policy);
    tallies.push_back(std::move(tally));
  }
  std::ranges::stable_sort(tallies, std::greater(), [](const RuleTally& it) {
    return std::pair(it.stops + it.observed + it.overrides, it.overrides);
  });
  return tallies;
}

}  // namespace harness::guards
