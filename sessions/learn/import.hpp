#pragma once

#include "policy/policy.hpp"
#include "ports/setup/native_rules.hpp"

// Rules that a host already has, as rules of ours whose examples are known to hold.
namespace harness::sessions::learn {

struct Import {
  struct Left {
    std::string place;
    std::string text;
    std::string cause;
  };

  std::vector<Json> rules;
  std::vector<Left> left;
  std::size_t already_there = 0;
};

Result<Import> import_rules(const Strings& files, const policy::Policy& present);

// As the items of a `rules:` list.
std::string rules_text(const std::vector<Json>& rules);

// A policy file's bytes, with the rules added.
Result<std::string> with_rules(std::string bytes, const std::vector<Json>& rules);

}  // namespace harness::sessions::learn
