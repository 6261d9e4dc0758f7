#pragma once

#include "effects/tool_call.hpp"
#include "ports/host_spec.hpp"

namespace harness::ports {

// Reads a tool's input by the keys of its description. Sets the call's `action`, and its `fault` if
// the input lacks what that needs.
void read_action(const ActionKeys& keys, effects::ToolCall& call);

}  // namespace harness::ports
