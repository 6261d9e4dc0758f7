#include "app/cli/command_context.hpp"

#include "base/os/system.hpp"
#include "base/path.hpp"

namespace harness::app {

CommandContext::CommandContext() {
  auto folder = base::current_folder();
  if (!folder) {
    throw std::runtime_error(folder.error().message);
  }
  cwd = *std::move(folder);
  project = workspace::locate_project(cwd, facts);
}

Result<policy::Policy> CommandContext::policy(const std::string& file) const {
  if (!file.empty() && !base::exists(file)) {
    return Error{fmt::format("{}: no such file", file)};
  }
  workspace::Project chosen = project;
  chosen.policy_file = file.empty() ? project.policy_file : base::resolve_path(cwd, file);
  return policy::load_policy(chosen, {.use_cache = false});
}

std::string CommandContext::shown(const std::string& path) const {
  if (base::is_below(path, cwd)) {
    return base::printable(base::path_below(path, cwd));
  }
  return base::printable(base::native_path(path));
}

}  // namespace harness::app
