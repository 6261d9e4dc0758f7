#pragma once

#include "check/families.hpp"
#include "check/tasks.hpp"

namespace harness::check {

// What lowers a score but is a team's own choice, and so never fails the lint.
void check_habits(const Repository& repository, const std::vector<Task>& tasks, Report& report);

}  // namespace harness::check
