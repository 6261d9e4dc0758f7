#include "ports/setup/trust.hpp"

#include "base/formats/json_edit.hpp"
#include "base/os/file.hpp"
#include "base/os/system.hpp"
#include "base/path.hpp"
#include "ports/fields.hpp"
#include "ports/host_adapter.hpp"

namespace harness::ports {
namespace {

bool trusts_every_folder(const Installation& installation, const TrustSpec& trust) {
  const auto user_sets = [&](const KeyValue& setting) {
    return std::ranges::any_of(installation.files, [&](const HostFile& file) {
      return file.is_users && is_set_to(file.content, setting).value_or(false);
    });
  };
  return base::variable(std::string(trust.variable).c_str()) == "true" ||
         user_sets(trust.not_needed) || (!trust.needed.key.empty() && !user_sets(trust.needed));
}

// The choice for the nearest folder counts.
bool is_trusted(const std::string& root, const Json& content, const TrustSpec& trust) {
  std::vector<Json::Member> choices = trust.list.empty() ? content.members() : decltype(choices)();
  for (const Json& folder : content[trust.list].items()) {
    choices.push_back({folder.text(), true});
  }
  std::size_t nearest = 0;
  bool trusted = false;
  for (const auto& [path, choice] : choices) {
    std::string folder = base::real_path(base::resolve_path("/", path));
    if (choice.text() == "TRUST_PARENT") {
      folder = base::parent_path(folder);
    }
    if (base::is_within(root, folder) && path.size() >= nearest) {
      nearest = path.size();
      trusted = choice.is_true() || choice.text().starts_with("TRUST_");
    }
  }
  return trusted;
}

}  // namespace

Problems trust_problems(const Installation& installation, const workspace::Project& project) {
  const HostAdapter& host = *installation.host;
  const TrustSpec& trust = host.spec().settings.trust;
  const auto is_users_guard = [](const Handler& it) { return it.is_users && it.is_guard(); };
  const Handler* ours = base::find_first(installation.handlers, &Handler::is_guard);
  if (trust.file.empty() || ours == nullptr || trusts_every_folder(installation, trust) ||
      std::ranges::any_of(installation.handlers, is_users_guard)) {
    return {};
  }
  const std::string text = base::read_text_file(host.path_of(trust.file, project)).value_or("");
  if (is_trusted(project.root, base::parse_json(base::without_comments(text)).value_or({}),
                 trust)) {
    return {};
  }
  return {{"project-untrusted", ours->file,
           fmt::format("{} does not trust this folder, and so skips its hooks", host.spec().title),
           std::string(trust.fix)}};
}

}  // namespace harness::ports
