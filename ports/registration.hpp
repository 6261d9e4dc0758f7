#pragma once

#include "base/json.hpp"
#include "workspace/project.hpp"

// Our entries in Claude Code's settings. They hold no path of one machine, since the file is
// shared.
namespace harness::ports {

std::string user_settings_path(const workspace::Project& project);

// Adds ours, or brings them up to date in their places. An error if `hooks` has a shape that we
// cannot add to without losing something.
Result<> add_registration(Json& settings);
// Takes out ours, and whatever that leaves empty.
void remove_registration(Json& settings);
// Whether our blocking hook is there, for every tool.
bool has_registration(const Json& settings);

}  // namespace harness::ports
