#include "base/os/parallel.hpp"

#include <pthread.h>

#include <array>
#include <stdexcept>

#include "tests/support/catch.hpp"

namespace harness::base {

TEST_CASE("work on a thread has a large stack, whatever the system's default") {
#ifdef __GLIBC__
  pthread_attr_t small{};
  ::pthread_attr_init(&small);
  ::pthread_attr_setstacksize(&small, std::size_t{512} << 10U);
  ::pthread_setattr_default_np(&small);
#endif
  std::array<int, 3> sums{};
  in_parallel(sums.size(), [&](std::size_t i) {
    std::array<char, std::size_t{2} << 20U> frame{};
    frame.fill(1);
    sums.at(i) = frame.front() + frame.back();
  });
  CHECK(sums == std::array{2, 2, 2});
}

TEST_CASE("an exception on a thread reaches the caller") {
  CHECK_THROWS_AS(in_parallel(2, [](std::size_t /*i*/) { throw std::runtime_error("a"); }),
                  std::runtime_error);
}

}  // namespace harness::base
