#pragma once

#include "effects/tool_call.hpp"
#include "ports/host_spec.hpp"

// From a host's own tools to those of the default host, which rules name.
namespace harness::ports {

// Gives a call with the host's own `tool` and `input` the ones that rules see, and its action.
void interpret_by_spec(const HostSpec& spec, effects::ToolCall& call);

// Whether the description names the tool, even as one that does nothing.
bool describes(const HostSpec& spec, std::string_view tool);

// The command in a payload or in a tool's input, under any of the names that hosts give one. Null
// if there is none.
const Json* command_in(const Json& fields);

// The other way: the host's own name and input for a call of the default host's.
std::pair<std::string, Json> in_hosts_terms(const HostSpec& spec, std::string_view tool,
                                            Json input);

}  // namespace harness::ports
