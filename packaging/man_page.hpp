#pragma once

#include "packaging/outline.hpp"

namespace harness::packaging {

// The roff that stands for `@COMMANDS@` in `templates/harness.1`.
std::string man_commands(const Outline& outline);

}  // namespace harness::packaging
