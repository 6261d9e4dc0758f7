#pragma once

#include "base/json_view.hpp"
#include "sessions/transcript.hpp"

// The calls in a Codex transcript, as its hooks are given them.
namespace harness::sessions {

// From a `function_call`, `custom_tool_call` or `local_shell_call`.
Call direct_codex_call(base::JsonView call);

// From the item that a call leaves when it ends, which is all there is of one that a script made.
// None for an item of another kind.
std::optional<Call> finished_codex_call(base::JsonView item);

}  // namespace harness::sessions
