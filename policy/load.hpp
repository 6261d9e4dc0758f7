#pragma once

#include "policy/policy.hpp"
#include "workspace/project.hpp"

namespace harness::policy {

// Compiled from `packs/` and `programs/` when the binary was built.
Layer builtin_layer();
inline Policy builtin_policy() { return Policy({builtin_layer()}); }

struct LoadOptions {
  Strings only_packs = {};  // these and no others, whether or not the policy turns them on
  bool use_cache = true;
};

// The built-in layer, the user's and the project's. An error starts with the file at fault.
//
// Reading YAML costs many times the rest of a call, so a compiled layer is cached under a checksum
// of its text and of all below it. A cache that is stale, damaged or unwritable is passed over.
Result<Policy> load_policy(const workspace::Project& project, const LoadOptions& options = {});

// The built-in layer, and `text` as a project's.
Result<Policy> policy_from_text(const std::string& text, const std::string& file = "harness.yaml");

}  // namespace harness::policy
