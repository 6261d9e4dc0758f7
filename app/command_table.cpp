#include "app/command_table.hpp"

namespace harness::app {

Commands all_commands() {
  using Kind = Parameter::Kind;
  Commands commands = {
      {"", "Guard hooks for coding agents"},
      // Here only to be described: `main` dispatches it.
      {"hook",
       "Judge the call whose payload is on standard input",
       {{"PACK", "Only these packs", Kind::values},
        {"--host", "claude, codex or cursor; read from the payload by default", Kind::value},
        {"--event", "The hook event; PreToolUse by default", Kind::value}}}};
  for (const auto more :
       {install_commands,  statusline_commands, port_commands,   doctor_commands, explain_commands,
        policy_commands,   check_commands,      view_commands,   graph_commands,  eval_commands,
        log_commands,      allow_commands,      undo_commands,   env_commands,    verify_commands,
        task_commands,     sessions_commands,   replay_commands, report_commands, learn_commands,
        scaffold_commands, toggle_commands}) {
    base::append(commands, more());
  }
  return commands;
}

}  // namespace harness::app
