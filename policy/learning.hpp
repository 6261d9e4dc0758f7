#pragma once

#include "policy/policy.hpp"

// What a policy's `learn:` says.
namespace harness::policy {

// Kept as a list of one entry, so that a later layer replaces it as it does any list.
inline constexpr const char* draft_at_stop_list = "learn/draft_at_stop";

inline bool drafts_at_stop(const Policy& policy) {
  const Strings stated = policy.list_entries(draft_at_stop_list);
  return !stated.empty() && stated.back() == "true";
}

}  // namespace harness::policy
