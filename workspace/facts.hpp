#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/os/file.hpp"
#include "base/result.hpp"
#include "base/text.hpp"

namespace harness::workspace {

// One line of `git status`. An untracked or ignored folder is one entry.
struct StatusEntry {
  std::string path;  // absolute
  bool is_folder = false;
  bool staged = false;
  bool unstaged = false;
  bool deleted = false;  // gone from the working tree
  bool untracked = false;
  bool ignored = false;
  bool conflicted = false;
};

// What `git status` does not show. Paths are absolute.
struct Unlisted {
  Strings submodules;
  bool hides_files = false;  // with `skip-worktree` or `assume-unchanged`
  Strings hidden_changes;    // those of them that differ
};

// The lines that a change adds to one file.
struct Addition {
  std::string path;  // absolute
  std::string text;
};

// One working tree of a git repository. An error means that the answer is unknown, never "no".
class Repository {
 public:
  struct Layout {
    std::string root;
    std::string git_folder;     // this working tree's own
    std::string common_folder;  // shared by linked worktrees
  };

  explicit Repository(Layout where) : layout(std::move(where)) {}
  Repository(const Repository&) = delete;
  Repository& operator=(const Repository&) = delete;
  virtual ~Repository() = default;

  // Empty when HEAD is detached.
  virtual Result<std::string> branch() = 0;
  // By its full name, such as `refs/heads/main`.
  virtual bool has_ref(const std::string& name) = 0;
  virtual Result<Strings> refs() = 0;
  // Whether `branch` has work that no other branch has, here or on a remote, as commits or
  // squashed. The branches in `gone` do not count.
  virtual Result<bool> has_own_commits(const std::string& branch, const Strings& gone) = 0;
  // Whether a branch or the stash has a commit that no remote is known to have.
  virtual Result<bool> has_unpushed_commits() { return false; }
  // The roots of the linked worktrees.
  virtual Strings worktrees() { return {}; }
  // The branch that was checked out before this one.
  virtual Result<std::string> previous_branch() = 0;
  virtual Strings config(const std::string& key) = 0;

  // Without what is inside submodules, which are repositories of their own.
  virtual const Result<std::vector<StatusEntry>>& status() = 0;
  virtual Result<Unlisted> unlisted() { return Unlisted(); }
  virtual Result<bool> ignores(const std::string& path) = 0;
  virtual Result<Strings> tracked_files() = 0;
  // Against HEAD: what is staged, or what is in the tracked files of the working tree.
  enum class Source { index, working_tree };
  virtual const Result<std::vector<Addition>>& additions(Source source) = 0;

  // Names the working tree's content, without `left_out`. See content_id.hpp.
  virtual Result<std::string> content_id(const Strings& left_out) = 0;

  const Layout layout;
};

// The only door from a decision to the disk, to git and to the environment. Answers are found when
// first asked for, and remembered, so one object serves one call. Paths are absolute and normal.
class Facts {
 public:
  Facts() = default;
  Facts(const Facts&) = delete;
  Facts& operator=(const Facts&) = delete;
  virtual ~Facts() = default;

  // Describes a symbolic link itself.
  virtual base::FileInfo info(const std::string& path) = 0;
  virtual std::optional<std::string> link_target(const std::string& path) = 0;
  virtual std::vector<base::FolderEntry> list(const std::string& folder) = 0;
  // On a disk that ignores case, `path` with each name that exists spelled as the disk has it.
  virtual std::string as_stored(std::string path) { return path; }
  // A file's text, from its start up to a few megabytes.
  virtual Result<std::string> read(const std::string& path) = 0;
  // For a file that may be too long for `read`. None where there is no real file to open.
  virtual Result<std::optional<base::File>> open(const std::string& path) = 0;

  // The working tree that holds `path`, if any.
  virtual Repository* repository_at(const std::string& path) = 0;
  // For `git --git-dir`.
  virtual Repository* repository_of(const std::string& git_folder, const std::string& root) = 0;

  virtual std::optional<std::string> variable(const std::string& name) = 0;
  virtual Strings variable_names() = 0;
};

using LinkReader = std::function<std::optional<std::string>(const std::string&)>;

// Follows the links in `path`, as far as it exists. With `facts`, the result is `as_stored`.
std::string follow_links(std::string_view path, const LinkReader& link_target);
std::string follow_links(std::string_view path, Facts& facts);

}  // namespace harness::workspace
