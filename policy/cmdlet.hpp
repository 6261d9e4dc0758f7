#pragma once

#include "policy/invocation.hpp"

// How PowerShell hands arguments to a command.
namespace harness::policy {

// As against a program such as `pwsh`, which only spells its options in that style.
bool is_cmdlet(const Program* grammar);
// `-Path` and `-Path:x`, but not `-5` or `--- done ---`.
bool is_parameter(std::string_view word);
// False for `rm -rf x` and `rm -i x`, which are meant for the native program.
bool reads_as_cmdlet(const Invocation& call);

// Gives each operand to the `positional` option that it stands for, and makes one option of each
// item in a list. The operands are then the values of `path` and `literal_path`.
void bind_parameters(Invocation& call);
// A native program gets each item of a list as an argument.
Strings with_lists_spread(const Strings& words);

}  // namespace harness::policy
