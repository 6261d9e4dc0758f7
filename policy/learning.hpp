#pragma once

#include "policy/policy.hpp"

// What a policy's `learn:` says.
namespace harness::policy {

// Kept as a list of one entry, so that a later layer replaces it as it does any list.
inline constexpr const char* draft_at_stop_list = "learn/draft_at_stop";

// It spends the user's money. So a project cannot overrule a "no", nor can anyone that of a layer
// with a lock.
inline bool drafts_at_stop(const Policy& policy) {
  const std::vector<ListEdit>& stated = policy.list(draft_at_stop_list);
  bool is_on = false;
  for (std::size_t layer = 0; layer < stated.size(); ++layer) {
    if (stated[layer].add.empty()) {
      continue;
    }
    if (layer >= policy.trusted_layers() && !is_on &&
        !policy.lowest(policy.trusted_layers()).list_entries(draft_at_stop_list).empty()) {
      return false;
    }
    is_on = stated[layer].add.front().text == "true";
    if (!is_on && !policy.settings_of(layer).locked.empty()) {
      return false;
    }
  }
  return is_on;
}

}  // namespace harness::policy
