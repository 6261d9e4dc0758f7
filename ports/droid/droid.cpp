#include "ports/droid/droid.hpp"

#include "base/os/file.hpp"
#include "base/path.hpp"
#include "ports/setup/files/hook_file.hpp"

namespace harness::ports {

// It reads the hooks in `settings.json` only while there is no `hooks.json`, so a new one would
// switch a person's own hooks off.
std::string Droid::settings_file(Scope scope, const workspace::Project& project) const {
  std::string usual = HostAdapter::settings_file(scope, project);
  if (usual.empty() || base::exists(usual)) {
    return usual;
  }
  std::string older = base::child_path(base::parent_path(usual), "settings.json");
  const Json settings =
      parse_hook_file(spec(), older, base::read_text_file(older).value_or("")).value_or({});
  return settings["hooks"].members().empty() ? usual : older;
}

SettingsFaults Droid::faults_in(const std::string& /*path*/, const Json& content) const {
  if (content["hooks"]["hooks"].is_object()) {
    return {{"hooks", "its events are wrapped in `hooks`", "Move them to the top of the file."}};
  }
  return {};
}

Problems Droid::diagnose(const Installation& installation,
                         const workspace::Project& /*project*/) const {
  Problems problems;
  for (const HostFile& file : installation.files) {
    const std::string newer =
        base::child_path(base::parent_path(file.path), base::file_name(spec().settings.project));
    if (file.mentions_us && file.path != newer && base::exists(newer)) {
      problems.push_back({"hooks-shadowed", file.path,
                          "its hooks are not read while hooks.json lies beside it",
                          "Move them there."});
    }
  }
  return problems;
}

}  // namespace harness::ports
