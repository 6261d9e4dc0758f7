#pragma once

#include "guards/judge/decision.hpp"

namespace harness::guards {

// The `brief` of each rule in force, in one line for the start of a session, so that the agent
// need not be refused to learn them. None if no rule has one.
std::optional<Finding> briefing(const policy::Policy& policy);

// For the person: which of the rules that would be in force without it the project has switched
// off. Empty if it has none.
std::string switched_off_by_project(const policy::Policy& policy);

}  // namespace harness::guards
