#pragma once

#include "workspace/facts.hpp"

namespace harness::ports {

// The policy that `harness install` writes, fitted to the repository: its default branch is
// protected, and a message rule is left off where recent history shows that the team does
// otherwise.
std::string starter_policy(workspace::Repository* repository);

// Writes the schema that a starter policy points editors at, beside it. Nothing for a policy that
// does not point at it.
Result<> write_schema(const std::string& policy_file);

}  // namespace harness::ports
