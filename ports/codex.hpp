#pragma once

#include "guards/tool_call.hpp"

namespace harness::ports {

// Puts a call of one of Codex's own tools in the terms that rules use.
guards::ToolCall from_codex(guards::ToolCall call);

// The seat of a subagent that has stopped, as `from_codex` named it when it was spawned.
std::string codex_seat_of(const Json& subagent_stop);

}  // namespace harness::ports
