#pragma once

#include "ports/hook_event.hpp"

namespace harness::app {

// What the hook does on every event but the one before a call. With `packs`, only those apply.
Result<ports::Reply> observe(const std::string& event, Json& payload, ports::Host host,
                             const Strings& packs);

}  // namespace harness::app
