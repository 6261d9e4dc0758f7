// The least that any hook can cost: a process that drains its standard input.
#include <unistd.h>

#include <array>

int main() {
  std::array<char, 8192> buffer{};
  while (::read(STDIN_FILENO, buffer.data(), buffer.size()) > 0) {
  }
}
