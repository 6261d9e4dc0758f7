#pragma once

#include "check/repository.hpp"

namespace harness::check {

// What `--fix` would do. One mend can bring the next fault to light, so it goes on until none is
// left, and a second run has nothing to do.
struct MendPlan {
  Texts texts;
  Names executables;
  Strings left;  // files that it cannot change, each with the cause
};
Result<MendPlan> plan_mends(const std::string& root);

// As a diff.
std::string describe(const MendPlan& plan, const Repository& repository);

// Each file is replaced atomically, and keeps its mode and its byte-order mark.
Result<> carry_out(const MendPlan& plan, const Repository& repository);

}  // namespace harness::check
