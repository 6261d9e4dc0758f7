#pragma once

#include <deque>
#include <functional>
#include <map>
#include <unordered_set>

#include "shell/world.hpp"
#include "workspace/facts.hpp"

namespace harness::effects {

using shell::History;

// One change that an earlier step of the line made.
struct Change {
  enum class Kind : std::uint8_t {
    wrote,        // path; text is its content
    made_folder,  // path
    linked,       // path; text is its target
    copied,       // path; text is its source
    moved,        // path; text is its source
    removed,      // path

    staged,     // path; `all` takes in untracked files too
    stashed,    // path; likewise
    committed,  // path

    // For these, path is the working tree.
    popped_stash,
    applied_stash,   // text is the stash
    dropped_branch,  // text is its name
    switched,        // text is the branch
    made_ref,        // text is its full name
    copied_branch,   // text is the branch that a new one starts from
    made_remote,     // text is its name
    made_repository,
    made_worktree,  // text is the working tree that it was added from
  };

  Kind kind = Kind::wrote;
  std::string path;
  std::string text = {};
  bool all = false;
  History before = 0;
  std::size_t depth = 0;
};

// The disk as the line would have left it at each point: the facts, seen through the line's own
// changes. A History names one chain of changes; chains fork where a step may fail.
class Timeline {
 public:
  explicit Timeline(workspace::Facts& facts) : facts_(facts) {}

  [[nodiscard]] workspace::Facts& facts() const { return facts_; }

  // None if the chain is too long to take it.
  [[nodiscard]] std::optional<History> add(History before, Change change);
  // The newest change in `history` that satisfies `wanted`.
  const Change* find(History history, const std::function<bool(const Change&)>& wanted) const;

  // These describe a link itself.
  [[nodiscard]] base::FileKind kind(const std::string& path, History history) const;
  [[nodiscard]] bool exists(const std::string& path, History history) const {
    return kind(path, history) != base::FileKind::missing;
  }
  // Whether the line made this path, where nothing was before.
  [[nodiscard]] bool created(const std::string& path, History history) const;

  [[nodiscard]] std::string follow_links(const std::string& path, History history) const;
  [[nodiscard]] bool is_folder(const std::string& path, History history) const;
  [[nodiscard]] std::vector<base::FolderEntry> list(const std::string& folder,
                                                    History history) const;

  [[nodiscard]] std::optional<std::string> written_text(const std::string& path,
                                                        History history) const;
  Result<std::string> text(const std::string& path, History history) const;
  // The file that `path` is a copy of, or `path`.
  [[nodiscard]] std::string original(const std::string& path, History history) const;

  // `git status` after the line's own adds, commits and stashes.
  using Status = Result<std::vector<workspace::StatusEntry>>;
  const Status& status(workspace::Repository& repository, History history) const;
  // The entries of a status that hold `path`, outermost first, and then those below it.
  using Entries = std::vector<const workspace::StatusEntry*>;
  [[nodiscard]] Entries entries_at(const std::vector<workspace::StatusEntry>& status,
                                   const std::string& path) const;

 private:
  // Where the content at a path comes from: a change, or else this path on the real disk.
  struct Source {
    const Change* change = nullptr;
    std::string path;
  };

  [[nodiscard]] Source source_of(std::string path, History history) const;
  [[nodiscard]] const Change* at(History history) const;
  [[nodiscard]] bool is_touched(std::string_view path) const;

  workspace::Facts& facts_;
  std::deque<Change> changes_;
  // Of all chains, as views into `changes_`. Most paths are in neither, and need no walk.
  std::unordered_set<std::string_view> touched_;     // made, removed or moved away
  std::unordered_set<std::string_view> above_made_;  // the folders around each that was made
  mutable std::map<std::pair<const workspace::Repository*, const Change*>, Status> replayed_;
  mutable std::map<const std::vector<workspace::StatusEntry>*, Entries> sorted_;
};

}  // namespace harness::effects
