#pragma once

#include "guards/enforce/decision_log.hpp"

namespace harness::guards {

// What one rule has cost, by the decision log.
struct RuleTally {
  std::string rule;
  std::size_t stops = 0;
  std::size_t observed = 0;  // that it would have stopped
  std::size_t overrides = 0;
  std::string last_call = {};
  std::string quiet = {};   // a line of policy; empty if none would do
  std::string remark = {};  // why not
};

// The most stops and overrides first.
std::vector<RuleTally> tally_rules(const std::deque<Json>& decisions, const policy::Policy& policy);

}  // namespace harness::guards
