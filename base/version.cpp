#include "base/version.hpp"

namespace harness::base {

std::string_view version() { return HARNESS_VERSION; }

}  // namespace harness::base
