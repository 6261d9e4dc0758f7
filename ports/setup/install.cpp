#include "ports/setup/install.hpp"

#include "base/os/system.hpp"
#include "base/path.hpp"
#include "policy/load.hpp"
#include "ports/claude_code/status_line_setup.hpp"
#include "ports/setup/blanked_settings.hpp"
#include "ports/setup/files/hook_file.hpp"
#include "ports/setup/registration.hpp"
#include "ports/setup/starter_policy.hpp"
#include "workspace/disk_facts.hpp"

namespace harness::ports {
namespace {

using workspace::JsonFile;
using workspace::Project;

Result<> require_place(Scope scope, const Project& project) {
  if (scope == Scope::user && project.home.empty()) {
    return Error{"HOME is not set"};
  }
  if (scope != Scope::user && project.root.empty()) {
    return Error{"this is no project's folder; go to one, or pass --user for every project"};
  }
  return {};
}

// A policy that does not load would block every call.
Result<> require_sound_policy(const Project& project) {
  HARNESS_TRY(policy::load_policy(project, {.use_cache = false}));
  return {};
}

Error untouched(std::string_view problem) {
  return {fmt::format("{}. Nothing was changed.", problem)};
}

Result<JsonFile> open_settings(const std::string& path) {
  auto file = JsonFile::load(path);
  if (!file) {
    return untouched(file.error().message);
  }
  return file;
}

Result<JsonFile> with_registration(const HostAdapter& host, const SetupRequest& request,
                                   const Project& project) {
  auto file = open_settings(host.settings_file(request.scope, project));
  HARNESS_TRY(file);
  if (const auto added = subscribe(host.spec(), file->content, request.if_missing); !added) {
    return untouched(fmt::format("{}: {}", file->path(), added.error().message));
  }
  return file;
}

// The host does this only for a local file that it creates itself.
Result<> keep_out_of_git(const std::string& path, std::string_view name,
                         workspace::Repository* repository) {
  if (repository == nullptr || repository->ignores(path).value_or(true)) {
    return {};
  }
  const std::string exclude = repository->layout.common_folder + "/info/exclude";
  Result<std::string> text = std::string();
  if (base::exists(exclude)) {
    text = base::read_file(exclude);
  }
  HARNESS_TRY(text);
  if (base::contains(*text, name)) {
    return {};
  }
  if (!text->empty() && !text->ends_with('\n')) {
    *text += '\n';
  }
  return base::write_file(exclude, fmt::format("{}**/{}\n", *text, name));
}

Result<StatusLine> add_status_line(JsonFile& settings, const SetupRequest& request,
                                   const Project& project) {
  const auto renderer = install_status_line(settings, project);
  HARNESS_TRY(renderer);
  if (!request.dry_run) {
    HARNESS_TRY(renderer->save());
  }
  return StatusLine{renderer->content["command"].text(), renderer->path()};
}

Result<> carry_out(const FileChanges& files, const SetupRequest& request, SettingsChanges& done) {
  for (const FileChange& file : files) {
    if (!request.dry_run) {
      HARNESS_TRY(file.apply());
    }
    done.push_back({file.path, file.is_changed});
  }
  return {};
}

// It also puts back the other settings that `install` changed there.
Result<JsonFile> without_registration(const HostAdapter& host, Scope scope,
                                      const Project& project) {
  auto file = open_settings(host.settings_file(scope, project));
  HARNESS_TRY(file);
  remove_registration(file->content);
  restore_settings(host.spec().settings, *file, project);
  HARNESS_TRY(uninstall_status_line(*file, project));
  return file;
}

bool is_on_path(std::string_view program, const Project& project) {
  Strings folders = base::split_words(base::variable("PATH").value_or(""), ":");
  if (!base::on_windows) {
    folders.push_back(project.home + "/.local/bin");
    folders.emplace_back("/opt/homebrew/bin");
  }
  const std::string name = fmt::format("{}{}", program, base::on_windows ? ".exe" : "");
  return std::ranges::any_of(folders, [&](const std::string& folder) {
    return base::exists(base::child_path(folder, name));
  });
}

bool has_own_policy(const Project& project) {
  return !project.policy_file.empty() && base::is_within(project.policy_root, project.root);
}

}  // namespace

Result<Installed> install(const SetupRequest& request, bool with_status_line,
                          const Project& project, workspace::Facts& facts) {
  const HostAdapter& host = default_host();
  const SettingsSpec& spec = host.spec().settings;
  HARNESS_TRY(require_place(request.scope, project));
  auto settings = with_registration(host, request, project);
  HARNESS_TRY(settings);
  HARNESS_TRY(require_sound_policy(project));

  Installed done;
  done.was_optional =
      if_missing_in(base::read_file(settings->path()).value_or("")) == IfMissing::warn;
  if (with_status_line) {
    auto line = add_status_line(*settings, request, project);
    HARNESS_TRY(line);
    done.status_line = *std::move(line);
  }
  done.settings = {settings->path(), settings->changed()};
  if (request.scope != Scope::user && !has_own_policy(project)) {
    done.starter_policy = base::child_path(project.root, workspace::policy_file_name);
  }
  if (settings->content[spec.off_switch.key].is_true()) {
    done.off_switch = spec.off_switch.key;
  }
  if (request.dry_run) {
    return done;
  }

  if (!done.starter_policy.empty()) {
    HARNESS_TRY(
        base::write_file(done.starter_policy, starter_policy(facts.repository_at(project.root))));
  }
  if (request.scope != Scope::user) {
    HARNESS_TRY(write_schema(base::or_else(done.starter_policy, project.policy_file)));
    workspace::DiskFacts fresh_facts;
    const Project with_policy = workspace::locate_project(project.root, fresh_facts);
    const auto policy = policy::load_policy(with_policy, {.use_cache = false});
    HARNESS_TRY(policy);
    auto blanked = blank_settings(spec, *policy, *settings, with_policy);
    HARNESS_TRY(blanked);
    done.blanked = *std::move(blanked);
    done.settings.is_changed = settings->changed();
  }
  HARNESS_TRY(settings->save());
  if (request.scope == Scope::local) {
    HARNESS_TRY(keep_out_of_git(settings->path(), spec.local, facts.repository_at(project.root)));
  }
  return done;
}

Result<SettingsChanges> register_hosts(const Hosts& hosts, const SetupRequest& request,
                                       const Project& project) {
  HARNESS_TRY(require_place(request.scope, project));
  HARNESS_TRY(require_sound_policy(project));
  FileChanges files;
  for (const HostAdapter* host : hosts) {
    const auto own = plan_registration(*host, request.scope, request.if_missing, project);
    if (!own) {
      return untouched(own.error().message);
    }
    base::append(files, *own);
  }
  SettingsChanges changes;
  HARNESS_TRY(carry_out(files, request, changes));
  return changes;
}

Result<SettingsChanges> uninstall(const Hosts& hosts, const SetupRequest& request,
                                  const Project& project) {
  HARNESS_TRY(require_place(request.scope, project));
  std::optional<JsonFile> main;
  FileChanges others;
  for (const HostAdapter* host : hosts) {
    if (host->spec().is_default) {
      auto file = without_registration(*host, request.scope, project);
      HARNESS_TRY(file);
      main = *std::move(file);
    } else if (const auto own = plan_removal(*host, request.scope, project)) {
      base::append(others, *own);
    } else {
      return untouched(own.error().message);
    }
  }

  SettingsChanges changes;
  if (main) {
    changes.push_back({main->path(), main->changed()});
  }
  if (main && main->changed() && !request.dry_run) {
    HARNESS_TRY(main->save());
    HARNESS_TRY(forget_status_line(main->path(), project));
    forget_blanked_settings(main->path(), project);
  }
  HARNESS_TRY(carry_out(others, request, changes));
  return changes;
}

bool is_in_use(const HostAdapter& host, const Project& project) {
  const auto is_there = [&](std::string_view sign) {
    return base::exists(host.path_of(sign, project));
  };
  return std::ranges::any_of(host.spec().signs, is_there) ||
         (!host.spec().program.empty() && is_on_path(host.spec().program, project));
}

Problems ignored_files(const Project& project, workspace::Facts& facts) {
  workspace::Repository* repository =
      project.root.empty() ? nullptr : facts.repository_at(project.root);
  Strings files = {base::child_path(project.policy_root, workspace::policy_file_name)};
  for (const HostAdapter* host : all_hosts()) {
    const std::string file = host->settings_file(Scope::project, project);
    if (runs_our_hook(base::read_file(file).value_or(""))) {
      files.push_back(file);
    }
  }
  Problems problems;
  for (const auto& file : files) {
    if (repository != nullptr && base::exists(file) && repository->ignores(file).value_or(false)) {
      problems.push_back({"file-ignored", file,
                          "git ignores it, so teammates and new worktrees do not get it",
                          "Take it out of .gitignore, or commit it with `git add -f`."});
    }
  }
  return problems;
}

bool is_binary_reachable(const Project& project) { return is_on_path("harness", project); }

}  // namespace harness::ports
