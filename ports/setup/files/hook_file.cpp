#include "ports/setup/files/hook_file.hpp"

#include "base/formats/json_edit.hpp"
#include "base/os/file.hpp"
#include "base/path.hpp"
#include "ports/fields.hpp"
#include "ports/setup/files/generated.hpp"
#include "ports/setup/files/toml_hooks.hpp"
#include "ports/setup/registration.hpp"
#include "workspace/json_file.hpp"

namespace harness::ports {
namespace {

// How we are to be registered; none for not at all.
using Wish = std::optional<IfMissing>;

bool is_empty_but_for_header(const HostSpec& spec, Json content) {
  for (const auto& [key, value] : spec.entries.header) {
    content.erase(key);
  }
  return content.members().empty();
}

Result<FileChange> change_json(const HostSpec& spec, const std::string& path, Wish wish) {
  using workspace::Comments;
  auto file = workspace::JsonFile::load(
      path, spec.settings.takes_comments ? Comments::allowed : Comments::refused);
  HARNESS_TRY(file);
  const bool is_bare = has_bare_events(spec, path);
  Json settings = is_bare ? Json::object({{"hooks", file->content}}) : file->content;
  if (wish) {
    HARNESS_TRY(subscribe(spec, settings, *wish).with_context(path + ": "));
  } else {
    remove_registration(settings);
  }
  file->content = is_bare ? Json::object(settings["hooks"].members()) : settings;
  if (spec.settings.is_ours_alone && is_empty_but_for_header(spec, file->content)) {
    return FileChange{path, file->changed()};
  }
  return FileChange{path, file->changed(), file->bytes()};
}

Result<FileChange> change_toml(const HostSpec& spec, const std::string& path, Wish wish) {
  Result<std::string> before = std::string();
  if (base::exists(path)) {
    before = base::read_file(path);
  }
  HARNESS_TRY(before);
  const auto after =
      with_toml_hooks(*before, wish ? toml_entries(spec, *wish) : std::vector<Json>())
          .with_context(path + ": ");
  HARNESS_TRY(after);
  return FileChange{path, *after != *before, *after};
}

bool is_generated_file(const std::string& path) {
  return is_generated(base::read_text_file(path).value_or(""));
}

Result<FileChange> write_generated(const HostSpec& spec, const std::string& path,
                                   IfMissing if_missing) {
  const std::string text = generated_text(spec, path, if_missing);
  const bool is_program = spec.settings.format == SettingsFormat::scripts;
  if (base::exists(path) && !is_generated_file(path)) {
    return Error{fmt::format("{} is there already, and is not ours; move it aside", path)};
  }
  const bool is_same = base::read_file(path).value_or("") == text &&
                       (!is_program || base::file_info(path).executable);
  return FileChange{path, !is_same, text, is_program};
}

// The host runs every script that has an event's name, so ours can stand beside a person's own.
Strings script_names(const std::string& main_file, std::string_view event) {
  const std::string bare = base::child_path(base::parent_path(main_file), event);
  return {bare, bare + ".sh", bare + ".bash"};
}

Result<FileChanges> write_scripts(const HostSpec& spec, const std::string& main_file,
                                  IfMissing if_missing) {
  FileChanges changes;
  for (const auto& [event, matcher] : spec.subscriptions) {
    const Strings names = script_names(main_file, event);
    const std::string* path = base::find_first(names, is_generated_file);
    if (path == nullptr) {
      path = base::find_first(names, std::not_fn(base::exists));
    }
    auto change = write_generated(spec, path != nullptr ? *path : names.back(), if_missing);
    HARNESS_TRY(change);
    changes.push_back(*std::move(change));
  }
  return changes;
}

Result<FileChange> change_file(const HostSpec& spec, const std::string& path, Wish wish) {
  if (spec.settings.format == SettingsFormat::json) {
    return change_json(spec, path, wish);
  }
  if (spec.settings.format == SettingsFormat::toml) {
    return change_toml(spec, path, wish);
  }
  if (!wish) {
    return FileChange{path, is_generated_file(path)};
  }
  return write_generated(spec, path, *wish);
}

}  // namespace

bool has_bare_events(const HostSpec& spec, std::string_view path) {
  return spec.entries.are_bare && base::file_name(path) == base::file_name(spec.settings.project);
}

Result<Json> parse_hook_file(const HostSpec& spec, const std::string& path, std::string_view text) {
  if (path.ends_with(".toml")) {
    return parse_toml_hooks(text);
  }
  if (!path.ends_with(".json")) {
    return hooks_in_generated(spec, path, text);
  }
  auto content = spec.settings.takes_comments
                     ? workspace::parse_settings(base::without_comments(text))
                     : workspace::parse_settings(text);
  if (content && has_bare_events(spec, path)) {
    content->set("hooks", *content);
  }
  return content;
}

Strings hook_files_of(const HostAdapter& host, Scope scope, const workspace::Project& project) {
  const HostSpec& spec = host.spec();
  const std::string main = host.settings_file(scope, project);
  if (main.empty()) {
    return {};
  }
  Strings files = {main};
  for (const auto name : spec.settings.beside) {
    base::append_once(files, base::child_path(base::parent_path(main), name));
  }
  if (spec.settings.format == SettingsFormat::scripts) {
    for (const auto& [event, matcher] : spec.subscriptions) {
      for (const auto& path : script_names(main, event)) {
        base::append_once(files, path);
      }
    }
  }
  return files;
}

Result<> FileChange::apply() const {
  if (!is_changed) {
    return {};
  }
  if (!bytes) {
    HARNESS_TRY(base::remove_file(path));
    std::string folder(base::parent_path(path));
    while (takes_folders && base::remove_empty_folder(folder) &&
           !base::file_name(folder).starts_with('.')) {
      folder = std::string(base::parent_path(folder));
    }
    return {};
  }
  HARNESS_TRY(base::write_file(path, *bytes));
  return is_program ? base::make_executable(path) : Result<>();
}

std::string managed_settings(const HostSpec& spec, IfMissing if_missing) {
  Json settings = Json::object();
  (void)subscribe(spec, settings, if_missing);  // which fails only on what is there already
  if (spec.settings.managed.ends_with(".toml")) {
    return nested_toml_hooks(settings);
  }
  // It outranks a project's switch.
  if (const auto& [key, off] = spec.settings.off_switch;
      !key.empty() && !spec.settings.is_ours_alone) {
    set_field(settings, {&key, 1}, off != "true");
  }
  return settings.dump("  ") + "\n";
}

Result<FileChanges> plan_registration(const HostAdapter& host, Scope scope, IfMissing if_missing,
                                      const workspace::Project& project) {
  const std::string path = host.settings_file(scope, project);
  if (host.spec().settings.format == SettingsFormat::scripts) {
    return write_scripts(host.spec(), path, if_missing);
  }
  auto change = change_file(host.spec(), path, if_missing);
  HARNESS_TRY(change);
  return FileChanges{*std::move(change)};
}

Result<FileChanges> plan_removal(const HostAdapter& host, Scope scope,
                                 const workspace::Project& project) {
  const HostSpec& spec = host.spec();
  FileChanges changes;
  for (const auto& path : hook_files_of(host, scope, project)) {
    // A file of the host's that never held our hook is none of our business, even if it is broken.
    const std::string text = base::read_text_file(path).value_or("");
    const bool is_our_format =
        path.ends_with(".toml") == (spec.settings.format == SettingsFormat::toml);
    if (is_our_format && (runs_our_hook(text) || is_generated(text))) {
      auto change = change_file(spec, path, std::nullopt);
      HARNESS_TRY(change);
      // An empty `.codex` would pass for a sign that the host is in use.
      change->takes_folders = scope == Scope::project;
      changes.push_back(*std::move(change));
    }
  }
  return changes;
}

}  // namespace harness::ports
