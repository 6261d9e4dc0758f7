#pragma once

#include "policy/policy.hpp"
#include "sessions/conversations.hpp"
#include "sessions/learn/moment.hpp"
#include "workspace/project.hpp"

namespace harness::sessions::learn {

// What a project can learn from: the transcripts that have changed within a moment's lifetime.
struct Past {
  const workspace::Project& project;
  const policy::Policy& policy;
  Sources sources;
  SessionIds children;
  bool is_all_ours = false;  // a folder that was asked for is taken whole
};

// In `places` or, with none, where the hosts keep them.
Result<Past> find_past(const workspace::Project& project, const policy::Policy& policy,
                       const Strings& places);

// Newest first, and none that has expired. A transcript that cannot be read is added to `problems`.
Result<std::vector<Moment>> find_moments(const Past& past, Strings& problems,
                                         const Progress& progress);

// How often one rule of `policy` would have fired, with samples.
Json replay_rule(const Past& past, const policy::Policy& policy, const std::string& rule);

}  // namespace harness::sessions::learn
