#pragma once

#include "base/result.hpp"
#include "base/text.hpp"

// Parks a pack or a rule in the text of a policy, by an override that is marked as ours. Every
// other byte stays, so that the two functions undo each other whatever was edited in between.
namespace harness::scaffold {

// Overrides that the policy has for `name` or for its `rules` would outrank ours, and are commented
// out.
Result<std::string> with_parked(const std::string& policy, const std::string& name,
                                const Strings& rules = {});
std::string without_parked(const std::string& policy, const std::string& name);

}  // namespace harness::scaffold
