#pragma once

#include <string>

#include "workspace/facts.hpp"
#include "workspace/state_folder.hpp"

namespace harness::workspace {

inline constexpr const char* policy_file_name = ".claude/harness.yaml";
inline constexpr const char* state_folder_name = ".claude/state";
inline constexpr const char* graph_file_name = ".claude/state/harness-graph.json";

// Where a call is made, and where our own files for that place are. Paths have their links
// followed; one that does not apply is empty.
struct Project {
  std::string home;
  // The working tree that holds the folder or, outside git, the folder with the policy or the one
  // that the host started in. Never the home folder or one above it.
  std::string root;
  std::string git_folder;   // the one that all worktrees share
  std::string policy_file;  // the nearest
  std::string policy_root;  // what its relative globs start from
  std::string main_root;    // the same folder in the main checkout
  // The folders above it that have a policy too, outermost first.
  Strings outer_policy_roots;
  // How many of those lie outside the repository that the call is in, where the host was not
  // started in that one: it was cloned or came as a submodule, so its policy only adds to theirs.
  std::size_t binding_policies = 0;
  // The one in `~/.config`, and the one that `XDG_CONFIG_HOME` names if that is another.
  Strings user_policy_files;
  Strings organisation_policy_files;
  // Shared by all worktrees. It is among the user's where the project has no policy, or a link in
  // the place of its own.
  std::string state_folder;
  std::string user_state_folder;
  std::string cache_folder;
};

// A file below `workspace/data/`, as it was when the binary was built.
std::optional<std::string_view> data_file(std::string_view name);

Project locate_project(const std::string& cwd, Facts& facts);

// Where the project's `.claude` folder is, or would go: the policy's folder if that lies in the
// project, and else the root.
std::string setup_root(const Project& project);

// For what all worktrees must agree on, such as the board's lock: the state folder of the main
// checkout, if that has a `.claude`.
std::string shared_state_folder(const Project& project, Facts& facts);

}  // namespace harness::workspace
