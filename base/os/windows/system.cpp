#include "base/os/system.hpp"

#include <array>
#include <map>

#include "base/os/windows/native.hpp"
#include "base/path.hpp"
// It needs windows.h before it.
#include <shellapi.h>

namespace harness::base {
namespace {

using windows::filled;
using windows::narrow;
using windows::our_path;

std::string stated_variable(std::string_view name) {
  return narrow(filled([&](wchar_t* buffer, DWORD size) {
    return ::GetEnvironmentVariableW(windows::wide(name).c_str(), buffer, size);
  }));
}

// TEMP often has a short name in it, such as `RUNNER~1`.
std::string as_our_path(const std::string& value) {
  if (!has_drive_letter(value)) {
    return value;
  }
  const std::string path = from_windows_path(value);
  return contains(path, '~') ? real_path(path) : std::string(without_suffix(path, "/"));
}

bool is_console(DWORD stream) {
  DWORD mode = 0;
  return ::GetConsoleMode(::GetStdHandle(stream), &mode) != 0;
}

bool write_to(DWORD stream, int descriptor, std::string_view bytes) {
  if (!is_console(stream)) {
    return write_all(descriptor, bytes);
  }
  const std::wstring text = windows::wide(bytes);
  return ::WriteConsoleW(::GetStdHandle(stream), text.data(), static_cast<DWORD>(text.size()),
                         nullptr, nullptr) != 0;
}

}  // namespace

Strings words_of_program(int count, char** /*arguments*/) {
  wchar_t** given = ::CommandLineToArgvW(::GetCommandLineW(), &count);
  Strings words;
  std::transform(given, given + count, std::back_inserter(words), narrow);
  ::LocalFree(given);
  return words;
}

std::optional<std::string> variable(const char* name) {
  static const std::map<std::string_view, std::string_view> counterparts = {
      {"HOME", "USERPROFILE"},
      {"TMPDIR", "TEMP"},
      {"XDG_STATE_HOME", "LOCALAPPDATA"},
      {"XDG_CACHE_HOME", "LOCALAPPDATA"}};
  std::string value = stated_variable(name);
  // Git Bash's own `/tmp` says nothing of where that is.
  if (const auto* other = lookup(counterparts, name);
      other != nullptr && is_one_of(value, {"", "/tmp"})) {
    value = stated_variable(*other);
  }
  if (value.empty()) {
    return std::nullopt;
  }
  if (std::string_view(name) != "PATH") {
    return as_our_path(value);
  }
  Strings folders = split_words(value, ";\"");
  std::ranges::transform(folders, folders.begin(), as_our_path);
  return join(folders, ":");
}

Strings environment() {
  Strings variables;
  wchar_t* block = ::GetEnvironmentStringsW();
  for (std::wstring_view entry = block; !entry.empty(); entry = entry.data() + entry.size() + 1) {
    if (!entry.starts_with(L'=')) {  // cmd's current folder on each drive
      variables.push_back(narrow(entry));
    }
  }
  ::FreeEnvironmentStringsW(block);
  return variables;
}

Result<std::string> current_folder() {
  const std::wstring folder =
      filled([](wchar_t* buffer, DWORD size) { return ::GetCurrentDirectoryW(size, buffer); });
  HARNESS_TRY(windows::outcome(!folder.empty(), "find", "the current folder"));
  return our_path(folder);
}

std::string executable_path() {
  return our_path(filled(
      [](wchar_t* buffer, DWORD size) { return ::GetModuleFileNameW(nullptr, buffer, size); }));
}

// Any user can make a folder in ProgramData, and the variables that name these can be set.
Strings system_config_folders() {
  const std::string system = our_path(filled(
      [](wchar_t* buffer, DWORD size) { return ::GetSystemWindowsDirectoryW(buffer, size); }));
  return {child_path(parent_path(system), "Program Files")};
}

std::string user_name() { return stated_variable("USERNAME"); }

std::string machine_name() { return stated_variable("COMPUTERNAME"); }

Result<Strings> command_line_of(std::int64_t /*process*/) {
  return Error{"Windows does not tell another process's command line"};
}

Result<std::string> read_stdin(std::size_t limit) {
  std::string bytes;
  std::array<char, 65536> buffer{};
  DWORD count = 0;
  while (::ReadFile(::GetStdHandle(STD_INPUT_HANDLE), buffer.data(), buffer.size(), &count,
                    nullptr) != 0) {
    if (count == 0) {  // the end of a file; that of a pipe is this error
      ::SetLastError(ERROR_BROKEN_PIPE);
      break;
    }
    bytes.append(buffer.data(), bytes.size() <= limit ? count : 0);
  }
  HARNESS_TRY(windows::outcome(::GetLastError() == ERROR_BROKEN_PIPE, "read", "standard input"));
  if (bytes.size() > limit) {
    return Error{fmt::format("the input is larger than the limit of {} MiB", limit / mebibyte)};
  }
  return bytes;
}

std::string read_line() {
  std::string line;
  DWORD count = 0;
  for (char c = 0; ::ReadFile(::GetStdHandle(STD_INPUT_HANDLE), &c, 1, &count, nullptr) != 0 &&
                   count == 1 && c != '\n';) {
    line += c;
  }
  return std::string(without_suffix(line, "\r"));
}

bool write_stdout(std::string_view bytes) { return write_to(STD_OUTPUT_HANDLE, 1, bytes); }
bool write_stderr(std::string_view bytes) { return write_to(STD_ERROR_HANDLE, 2, bytes); }

bool stdin_is_terminal() { return is_console(STD_INPUT_HANDLE); }
bool stdout_is_terminal() { return is_console(STD_OUTPUT_HANDLE); }
bool stderr_is_terminal() { return is_console(STD_ERROR_HANDLE); }

}  // namespace harness::base
