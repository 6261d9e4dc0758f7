#pragma once

#include "base/formats/json.hpp"

// The `prefix_rule(...)` calls of Codex's `.rules` files, which are Starlark.
namespace harness::ports {

struct PrefixRule {
  std::size_t line = 0;
  Result<Json> arguments;  // by name. An error where they are more than texts and lists of them
};

std::vector<PrefixRule> read_prefix_rules(std::string_view text);

}  // namespace harness::ports
