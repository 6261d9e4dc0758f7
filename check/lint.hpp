#pragma once

#include <string>
#include <vector>

#include "base/result.hpp"

namespace harness::check {

struct Finding {
  std::string check;
  std::string file;  // relative to the root
  int line;
  std::string message;
  std::string fix;
  bool is_warning;
};

struct Repository;

// Sorted by file and line, at the levels that the project's policy sets. Executes nothing from the
// repository, and reads nothing of the user's. An error only if `root` is no folder.
Result<std::vector<Finding>> lint(const std::string& root);

enum class Figures : bool { skipped, checked };  // checking them runs the repository's commands
std::vector<Finding> findings_in(const Repository& repository, Figures figures = Figures::skipped);

}  // namespace harness::check
