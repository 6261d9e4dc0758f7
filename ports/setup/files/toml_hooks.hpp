#pragma once

#include "base/formats/json.hpp"
#include "ports/setup/registration.hpp"

// A TOML file that has a table `[[hooks]]` for each hook.
namespace harness::ports {

// With those tables sorted under their events, as JSON settings have them.
Result<Json> parse_toml_hooks(std::string_view text);

// Our entries, as such a file has them.
std::vector<Json> toml_entries(const HostSpec& spec, IfMissing if_missing);

// The same bytes without our present tables, and with these at the end.
Result<std::string> with_toml_hooks(const std::string& bytes, const std::vector<Json>& entries);

// For a file that nests them as JSON settings do: `[[hooks.EVENT]]` and `[[hooks.EVENT.hooks]]`.
std::string nested_toml_hooks(const Json& settings);

}  // namespace harness::ports
