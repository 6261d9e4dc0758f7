#pragma once

#include "effects/action.hpp"
#include "policy/invocation.hpp"

// What a line may look like to be approved: so plain that bash, zsh and we read it alike.
namespace harness::guards {

// Only commands of literal words and globs, joined by pipes, `&&`, `||` and `;`. No variable is
// set or used, nothing is substituted, and output goes nowhere but to /dev/null.
Result<> check_plain_commands(const effects::RunShell& shell);

// Each option is spelled as its grammar has it, and no other word could be taken for one.
Result<> check_options(const policy::Invocation& command);

// Whether all that the grammar says its program may change or run would show as an effect.
bool names_all_its_changes(const policy::Program& grammar);

}  // namespace harness::guards
