#pragma once

#include "base/text.hpp"

namespace harness::app {

// `harness hook`. Before a tool call, every failure blocks it and names the cause. On any other
// event a failure says why on stderr, and lets the host go on.
[[noreturn]] void run_hook(const Strings& arguments);

// A host that reads another's settings may drop an entry's `args`, and so start us with none.
bool is_started_by_host();

}  // namespace harness::app
