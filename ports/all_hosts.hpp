#pragma once

#include "ports/host_adapter.hpp"

namespace harness::ports {

using Hosts = std::vector<const HostAdapter*>;

// One adapter for each of `hosts/*.yaml`, the default first. They last as long as the process.
const Hosts& all_hosts();
inline const HostAdapter& default_host() { return *all_hosts().front(); }

// Null for an unknown name.
const HostAdapter* host_named(std::string_view name);
// By its marks. One that bears none is the default host's.
const HostAdapter& host_of(const Json& payload);

bool is_known_event(std::string_view event);

// Whether some host has an event of exactly this name that can stop a call.
bool comes_before_call(std::string_view event);
// Also true of no name, and of one that is slightly misspelt: a slip in a registration must not
// switch the guard off.
bool may_come_before_call(std::string_view event);

// A call as rules, examples and evals name it, which is as the default host does.
effects::ToolCall make_call(std::string cwd, std::string tool, Json input);
effects::ToolCall make_shell_call(std::string cwd, std::string command);

}  // namespace harness::ports
