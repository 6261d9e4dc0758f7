#include "app/cli/command_table.hpp"
#include "app/hook.hpp"
#include "base/os/system.hpp"

int main(int count, char** arguments) {
  using harness::Strings;
  Strings words = harness::base::words_of_program(count, arguments);
  const std::string program(harness::base::without_suffix(harness::base::first_or(words), ".exe"));
  words.erase(words.begin(), words.begin() + std::min(count, 1));

  for (const std::string_view group : harness::app::commands_with_a_program) {
    if (harness::base::without_suffix(program, group).ends_with("harness-") &&
        program.ends_with(group)) {
      return harness::app::run_command_line(group, words);
    }
  }
  // Building the CLI11 parser costs about as much as the rest of a hook call.
  if (!words.empty() && words[0] == "hook" && !harness::base::has(words, "--help")) {
    harness::app::run_hook({words.begin() + 1, words.end()});
  }
  if (words.empty() && harness::app::is_started_by_host()) {
    harness::app::run_hook({});
  }
  return harness::app::run_command_line("", words);
}
