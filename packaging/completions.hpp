#pragma once

#include "packaging/outline.hpp"

// Each gives the lines that stand for `@COMMANDS@` in its shell's file in `templates/`.
namespace harness::packaging {

std::string bash_commands(const Outline& outline);
std::string zsh_commands(const Outline& outline);
std::string fish_commands(const Outline& outline);

}  // namespace harness::packaging
