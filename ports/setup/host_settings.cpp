// The adapter's part in setting up, as it is for a host with no quirks.

#include "base/os/system.hpp"
#include "base/path.hpp"
#include "ports/fields.hpp"
#include "ports/host_adapter.hpp"
#include "ports/setup/trust.hpp"
#include "ports/tools.hpp"

namespace harness::ports {

namespace {

// Such as `~/.host`.
std::string_view usual_folder(const SettingsSpec& settings) {
  return settings.folder.empty() ? base::parent_path(settings.user) : settings.folder;
}

}  // namespace

std::string HostAdapter::settings_file(Scope scope, const workspace::Project& project) const {
  const SettingsSpec& settings = spec_.settings;
  if (scope == Scope::user) {
    return path_of(settings.user, project);
  }
  return path_of(scope == Scope::local ? settings.local : settings.project, project);
}

std::string HostAdapter::path_of(std::string_view file, const workspace::Project& project) const {
  if (!file.starts_with('~')) {
    const bool has_place = !file.empty() && !project.root.empty();
    return has_place ? base::child_path(project_folder(project), file) : "";
  }
  std::string folder = project.home;
  std::string_view rest = file.substr(1);
  if (const auto usual = usual_folder(spec_.settings); base::is_within(file, usual)) {
    folder = user_folder(project.home);
    rest = file.substr(usual.size());
  }
  return folder.empty() ? "" : folder.append(rest);
}

std::string HostAdapter::user_folder(const std::string& home) const {
  if (auto chosen = base::variable(std::string(spec_.settings.folder_variable).c_str())) {
    return *std::move(chosen);
  }
  if (home.empty()) {
    return {};
  }
  return fmt::format("{}{}", home, usual_folder(spec_.settings).substr(1));
}

std::string HostAdapter::project_folder(const workspace::Project& project) const {
  return project.root;
}

std::string HostAdapter::file_in_force(const std::string& path,
                                       const workspace::Project& /*project*/) const {
  return path;
}

SettingsFaults HostAdapter::faults_in(const std::string& /*path*/, const Json& content) const {
  const Names known = spec_.entries.only_keys;
  SettingsFaults faults;
  for (const auto& [event, entries] : content["hooks"].members()) {
    for (const Json& entry : entries.items()) {
      for (const auto& [key, value] : entry.members()) {
        if (!known.empty() && !base::has(known, key)) {
          faults.push_back({"hooks",
                            fmt::format("a hook for {} has the unknown key `{}`", event, key),
                            "Take it out."});
        }
      }
    }
  }
  return faults;
}

SettingsFaults HostAdapter::skipped_in(const Json& /*content*/) const { return {}; }

bool HostAdapter::denies(const Json& /*content*/, const effects::ToolCall& /*call*/) const {
  return false;
}

Problems HostAdapter::diagnose(const Installation& installation,
                               const workspace::Project& project) const {
  return trust_problems(installation, project);
}

Json HostAdapter::sample_payload(const std::string& cwd, std::string_view tool, Json input) const {
  const PayloadKeys& keys = spec_.payload;
  auto [own_tool, own_input] = in_hosts_terms(spec_, tool, std::move(input));
  Json payload = Json::object();
  for (const auto& key : spec_.marks.empty() ? Names() : spec_.marks.front().has) {
    set_field(payload, {&key, 1}, probe_session);
  }
  set_field(payload, keys.session, probe_session);
  set_field(payload, keys.event, event_for(EventKind::before_call));
  set_field(payload, keys.cwd, cwd);
  set_field(payload, keys.roots, Strings{cwd});
  set_field(payload, keys.can_ask, true);
  set_field(payload, keys.tool, std::move(own_tool));
  set_field(payload, keys.input, std::move(own_input));
  return payload;
}

}  // namespace harness::ports
