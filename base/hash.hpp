#pragma once

#include <string>
#include <string_view>

namespace harness::base {

// XXH3-64 as 16 hex digits. It shows accidental change; it does not resist a forger.
std::string checksum(std::string_view bytes);

}  // namespace harness::base
