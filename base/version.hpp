#pragma once

#include <string_view>

namespace harness::base {

// Of this build, as `0.2.0`.
std::string_view version();

}  // namespace harness::base
