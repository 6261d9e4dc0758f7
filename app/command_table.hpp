#pragma once

#include <array>

#include "app/command.hpp"

// The one table from which the parser, the completions and the man page are made.
namespace harness::app {

// Called as `harness-view`, the binary runs `harness view`.
inline constexpr std::array<std::string_view, 2> commands_with_a_program = {"check", "view"};

// The program itself comes first, with an empty name, and a group before its members.
Commands all_commands();

}  // namespace harness::app
