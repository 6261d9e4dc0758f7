#pragma once

#include "effects/place.hpp"

namespace harness::effects {

struct Visited {
  std::string path;
  base::FileKind kind;
  int depth;
};

// Visits all below `root`, shallow entries first, and goes into a folder if `visit` returns true
// for it. Folders in the list `dependency_folders` come last. Links are not followed. From `/`,
// it goes only to the project and the home folder. Returns false, and leaves a gap, if it left a
// folder out, or stopped at `limit` entries or at the context's budget.
bool walk(const Place& place, const std::string& root, std::size_t limit,
          const std::function<bool(const Visited&)>& visit);

// As a shell expands it, with `**` recursive. Results are relative if the pattern is.
Strings expand_glob(const Place& place, const std::string& pattern);

// Whether an effect on the folder `root`, narrowed by `scope`, gets to `path` by its name.
bool is_in_scope(const Scope& scope, const std::string& root, const Visited& entry);
// The costly rest: whether git ignores the file, and whether a search would show any of it.
bool is_touched(const CallContext& context, const Scope& scope, const std::string& path,
                History history);

}  // namespace harness::effects
