#include "base/os/system.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <climits>
#include <cstdlib>

#include "base/os/file.hpp"

#ifdef __APPLE__
#include <crt_externs.h>
#include <mach-o/dyld.h>

#define environ (*_NSGetEnviron())
#endif

namespace harness::base {
namespace {

// What follows the seconds of a time: a fraction, then `Z`, `+01:30` or nothing.
std::optional<std::chrono::minutes> zone_offset(std::string_view text) {
  if (text.starts_with('.')) {
    text.remove_prefix(std::min(text.find_first_not_of("0123456789", 1), text.size()));
  }
  if (is_one_of(text, {"", "Z", "z"})) {
    return std::chrono::minutes(0);
  }
  if (text.size() != 6 || !contains("+-", text[0]) || text[3] != ':') {
    return std::nullopt;
  }
  const auto hours = parse_integer(text.substr(1, 2));
  const auto minutes = parse_integer(text.substr(4));
  if (!hours || !minutes) {
    return std::nullopt;
  }
  return std::chrono::minutes((*hours * 60 + *minutes) * (text[0] == '-' ? -1 : 1));
}

}  // namespace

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

std::int64_t now_ns() {
  const auto since_epoch = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::nanoseconds>(since_epoch).count();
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

Result<Strings> command_line_of(std::int64_t process) {
  const auto file = File::open_to_read(fmt::format("/proc/{}/cmdline", process));
  HARNESS_TRY(file);
  const auto bytes = file->read(0, mebibyte);
  HARNESS_TRY(bytes);
  return split_words(*bytes, {"\0", 1});
}

std::int64_t now() { return now_ns() / ns_per_second; }

std::string format_time(std::int64_t seconds) {
  using namespace std::chrono;
  const sys_seconds time{std::chrono::seconds(seconds)};
  const year_month_day date{floor<days>(time)};
  const hh_mm_ss clock{time - floor<days>(time)};
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count());
}

std::optional<std::int64_t> parse_time(std::string_view text) {
  using namespace std::chrono;
  if ((text.size() != 10 && text.size() < 19) || text[4] != '-' || text[7] != '-') {
    return std::nullopt;
  }
  bool valid = true;
  const auto field = [&](std::size_t at, std::size_t width, int most) {
    if (at >= text.size()) {
      return 0;  // a bare date
    }
    const auto value = parse_integer(text.substr(at, width));
    valid = valid && value && *value >= 0 && *value <= most;
    return static_cast<int>(value.value_or(0));
  };
  const year_month_day date = year(field(0, 4, 9999)) / field(5, 2, 12) / field(8, 2, 31);
  const seconds clock =
      hours(field(11, 2, 23)) + minutes(field(14, 2, 59)) + seconds(field(17, 2, 60));
  const auto offset = zone_offset(text.substr(std::min<std::size_t>(19, text.size())));
  if (!valid || !date.ok() || !offset) {
    return std::nullopt;
  }
  return (sys_days(date) + clock - *offset).time_since_epoch().count();
}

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
