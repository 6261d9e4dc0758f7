// feed exec|peak FILE PROGRAM [ARGUMENT...]
//
// Runs a program with a file as its standard input, which hyperfine cannot do before 1.16. `peak`
// then prints the program's peak memory in KiB. A child's peak starts from its parent's, so the
// parent has to be as small as this one.
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <string_view>

int main(int count, char** arguments) {
  if (count < 4 || ::dup2(::open(arguments[2], O_RDONLY), STDIN_FILENO) < 0) {
    return 127;
  }
  if (std::string_view(arguments[1]) == "exec" || ::fork() == 0) {
    ::execv(arguments[3], &arguments[3]);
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
