#pragma once

#include "base/result.hpp"
#include "workspace/project.hpp"

// The headless `claude` that writes a draft.
namespace harness::sessions::learn {

// Whether this process works for a child. A settings `env` can replace the variable, so the
// session's id counts too: the one given, or the one that the host put in our environment.
bool is_child(const workspace::Project& project, const std::string& session = {});

// Forks `transcript`, if there is one, and gives the answer to `prompt`. The child has no tools and
// leaves no transcript. It starts in the project's root, where the project's hooks apply to it.
Result<std::string> ask_child(const workspace::Project& project, const std::string& transcript,
                              const std::string& prompt);

}  // namespace harness::sessions::learn
