#pragma once

#include <span>
#include <string>
#include <string_view>

namespace harness::shell {

// Backslash escapes as in `$'a\n'`. A NUL becomes a newline: both end an item in a list of files.
std::string decode_escapes(std::string_view text);

// What `echo` and `printf` print for these arguments.
std::string echo_output(std::span<const std::string> arguments);
std::string printf_output(std::span<const std::string> arguments);

}  // namespace harness::shell
