#pragma once

#include "ports/installation.hpp"

namespace harness::ports {

// Calls that would not reach our hook, and entries of ours that could not stop one.
Problems coverage_problems(const Installation& installation);

}  // namespace harness::ports
