#pragma once

#include "base/formats/json.hpp"

// The paths that a plugin's manifest and a marketplace give. A `prefix` is the folder that holds
// `.claude-plugin`: empty for the root, or ending in a slash.
namespace harness::check {

struct StatedPath {
  std::string key;  // `commands`, or `commands[2]`
  std::string path;
};
std::vector<StatedPath> paths_under(const Json& object, const std::string& key);

// Relative to the root. None if `path` leads out of the folder.
std::optional<std::string> file_below(const std::string& prefix, const std::string& path);

// Of an entry of `plugins`. None for one that is fetched from elsewhere.
std::optional<std::string> folder_of_listing(const std::string& prefix, const Json& marketplace,
                                             const Json& listing);

}  // namespace harness::check
