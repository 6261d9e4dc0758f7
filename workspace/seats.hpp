#pragma once

#include "workspace/facts.hpp"

namespace harness::workspace {

inline constexpr const char* seats_folder_name = ".claude/agents";

// A kind of subagent: `.claude/agents/NAME.md`.
struct Seat {
  std::string name;
  std::string model;  // empty if it names none
  bool can_write = true;
};

Seat parse_seat(std::string name, std::string_view text);
// By its file's name, or else by the `name` in its front matter.
std::optional<Seat> find_seat(const std::string& root, const std::string& name, Facts& facts);
// `.claude/hooks/spawn-allowlist`: one name a line, with `#` comments.
Strings spawn_allowlist(const std::string& root, Facts& facts);

}  // namespace harness::workspace
