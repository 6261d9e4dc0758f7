#pragma once

#include "ports/setup/installation.hpp"

namespace harness::ports {

// Whether the host would skip the project's hooks, by the `trust` of its description. We never
// grant that trust.
Problems trust_problems(const Installation& installation, const workspace::Project& project);

}  // namespace harness::ports
