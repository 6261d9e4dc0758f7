#pragma once

#include "policy/policy.hpp"
#include "workspace/project.hpp"

namespace harness::sessions::learn {

// The project's policy as it would be with one drafted rule in it.
struct Proposal {
  std::string rule_id;
  std::string file;
  std::string bytes;
  policy::Policy policy;
};

// A draft is a model's word, so this is an error unless the rule loads, only tightens the policy,
// holds no secret, and passes examples on both sides. It changes nothing.
Result<Proposal> propose(const std::string& rule, const workspace::Project& project);

}  // namespace harness::sessions::learn
