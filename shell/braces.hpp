#pragma once

#include <string>

#include "base/text.hpp"

namespace harness::shell {

// `a{b,c}` and `{1..3}` in a pattern, where a backslash quotes the next character. A range of more
// than 256 steps is one hole. Throws Unreadable where lists multiply past the limit.
Strings expand_braces(const std::string& pattern);

}  // namespace harness::shell
