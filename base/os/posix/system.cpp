#include "base/os/system.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>

#include "base/os/file.hpp"

#ifdef __APPLE__
#include <crt_externs.h>
#include <mach-o/dyld.h>
#include <sys/sysctl.h>

#define environ (*_NSGetEnviron())
#endif

namespace harness::base {

Strings words_of_program(int count, char** arguments) { return {arguments, arguments + count}; }

std::optional<std::string> variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') {
    return std::nullopt;
  }
  return value;
}

Strings environment() {
  Strings variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    variables.emplace_back(*entry);
  }
  return variables;
}

Result<std::string> current_folder() {
  std::array<char, PATH_MAX> buffer{};
  if (::getcwd(buffer.data(), buffer.size()) == nullptr) {
    return system_error("find", "the current folder");
  }
  return std::string(buffer.data());
}

std::string executable_path() {
#ifdef __APPLE__
  std::array<char, PATH_MAX> buffer{};
  std::uint32_t size = buffer.size();
  return _NSGetExecutablePath(buffer.data(), &size) == 0 ? real_path(buffer.data()) : "";
#else
  return link_target("/proc/self/exe").value_or("");
#endif
}

Strings system_config_folders() {
#ifdef __APPLE__
  return {"/Library/Application Support", "/private/etc"};
#else
  return {"/etc"};
#endif
}

// A static program cannot ask the system's name service.
std::string user_name() {
  return variable("USER").value_or(variable("LOGNAME").value_or(std::to_string(::getuid())));
}

std::string machine_name() {
  std::array<char, 256> name{};
  ::gethostname(name.data(), name.size() - 1);
  return name.data();
}

#ifdef __APPLE__
// After a count and the program's path. Its variables follow, and do no harm to a search.
Result<Strings> command_line_of(std::int64_t process) {
  std::array<int, 3> query = {CTL_KERN, KERN_PROCARGS2, static_cast<int>(process)};
  std::string bytes(mebibyte, '\0');
  std::size_t size = bytes.size();
  if (::sysctl(query.data(), query.size(), bytes.data(), &size, nullptr, 0) != 0 ||
      size < sizeof(int)) {
    return system_error("read", "a command line");
  }
  return split_words(std::string_view(bytes).substr(sizeof(int), size - sizeof(int)), {"\0", 1});
}
#else
Result<Strings> command_line_of(std::int64_t process) {
  const auto file = File::open_to_read(fmt::format("/proc/{}/cmdline", process));
  HARNESS_TRY(file);
  const auto bytes = file->read(0, mebibyte);
  HARNESS_TRY(bytes);
  return split_words(*bytes, {"\0", 1});
}
#endif

Result<std::string> read_stdin(std::size_t limit) {
  std::string bytes;
  std::array<char, 8192> buffer{};
  while (const ssize_t count = ::read(STDIN_FILENO, buffer.data(), buffer.size())) {
    if (count > 0 && bytes.size() <= limit) {
      // Room that is never touched costs nothing, where growing by steps copies all that was read.
      bytes.reserve(bytes.size() > mebibyte ? limit + buffer.size() : 0);
      bytes.append(buffer.data(), static_cast<std::size_t>(count));
    } else if (count < 0 && errno == EAGAIN) {
      pollfd wait{STDIN_FILENO, POLLIN, 0};
      ::poll(&wait, 1, -1);
    } else if (count < 0 && errno != EINTR) {
      return system_error("read", "standard input");
    }
  }
  if (bytes.size() > limit) {
    return Error{fmt::format("the input is larger than the limit of {} MiB", limit / mebibyte)};
  }
  return bytes;
}

std::string read_line() {
  std::string line;
  for (char c = 0; ::read(STDIN_FILENO, &c, 1) == 1 && c != '\n';) {
    line += c;
  }
  return line;
}

bool write_stdout(std::string_view bytes) { return write_all(STDOUT_FILENO, bytes); }
bool write_stderr(std::string_view bytes) { return write_all(STDERR_FILENO, bytes); }

bool stdin_is_terminal() { return ::isatty(STDIN_FILENO) == 1; }
bool stdout_is_terminal() { return ::isatty(STDOUT_FILENO) == 1; }
bool stderr_is_terminal() { return ::isatty(STDERR_FILENO) == 1; }

}  // namespace harness::base
