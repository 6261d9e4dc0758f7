#pragma once

#include "guards/names.hpp"
#include "workspace/project.hpp"

// A pass is a one-time approval, given with `harness allow`. It is a file in the state folder,
// named by the call's fingerprint. Renaming it spends it, which only one of several racing hooks
// can do.
namespace harness::guards {

inline constexpr std::int64_t pass_minutes = 15;

// The log's lines for the last few calls that were stopped and whose id starts with `id`. Newest
// first, and each call once. An error if there are none.
Result<std::vector<Json>> latest_refusals(const workspace::Project& project, const std::string& id);

// Logs the approval of one of those, and leaves the pass for it.
Result<> grant_pass(const workspace::Project& project, Json refusal);

// True once for each pass. A hook that is registered twice gets the same answer for the same call
// id.
bool spend_pass(const workspace::Project& project, const ToolCall& call);

// An error for a refusal that the organisation has closed to passes.
Result<> check_passable(const Json& refusal);

}  // namespace harness::guards
