#pragma once

#include <array>
#include <string_view>

// Each target gives any bytes to one reader, and to what uses its result. It throws if a promise of
// that reader is broken. Nothing is run, and nothing is written outside a scratch folder.
namespace harness::fuzz {

void bash(std::string_view input);
void powershell(std::string_view input);
void patch(std::string_view input);
void payload(std::string_view input);
// A command, and after a form feed the files that it may run, as `files_in` reads them.
void script(std::string_view input);
void policy_file(std::string_view input);
void ledger_file(std::string_view input);
// The plan, and after each form feed a task's file.
void board(std::string_view input);
void transcript(std::string_view input);
// A repository's files, as `files_in` reads them.
void setup(std::string_view input);
// A host's file, and after a form feed what it should come to hold.
void settings(std::string_view input);
// An env file, and after a form feed a tool's output.
void secrets(std::string_view input);
void checkpoint(std::string_view input);

struct Target {
  std::string_view name;  // also that of its folder in `inputs/`
  void (*run)(std::string_view input);
};

inline constexpr auto targets = std::to_array<Target>({
    {"bash", bash},
    {"powershell", powershell},
    {"patch", patch},
    {"payload", payload},
    {"policy", policy_file},
    {"ledger", ledger_file},
    {"board", board},
    {"transcript", transcript},
    {"script", script},
    {"setup", setup},
    {"settings", settings},
    {"secrets", secrets},
    {"checkpoint", checkpoint},
});

}  // namespace harness::fuzz
