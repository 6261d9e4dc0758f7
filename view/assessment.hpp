#pragma once

#include "check/lint.hpp"
#include "check/tasks.hpp"
#include "view/safety.hpp"

namespace harness::view {

struct WeighedFinding {
  check::Finding finding;
  std::string category;
  std::string severity;  // `high`, `medium` or `low`
  std::string node;
  bool is_measured = false;  // and so in the score already, as calls that got through
};

// docs/view.md has the formula.
struct Assessment {
  std::vector<WeighedFinding> findings;  // the gravest first
  std::vector<Trial> trials;
  std::vector<std::pair<std::string, int>> scores;  // by category
  std::optional<int> overall;                       // none where there is no set-up to score

  [[nodiscard]] bool has_high_finding() const {
    return !findings.empty() && findings.front().severity == "high";
  }
  [[nodiscard]] Json as_json(const std::string& root) const;
};

Assessment assess(const check::Repository& repository, const std::vector<check::Task>& tasks);

}  // namespace harness::view
