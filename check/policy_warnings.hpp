#pragma once

#include "policy/policy.hpp"

namespace harness::check {

struct PolicyWarning {
  std::string origin;  // FILE:LINE, or FILE
  std::string message;
};

// What loads, but can never do what it says: above all, a rule that nothing can match.
std::vector<PolicyWarning> policy_warnings(const policy::Policy& policy);

}  // namespace harness::check
