#include "workspace/project.hpp"

#include "base/hash.hpp"
#include "base/os/system.hpp"
#include "base/path.hpp"

namespace harness::workspace {
namespace {

using base::child_path;

std::string absolute_variable(const char* name, Facts& facts) {
  const std::string value = facts.variable(name).value_or("");
  if (!value.starts_with('/')) {
    return {};
  }
  return follow_links(base::resolve_path("/", value), facts);
}

std::string user_folder(const char* variable, const char* in_home, const std::string& home,
                        Facts& facts) {
  const std::string chosen = absolute_variable(variable, facts);
  if (!chosen.empty()) {
    return child_path(chosen, "harness");
  }
  if (home.empty()) {
    return {};
  }
  return child_path(child_path(home, in_home), "harness");
}

bool has_policy(const std::string& folder, Facts& facts) {
  return facts.info(child_path(folder, policy_file_name)).kind != base::FileKind::missing;
}

bool can_be_root(const std::string& folder, const std::string& home) {
  return !folder.empty() && folder != "/" && !base::is_within(home, folder);
}

// Whether a package manager put the folder into a project around it.
bool is_in_dependency(const std::string& folder, const std::string& home, Facts& facts) {
  static const Strings names = base::split_words(data_file("package_folders.txt").value_or(""));
  bool has_met_one = false;
  for (std::string above = folder; can_be_root(above, home); above = base::parent_path(above)) {
    if (has_met_one &&
        (has_policy(above, facts) || facts.info(above + "/.git").kind != base::FileKind::missing)) {
      return true;
    }
    has_met_one = has_met_one || base::has(names, base::file_name(above));
  }
  return false;
}

std::string find_policy_root(std::string folder, const std::string& home, Facts& facts) {
  while (!has_policy(folder, facts) || is_in_dependency(folder, home, facts)) {
    if (folder == "/") {
      return {};
    }
    folder = base::parent_path(folder);
  }
  return folder;
}

// The checkout that a linked worktree belongs to.
std::string main_root(const Repository::Layout& layout) {
  if (!layout.common_folder.ends_with("/.git")) {
    return layout.root;
  }
  return std::string(base::parent_path(layout.common_folder));
}

// The same folder in the main checkout.
std::string in_main_checkout(const std::string& folder, const Repository* repository) {
  if (repository == nullptr || !base::is_within(folder, repository->layout.root)) {
    return folder;
  }
  return child_path(main_root(repository->layout),
                    base::path_below(folder, repository->layout.root));
}

// That of the project in `folder`. A bare repository has no main checkout, so its worktrees share a
// folder inside it, except one that already has records of its own.
std::string state_folder_for(const std::string& folder, const Repository* repository,
                             Facts& facts) {
  std::string own = child_path(in_main_checkout(folder, repository), state_folder_name);
  if (repository == nullptr || !base::is_within(folder, repository->layout.root)) {
    return own;
  }
  const auto& [root, git_folder, common_folder] = repository->layout;
  const auto has = [&](const char* name) {
    return facts.info(child_path(own, name)).kind != base::FileKind::missing;
  };
  if (git_folder == common_folder || common_folder.ends_with("/.git") ||
      has("verify-ledger.jsonl") || has("decisions.jsonl")) {
    return own;
  }
  return child_path(child_path(common_folder + "/harness", base::path_below(folder, root)),
                    "state");
}

// A linked worktree has its own copy of the policies, even where it lies in the main checkout.
void add_outer_policies(const std::string& launch, Project& project, Facts& facts) {
  const Repository* repository = facts.repository_at(project.policy_root);
  const std::string tree = repository != nullptr ? repository->layout.root : "";
  const bool is_worktree = repository != nullptr && main_root(repository->layout) != tree;
  std::string folder = project.policy_root;
  while (can_be_root(folder, project.home) && !(is_worktree && folder == tree)) {
    folder = base::parent_path(folder);
    if (!can_be_root(folder, project.home) || !has_policy(folder, facts) ||
        is_in_dependency(folder, project.home, facts)) {
      continue;
    }
    project.outer_policy_roots.insert(project.outer_policy_roots.begin(), folder);
    if (base::is_below(tree, folder) && !base::is_within(launch, tree)) {
      ++project.binding_policies;
    }
  }
}

// A project's settings can set the variable, so it adds a file and takes none away.
Strings user_policy_files(const std::string& home, Facts& facts) {
  Strings files;
  for (const std::string& folder : {home.empty() ? home : child_path(home, ".config/harness"),
                                    user_folder("XDG_CONFIG_HOME", ".config", home, facts)}) {
    if (!folder.empty()) {
      base::append_once(files, child_path(folder, "harness.yaml"));
    }
  }
  return files;
}

// Fills in the root and the policy as they are seen from `folder`.
void look_from(const std::string& folder, Project& project, Facts& facts) {
  const Repository* repository = facts.repository_at(folder);
  std::string policy_home = find_policy_root(folder, project.home, facts);
  project.policy_root = policy_home;
  if (repository != nullptr && !base::is_within(policy_home, repository->layout.root) &&
      main_root(repository->layout) != repository->layout.root &&
      has_policy(main_root(repository->layout), facts)) {
    // A worktree whose branch has no policy yet follows the main checkout's.
    policy_home = main_root(repository->layout);
    project.policy_root = repository->layout.root;
  }
  if (!policy_home.empty()) {
    project.policy_file = child_path(policy_home, policy_file_name);
    project.state_folder = state_folder_for(policy_home, repository, facts);
  }
  const bool has_tree = repository != nullptr && can_be_root(repository->layout.root, project.home);
  if (has_tree) {
    project.root = repository->layout.root;
    project.git_folder = repository->layout.common_folder;
  }
  // A submodule or a clone inside a project is part of that project.
  const bool is_worktree = has_tree && main_root(repository->layout) != project.root;
  if (can_be_root(project.policy_root, project.home) && !is_worktree &&
      !base::is_within(project.policy_root, project.root)) {
    project.root = project.policy_root;
    if (const Repository* outer = facts.repository_at(project.policy_root)) {
      project.git_folder = outer->layout.common_folder;
    }
  }
}

}  // namespace

Project locate_project(const std::string& cwd, Facts& facts) {
  Project project;
  project.home = absolute_variable("HOME", facts);
  const std::string here = follow_links(cwd, facts);
  look_from(here, project, facts);

  // An agent that has left its project is still held to that project's policy.
  const std::string launch = absolute_variable("CLAUDE_PROJECT_DIR", facts);
  if (project.policy_file.empty() && can_be_root(launch, project.home) &&
      (project.root.empty() || has_policy(launch, facts))) {
    look_from(launch, project, facts);
    project.root = base::or_else(project.root, launch);
  }
  if (project.root.empty() && can_be_root(here, project.home)) {
    project.root = here;
  }
  if (project.policy_root.empty()) {
    project.policy_root = project.root;
  }

  if (!project.policy_root.empty()) {
    project.main_root =
        in_main_checkout(project.policy_root, facts.repository_at(project.policy_root));
  }

  if (!project.policy_file.empty()) {
    add_outer_policies(launch, project, facts);
  }
  project.user_policy_files = user_policy_files(project.home, facts);
  for (const auto& folder : base::system_config_folders()) {
    project.organisation_policy_files.push_back(folder + "/harness/harness.yaml");
  }
  project.cache_folder = user_folder("XDG_CACHE_HOME", ".cache", project.home, facts);
  project.user_state_folder = user_folder("XDG_STATE_HOME", ".local/state", project.home, facts);
  if (!project.state_folder.empty() && facts.link_target(project.state_folder)) {
    project.state_folder.clear();
  }
  if (project.state_folder.empty() && !project.user_state_folder.empty()) {
    const std::string& owner = project.main_root;
    project.state_folder = fmt::format("{}/{}-{}", project.user_state_folder,
                                       base::file_name(owner), base::checksum(owner).substr(0, 8));
  }
  return project;
}

std::string setup_root(const Project& project) {
  return base::is_within(project.policy_root, project.root) ? project.policy_root : project.root;
}

std::string shared_state_folder(const Project& project, Facts& facts) {
  std::string own = state_folder_for(
      project.main_root,
      project.main_root.empty() ? nullptr : facts.repository_at(project.main_root), facts);
  if (!project.main_root.empty() &&
      facts.info(project.main_root + "/.claude").kind != base::FileKind::missing &&
      !facts.link_target(own)) {
    return own;
  }
  return project.state_folder;
}

}  // namespace harness::workspace
