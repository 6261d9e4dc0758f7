#pragma once

#include <string>
#include <string_view>

namespace harness::sessions {

// What a person typed, out of a prompt that the host has put markup into.
struct TypedText {
  std::string text;              // `/review 12` for a command
  bool is_bare_command = false;  // such as `/clear`, which says little of what follows
};

TypedText typed_part_of(std::string_view prompt);

}  // namespace harness::sessions
