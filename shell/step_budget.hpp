#pragma once

#include <cstddef>
#include <cstdint>

#include "shell/syntax.hpp"

namespace harness::shell {

enum class Coverage : std::uint8_t {
  every_branch,  // one that seems unreachable is still looked at, and any step may fail
  reachable,     // what the script's own tests leave open, with each `cd` taken to work
};

// Bounds the work that a command multiplies with loops, functions and `eval`, and lets a command
// that is merely long through. Following a statement of its own text for the first time is free,
// and pays off a few earlier steps. Nothing is saved up, so length buys no time for a blow-up.
class StepBudget {
 public:
  explicit StepBudget(Coverage coverage);

  // Tells whether this text counts as the command's own: the command itself, or a long part of it
  // that is read again, as by `bash -c`.
  bool admit(std::size_t size, bool is_outermost);

  // Both throw Unreadable past the hard limit.
  void follow(const Statement& statement, std::size_t worlds, bool is_own_text);
  void spend(std::size_t steps);

  // Past it, loops are cut short.
  [[nodiscard]] bool past_soft_limit() const { return steps_ > soft_limit; }

 private:
  static constexpr std::size_t soft_limit = 10'000;

  std::size_t hard_limit_;
  std::size_t steps_ = 0;
  std::size_t bytes_to_read_again_ = 0;
};

}  // namespace harness::shell
