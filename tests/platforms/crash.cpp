// `harness_crash fault|overflow|abort|throw` fails in that way, under the hook's crash handler.
// Elsewhere the tests send the hook a signal, which Windows does not have.
#include <array>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include "base/os/crash_handler.hpp"

namespace {

int descend(const volatile int* above) {
  const std::array<volatile int, 64> frame = {*above + 1};
  return frame[0] < 0 ? 0 : descend(frame.data()) + frame[1];
}

}  // namespace

int main(int count, char** arguments) {
  harness::base::install_crash_handler("Blocked: ", 2, std::chrono::seconds(20));
  const std::string_view kind = count > 1 ? arguments[1] : "";
  const volatile int* volatile start = kind == "fault" ? nullptr : &count;
  if (kind == "abort") {
    std::abort();
  }
  if (kind == "throw") {
    throw std::runtime_error("uncaught");
  }
  return descend(start);
}
