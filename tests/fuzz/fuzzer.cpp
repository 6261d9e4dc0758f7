// libFuzzer's way in: `harness_fuzz --target=NAME [OPTION...] [FOLDER...|FILE...]`. It leaves
// options with two hyphens to us.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <span>
#include <string>

#include "tests/fuzz/targets.hpp"

namespace {

const harness::fuzz::Target& target_named_in(std::span<char*> arguments) {
  std::string usage = "usage: harness_fuzz --target=NAME, which is one of:";
  for (const auto& target : harness::fuzz::targets) {
    for (const char* argument : arguments) {
      if (argument == "--target=" + std::string(target.name)) {
        return target;
      }
    }
    usage.append(" ").append(target.name);
  }
  (void)std::fprintf(stderr, "%s\n", usage.c_str());
  std::_Exit(2);
}

// The first call chooses.
const harness::fuzz::Target& chosen(std::span<char*> arguments = {}) {
  static const auto& target = target_named_in(arguments);
  return target;
}

// Makes `a(b)c` into `a(((b)))c` or `a(b)(b)(b)c`. Byte-wise changes seldom get to the deep nesting
// and long chains on which a stack overflows or work explodes.
std::string stretched(std::string_view text, std::size_t limit, std::minstd_rand& random) {
  std::array<std::size_t, 4> cuts{};
  std::ranges::generate(cuts, [&] { return random() % (text.size() + 1); });
  std::ranges::sort(cuts);
  const auto opening = text.substr(cuts[0], cuts[1] - cuts[0]);
  const auto closing = text.substr(cuts[2], random() % 2 == 0 ? cuts[3] - cuts[2] : 0);
  const std::size_t fitting = (limit - text.size()) / (opening.size() + closing.size() + 1);
  const std::size_t times = fitting >> (random() % 6);
  std::string made(text.substr(0, cuts[0]));
  for (std::size_t i = 0; i < times; ++i) {
    made += opening;
  }
  made += text.substr(cuts[0], cuts[2] - cuts[0]);
  for (std::size_t i = 0; i < times; ++i) {
    made += closing;
  }
  return made.append(text.substr(cuts[2]));
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's own
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  chosen({*arguments, static_cast<std::size_t>(*count)});
  return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(char* bytes, std::size_t size, std::size_t limit);

extern "C" std::size_t LLVMFuzzerCustomMutator(char* bytes, std::size_t size, std::size_t limit,
                                               unsigned seed) {
  std::minstd_rand random(seed);
  if (size >= limit || random() % 64 != 0) {
    return LLVMFuzzerMutate(bytes, size, limit);
  }
  return stretched({bytes, size}, limit, random).copy(bytes, limit);
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  chosen().run({bytes, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
