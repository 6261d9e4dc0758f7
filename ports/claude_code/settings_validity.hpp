#pragma once

#include <array>

#include "ports/host_spec.hpp"
#include "ports/setup/installation.hpp"

namespace harness::ports {

// The values outside `hooks` that make Claude Code drop a whole settings file without a word. It
// tolerates unknown keys, and so does this.
SettingsFaults settings_faults(const Json& settings);

// Those in the hooks of these events.
SettingsFaults hook_faults(const Json& settings, Names events);

// A fault in a hook of one of these costs the whole file. In another it costs that entry.
inline constexpr auto guarding_events =
    std::to_array<std::string_view>({"PreToolUse", "PermissionRequest"});

}  // namespace harness::ports
