#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.hpp"
#include "base/text.hpp"

// This process's surroundings: its variables, its clock and its standard streams.
namespace harness::base {

#ifdef _WIN32
inline constexpr bool on_windows = true;
#else
inline constexpr bool on_windows = false;
#endif

// What `main` was given, in UTF-8, from the program's name on.
Strings words_of_program(int count, char** arguments);

// An empty value counts as unset. On Windows a path is in our own form, and `HOME`, `TMPDIR` and
// the folders for state and caches are there even if they are not set.
std::optional<std::string> variable(const char* name);
// Each as `NAME=value`.
Strings environment();
Result<std::string> current_folder();
// Empty where the system does not tell.
std::string executable_path();

// Where those who manage the machine put files for all of its users. No variable moves them.
Strings system_config_folders();
std::string user_name();
std::string machine_name();
// The words that another process was started with. An error where the system does not tell.
Result<Strings> command_line_of(std::int64_t process);

// Seconds since 1970, and their RFC 3339 form in UTC.
std::int64_t now();
std::string format_time(std::int64_t seconds);
std::int64_t now_ns();
inline constexpr std::int64_t ns_per_second = 1'000'000'000;
// Also takes a bare date, and ignores a fraction of a second.
std::optional<std::int64_t> parse_time(std::string_view text);

// Reads to the end even past `limit`, so that the writer never meets a closed pipe.
Result<std::string> read_stdin(std::size_t limit);
std::string read_line();
bool write_stdout(std::string_view bytes);
bool write_stderr(std::string_view bytes);

bool stdin_is_terminal();
bool stdout_is_terminal();
bool stderr_is_terminal();

}  // namespace harness::base
