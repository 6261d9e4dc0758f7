#pragma once

#include <map>
#include <optional>

#include "base/result.hpp"
#include "base/text.hpp"

namespace harness::app {

inline constexpr int success = 0;
inline constexpr int findings = 1;  // or a refusal
inline constexpr int usage_error = 2;
inline constexpr int cannot_run = 127;  // a command that we were to run, as a shell has it

struct Parameter {
  enum class Kind { flag, value, values, required, required_values };
  const char* name;  // `--json`, or `FILE` for a positional one
  const char* help;
  Kind kind = Kind::flag;
  Strings choices = {};
};

inline Parameter json_flag() { return {"--json", "Print JSON"}; }
inline Parameter dry_run_flag() {
  return {"--dry-run", "Say what would change, and change nothing"};
}

// By the parameter's name.
class Arguments {
 public:
  std::map<std::string, Strings, std::less<>> given;

  [[nodiscard]] bool has(std::string_view name) const { return given.contains(name); }
  [[nodiscard]] Strings values(std::string_view name) const {
    return has(name) ? given.find(name)->second : Strings();
  }
  [[nodiscard]] std::string value(std::string_view name, std::string fallback = {}) const {
    return values(name).empty() ? std::move(fallback) : values(name).back();
  }
};

// An error is printed, and exits with `findings`. A command with no `run` is a group of others.
struct Command {
  const char* name;  // `policy check`
  const char* summary;
  std::vector<Parameter> parameters = {};
  Result<int> (*run)(const Arguments&) = nullptr;
};
using Commands = std::vector<Command>;

// One file each.
Commands install_commands();
Commands port_commands();
Commands doctor_commands();
Commands statusline_commands();
Commands scaffold_commands();
Commands toggle_commands();
Commands explain_commands();
Commands policy_commands();
Commands check_commands();
Commands view_commands();
Commands graph_commands();
Commands eval_commands();
Commands log_commands();
Commands allow_commands();
Commands undo_commands();
Commands env_commands();
Commands verify_commands();
Commands task_commands();
Commands sessions_commands();
Commands replay_commands();
Commands report_commands();
Commands learn_commands();

// `group` is `view` for harness-view, and empty for harness.
int run_command_line(std::string_view group, const Strings& words);

// Prints the complaint, and gives `usage_error`.
int bad_usage(std::string_view complaint);

}  // namespace harness::app
