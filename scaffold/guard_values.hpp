#pragma once

#include "scaffold/vars.hpp"

namespace harness::scaffold {

// The variables, and beside them the lists and conditions that the policy's template takes from
// those that describe a guard.
Result<Json> with_guard_values(const Vars& vars);

}  // namespace harness::scaffold
