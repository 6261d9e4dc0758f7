#pragma once

#include <string>
#include <vector>

#include "base/result.hpp"

namespace harness::check {

// A change that `--fix` makes: to a part of a file's text or, with neither, to its mode.
struct Mend {
  std::string file;
  std::size_t start = 0;
  std::size_t size = 0;
  std::string text = {};

  [[nodiscard]] bool makes_executable() const { return size == 0 && text.empty(); }
};
using Mends = std::vector<Mend>;

struct Finding {
  std::string check;
  std::string file;  // relative to the root
  int line;
  std::string message;
  std::string fix;
  bool is_warning;
  Mends mends = {};
};

struct Repository;

// Sorted by file and line, at the levels that the project's policy sets, and without those that a
// comment suppresses. Executes nothing from the repository, and reads nothing of the user's. An
// error only if `root` is no folder.
Result<std::vector<Finding>> lint(const std::string& root);

enum class Figures : bool { skipped, checked };  // checking them runs the repository's commands
std::vector<Finding> findings_in(const Repository& repository, Figures figures = Figures::skipped);

}  // namespace harness::check
