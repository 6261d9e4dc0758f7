#pragma once

#include "base/formats/json.hpp"
#include "ports/host_spec.hpp"

// A TOML file that has a table `[[hooks]]` for each hook.
namespace harness::ports {

// With those tables sorted under their events, as JSON settings have them.
Result<Json> parse_toml_hooks(std::string_view text);

// The same bytes without our tables and, for a host, with that host's at the end.
Result<std::string> with_toml_hooks(const std::string& bytes, const HostSpec* spec);

}  // namespace harness::ports
