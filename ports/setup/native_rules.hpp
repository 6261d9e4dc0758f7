#pragma once

#include "ports/setup/installation.hpp"

// The hosts' own rules that refuse a call or ask about it, in the terms of our policy.
namespace harness::ports {

struct NativeRule {
  struct Translation {
    Json when;
    Json example;   // of a call that it meets
    Json harmless;  // and of one that it does not
  };

  std::string place;  // FILE:LINE
  std::string text;   // as it is written there
  std::string verdict;
  std::string reason;  // may be empty
  Result<Translation> translation;
};

// Those that exist: of the project, or of the user.
Strings native_rule_files(Scope scope, const workspace::Project& project);

// Claude Code's settings, or a `.rules` file of Codex's.
Result<std::vector<NativeRule>> read_native_rules(const std::string& file);

}  // namespace harness::ports
