#pragma once

#include "sessions/learn/moment.hpp"

namespace harness::sessions::learn {

// The answer of a child that finds nothing worth a rule.
inline constexpr std::string_view no_rule = "NO RULE";

// What the child is asked. `problem` is what was wrong with the last try, if there was one.
std::string prompt_for(const Moment& moment, const std::string& problem);

}  // namespace harness::sessions::learn
