#pragma once

#include "policy/compiler/compile.hpp"
#include "policy/policy.hpp"
#include "workspace/project.hpp"

namespace harness::policy {

// Compiled from `packs/` and `programs/` when the binary was built.
Layer builtin_layer();
inline Policy builtin_policy() { return Policy({builtin_layer()}); }

struct LoadOptions {
  Strings only_packs = {};  // these and no others, whether or not the policy turns them on
  bool use_cache = true;
  std::optional<std::string> nearest_text = {};  // to try in the place of the nearest policy's
  std::vector<Stray>* strays = nullptr;          // see `compile`
};

// The built-in layer; then the organisation's, the user's and the project's from its root inward,
// each after the files that it extends. An error names the file and line, and who can mend it.
//
// Reading YAML costs many times the rest of a call, so the compiled layers are cached with
// checksums of their texts. A cache that is stale, damaged or unwritable is passed over.
Result<Policy> load_policy(const workspace::Project& project, const LoadOptions& options = {});

struct Breakage {
  std::string file;
  Policy below;  // the layers that did load
};
// None if the policy loads.
std::optional<Breakage> find_breakage(const workspace::Project& project);

// The built-in layer, and `text` as a project's.
Result<Policy> policy_from_text(const std::string& text, const std::string& file = "harness.yaml");

}  // namespace harness::policy
