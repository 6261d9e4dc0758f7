#pragma once

#include <functional>

#include "policy/policy.hpp"

namespace harness::policy {

// A path in the three forms that globs are written against.
struct PathForms {
  std::string_view absolute;
  std::optional<std::string_view> in_project = {};
  std::optional<std::string_view> in_home = {};
};

// Tries patterns on one text or path.
//
// On a path, a glob with no slash matches the file's name. `~/x` and `/x` are anchored there, and
// any other at the project's root, except that `**/x` also matches outside the project.
class PatternMatcher {
 public:
  // With `layers`, lists are as the lowest so many layers have them.
  explicit PatternMatcher(const Policy& policy, std::size_t layers = SIZE_MAX)
      : policy_(policy), layers_(layers) {}

  [[nodiscard]] const Policy& policy() const { return policy_; }
  // For the patterns of this layer, whose relative globs may start in another folder.
  [[nodiscard]] PatternMatcher for_layer(std::size_t layer) const;

  [[nodiscard]] bool matches(const Patterns& patterns, std::string_view text) const;
  [[nodiscard]] bool matches(const Patterns& patterns, const PathForms& path) const;
  [[nodiscard]] bool in_list(std::string_view list, std::string_view text) const;
  [[nodiscard]] bool in_list(std::string_view list, const PathForms& path) const;

  // `test` decides whether a glob matches; regexes are tried on `text`.
  using GlobTest = std::function<bool(std::string_view glob)>;
  [[nodiscard]] bool matches(const Patterns& patterns, std::string_view text,
                             const GlobTest& test) const;

  // The parts of `text` that the regexes among `patterns` match.
  [[nodiscard]] std::vector<std::string_view> find_all(const Patterns& patterns,
                                                       std::string_view text) const;

 private:
  class Search;

  const Policy& policy_;
  std::size_t layers_;
  std::string_view root_;
};

Patterns list_pattern(std::string_view list);

}  // namespace harness::policy
