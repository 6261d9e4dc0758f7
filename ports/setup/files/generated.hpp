#pragma once

#include "base/formats/json.hpp"
#include "ports/setup/registration.hpp"

// Files that are wholly ours: a script for each event, or a plugin that calls the binary.
namespace harness::ports {

// A file below `ports/plugins/`, as it was when the binary was built.
std::optional<std::string_view> plugin_source(std::string_view name);

// What the file at that path is to hold.
std::string generated_text(const HostSpec& spec, std::string_view path, IfMissing if_missing);

// Whether we wrote it, in this version or another.
bool is_generated(std::string_view text);

// As JSON settings would have them. A person's own script or plugin gives none.
Json hooks_in_generated(const HostSpec& spec, const std::string& path, std::string_view text);

}  // namespace harness::ports
