#pragma once

#include "base/glob.hpp"
#include "policy/policy.hpp"

namespace harness::check {

// A known name that another is a slip of the fingers for, and so no name of a newer host's.
struct Slip {
  std::string meant;
  bool has_same_letters = false;  // and differs only in case, `-` or `_`
};
std::optional<Slip> slip_for(std::string_view name, const Strings& known);
std::string did_you_mean(const std::optional<Slip>& slip);

// One of the lists in policy/lists/lint.yaml, as the project's policy leaves it.
class KnownNames {
 public:
  KnownNames(const policy::Policy& policy, std::string_view list)
      : globs_(policy.list_entries(list)) {}

  [[nodiscard]] bool has(std::string_view name) const {
    return std::ranges::any_of(
        globs_, [&](const std::string& glob) { return base::glob_matches(glob, name); });
  }
  // The entries that can be suggested as they are.
  [[nodiscard]] Strings plain() const {
    Strings names = globs_;
    std::erase_if(names, [](const std::string& glob) { return base::has_glob(glob); });
    return names;
  }

 private:
  Strings globs_;
};

}  // namespace harness::check
