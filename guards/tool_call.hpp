#pragma once

#include <string>

#include "base/json.hpp"

namespace harness::guards {

// A tool call in no host's own terms.
struct ToolCall {
  std::string cwd;  // absolute
  std::string tool;
  Json input = Json::object();
  std::string seat = "main";
  std::string session = {};
  std::string id = {};  // the host's, for this one call
};

inline constexpr std::size_t max_command_size = std::size_t{4} << 20U;

}  // namespace harness::guards
