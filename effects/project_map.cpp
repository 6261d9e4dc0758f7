#include "effects/project_map.hpp"

#include "base/os/system.hpp"
#include "base/path.hpp"
#include "shell/unknown.hpp"

namespace harness::effects {

using base::is_within;

std::string ProjectMap::tree_of(const std::string& path) const {
  const bool is_below_root = is_within(path, project_.root);
  // Hosts keep linked worktrees inside the project. Any other path there needs no look at the disk.
  if (is_below_root && !base::contains(path, "worktrees/")) {
    return project_.root;
  }
  const workspace::Repository* repository = timeline_.facts().repository_at(path);
  if (repository != nullptr && repository->layout.common_folder == project_.git_folder) {
    return repository->layout.root;
  }
  return is_below_root ? project_.root : "";
}

bool ProjectMap::in_project(const std::string& path, History history) const {
  const Change* worktree = timeline_.find(history, [&](const Change& change) {
    return change.kind == Change::Kind::made_worktree && is_within(path, change.path);
  });
  return worktree != nullptr || !tree_of(path).empty() || in_list("project_folders", path);
}

// A project's settings can set TMPDIR, so it is believed only if it looks the part.
std::string ProjectMap::temp_folder() const {
  std::string chosen =
      base::resolve_path("/", timeline_.facts().variable("TMPDIR").value_or("/tmp"));
  if (base::is_one_of(base::lower(base::file_name(chosen)), {"tmp", "temp", ".tmp"}) ||
      matcher_.in_list("temp_folders", policy::PathForms{chosen}) || chosen.starts_with("/tmp/")) {
    return chosen;
  }
  return "/tmp";
}

bool ProjectMap::in_temp(const std::string& path, History history) const {
  const std::string own = workspace::follow_links(temp_folder(), timeline_.facts());
  for (std::string_view entry = path; entry != "/"; entry = base::parent_path(entry)) {
    const auto folder = base::parent_path(entry);
    if (folder != own && !matcher_.in_list("temp_folders", policy::PathForms{folder})) {
      continue;
    }
    // `/tmp/$name` is /tmp itself if the variable is empty.
    if (base::file_name(entry).starts_with('\0')) {
      return false;
    }
    const bool in_home = is_within(project_.home, folder) && is_within(path, project_.home);
    const bool holds_either = is_within(project_.home, path) || is_within(project_.root, path);
    return !in_home && !holds_either && !in_project(path, history);
  }
  return false;
}

bool ProjectMap::in_git(const std::string& path) const {
  return is_within(path, project_.git_folder) || is_within(project_.git_folder, path) ||
         (!project_.root.empty() && path == project_.root + "/.git");
}

bool ProjectMap::in_state(const std::string& path) const {
  return is_within(path, project_.state_folder) || is_within(path, project_.user_state_folder) ||
         is_within(path, project_.cache_folder) ||
         base::contains(path, "/.claude/state/verify-ledger.jsonl");
}

bool ProjectMap::is_own_file(const std::string& path) const {
  const std::string_view name = base::file_name(path);
  if (name.starts_with("harness")) {
    if (path == project_.policy_file || base::has(project_.user_policy_files, path) ||
        base::has(project_.organisation_policy_files, path) || path == base::executable_path()) {
      return true;
    }
  }
  const policy::Policy& policy = matcher_.policy();
  for (std::size_t layer = 1; layer < policy.layers().size(); ++layer) {
    const std::string& file = policy.settings_of(layer).file;
    if (file.starts_with('/') && path == workspace::follow_links(file, timeline_.facts())) {
      return true;
    }
  }
  return false;
}

Result<bool> ProjectMap::is_ignored(const std::string& path) const {
  if (!shell::is_known(path)) {
    return false;
  }
  if (workspace::Repository* repository = timeline_.facts().repository_at(path)) {
    return repository->ignores(path);
  }
  return false;
}

policy::PathForms ProjectMap::forms(const std::string& path) const {
  policy::PathForms forms{path};
  std::string root = tree_of(path);
  // A policy in a subfolder writes its globs from there.
  if (root == project_.root && is_within(path, project_.policy_root) &&
      is_within(project_.policy_root, root)) {
    root = project_.policy_root;
  }
  if (!root.empty()) {
    forms.in_project = base::path_below(path, root);
  }
  if (is_within(path, project_.home)) {
    forms.in_home = base::path_below(path, project_.home);
  }
  return forms;
}

bool ProjectMap::in_list(std::string_view list, const std::string& path) const {
  return matcher_.in_list(list, forms(path));
}

std::string ProjectMap::display(const std::string& path) const {
  if (base::is_below(path, project_.root)) {
    return shell::display(base::path_below(path, project_.root));
  }
  if (is_within(path, project_.home)) {
    return shell::display(base::child_path("~", base::path_below(path, project_.home)));
  }
  // The slash before a leading hole is ours: `$dir/a` may be relative.
  if (path.starts_with(std::string_view("/\0", 2))) {
    return shell::display(path.substr(1));
  }
  return shell::display(base::native_path(path));
}

}  // namespace harness::effects
