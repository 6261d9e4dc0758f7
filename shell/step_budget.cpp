#include "shell/step_budget.hpp"

#include <algorithm>
#include <utility>

namespace harness::shell {
namespace {

// Enough for what a line of a long script starts: a small function, a short loop or `sh -c`.
constexpr std::size_t paid_off_by_statement = 8;

// A shorter text is paid for by the statement that runs it.
constexpr std::size_t long_part = 10'000;
constexpr std::size_t further_readings = 2;

}  // namespace

// Following this many takes under a second on a slow machine. A script on the disk gets less, as
// several may be followed for one call.
StepBudget::StepBudget(Coverage coverage)
    : hard_limit_(coverage == Coverage::reachable ? 20'000 : 30'000) {}

bool StepBudget::admit(std::size_t size, bool is_outermost) {
  if (is_outermost) {
    bytes_to_read_again_ = further_readings * size;
    return true;
  }
  if (size < long_part || size > bytes_to_read_again_) {
    return false;
  }
  bytes_to_read_again_ -= size;
  return true;
}

void StepBudget::follow(const Statement& statement, std::size_t worlds, bool is_own_text) {
  if (is_own_text && !std::exchange(statement.was_followed, true)) {
    steps_ -= std::min(steps_, paid_off_by_statement);
    return;
  }
  spend(worlds);
}

void StepBudget::spend(std::size_t steps) {
  steps_ += steps;
  if (steps_ > hard_limit_) {
    throw Unreadable("the command takes more steps to follow than the limit");
  }
}

}  // namespace harness::shell
