#pragma once

#include "base/formats/json.hpp"
#include "policy/policy.hpp"

namespace harness::check {

// A script of the repository that a hook's command starts.
struct ScriptCall {
  enum class Runner : std::uint8_t { itself, posix_shell, powershell, other };

  std::string file;  // relative to the root
  Runner runner = Runner::itself;
  bool follows_cwd = false;  // its path is relative to wherever the agent stands
  bool is_optional = false;  // the command has looked whether some file is there
  std::string word = {};     // that names it
};

// From a handler in shell or exec form. Paths that cannot be known, or lie outside the repository,
// are left out. `roots` are the variables that name its root. An error if the shell could not read
// the command.
Result<std::vector<ScriptCall>> script_calls(const Json& handler, const policy::Policy& policy,
                                             const Strings& roots);

// How often a command's words have the variable outside quotes.
std::size_t count_unquoted(const std::string& command, std::string_view variable);

bool has_script_extension(std::string_view file);

}  // namespace harness::check
