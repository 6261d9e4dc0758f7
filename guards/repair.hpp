#pragma once

#include "guards/decide.hpp"
#include "policy/load.hpp"

namespace harness::guards {

// The verdict while `broken_file` does not load. Reading that file, checking it, restoring it from
// git and aborting a merge pass, editing it asks, and all else is refused with `problem`.
Decision decide_while_broken(const ToolCall& call, const policy::Breakage& breakage,
                             const Error& problem, workspace::Facts& facts);

}  // namespace harness::guards
