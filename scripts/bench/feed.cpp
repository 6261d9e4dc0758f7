// feed exec|peak FILE [NAME=VALUE] PROGRAM [ARGUMENT...]
//
// Runs a program with a file as its standard input, which hyperfine cannot do before 1.16. `peak`
// then prints the program's peak memory in KiB. A child's peak starts from its parent's, so the
// parent has to be as small as this one.
//
// In a short input, `########` becomes a new number each time, as each real call has a new id.
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

namespace {

int numbered_input(const char* path) {
  const int file = ::open(path, O_RDONLY);
  std::array<char, 4096> buffer{};
  const ssize_t size = ::pread(file, buffer.data(), buffer.size(), 0);
  std::array<int, 2> ends{};
  if (size < 0 || size == buffer.size() || ::pipe(ends.data()) != 0) {
    return file;
  }
  std::string text(buffer.data(), static_cast<std::size_t>(size));
  if (const auto mark = text.find("########"); mark != std::string::npos) {
    text.replace(mark, 8, std::to_string(::getpid()));
  }
  if (::write(ends[1], text.data(), text.size()) < 0) {
    return -1;
  }
  ::close(ends[1]);
  return ends[0];
}

}  // namespace

int main(int count, char** arguments) {
  if (count < 4 || ::dup2(numbered_input(arguments[2]), STDIN_FILENO) < 0) {
    return 127;
  }
  char** command = &arguments[3];
  if (count > 4 && std::string_view(*command).find('=') < std::string_view(*command).find('/')) {
    ::putenv(*command++);
  }
  if (std::string_view(arguments[1]) == "exec" || ::fork() == 0) {
    ::execv(*command, command);
    return 127;
  }
  rusage usage{};
  if (::wait4(-1, nullptr, 0, &usage) < 0) {
    return 127;
  }
#ifdef __APPLE__
  usage.ru_maxrss /= 1024;
#endif
  std::printf("%ld\n", usage.ru_maxrss);
}
