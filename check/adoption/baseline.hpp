#pragma once

#include "check/repository.hpp"

// The findings that a team has decided to live with: by a comment, or in a file.
namespace harness::check {

inline constexpr const char* baseline_file_name = ".claude/check-baseline.json";

// `harness-check: ignore CHECK` on a finding's line or the one above. For a finding about a whole
// file, which stands at line 1, it may be anywhere.
void drop_suppressed(const Repository& repository, std::vector<Finding>& findings);

Json as_baseline(const Repository& repository, const std::vector<Finding>& findings);

struct BaselineUse {
  std::size_t known = 0;  // findings that were dropped
  std::size_t gone = 0;   // entries that no finding answers to
};
// An entry takes one finding of its check and file: one with its message or, since a release may
// reword that, one on a line with the same text.
Result<BaselineUse> drop_known(const Repository& repository, const std::string& baseline_path,
                               std::vector<Finding>& findings);

}  // namespace harness::check
