#pragma once

#include "workspace/json_file.hpp"

// `.claude/disabled.json`, in the predecessor's format: under `disabled`, an entry for each parked
// part, with its `kind`, its `name`, the file that it came `from`, and a `reason`.
namespace harness::scaffold {

// A missing file is an empty list. An entry that leads outside `.claude/` is an error.
Result<workspace::JsonFile> load_parked(const std::string& root);

// A pack, or one of its rules: it is parked by an override, and no file moves.
bool is_in_policy(const Json& entry);

// Where the file or folder `from` lies while it is parked. Both are relative to the project.
std::string parked_path(std::string_view from);

}  // namespace harness::scaffold
