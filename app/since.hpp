#pragma once

#include <cstdint>

#include "app/command.hpp"

namespace harness::app {

inline Parameter since_option() {
  return {"--since", "Only since an age (2h, 7d) or a date in UTC", Parameter::Kind::value};
}

// In seconds since 1970; 0 if it was not given.
Result<std::int64_t> since_of(const Arguments& arguments);

}  // namespace harness::app
