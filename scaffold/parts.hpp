#pragma once

#include "policy/policy.hpp"

namespace harness::scaffold {

// Something that can be parked.
struct Part {
  std::string kind;  // `pack`, `rule`, `agent`, `command` or `hook`, as disabled.json has them
  std::string name;
  Strings paths;  // relative to the project; the policy file for a pack
  bool is_on = true;
};

// Rules, seats, commands and hook scripts in `folder`: `.claude`, or `.claude/disabled`. A script's
// flavours (`x.sh` and `x.ps1`) are one part.
std::vector<Part> parts_in_files(const std::string& root, const std::string& folder);
std::vector<Part> packs_of(const policy::Policy& policy);
std::vector<Part> rules_of(const policy::Policy& policy);

}  // namespace harness::scaffold
