#include "check/reading/plugins.hpp"

#include "check/families/families.hpp"

namespace harness::check {
namespace {

void check_name(const SettingsFile& file, const char* check, const Json& object,
                const std::string& prefix, Report& report) {
  const std::string& name = object["name"].text();
  if (!object["name"].is_string() || name.empty() || base::contains(name, ' ')) {
    report.add(check, file.place_of(prefix + "name"),
               fmt::format("`{}name` {}, so it is not loaded", prefix,
                           name.empty() ? "is missing" : "has a space"),
               "give it a name such as `my-tools`");
  }
}

// `object` is a manifest or a marketplace's entry, at the key `prefix`, for the plugin in `folder`.
void check_parts(const Repository& repository, const SettingsFile& file, const Json& object,
                 const std::string& prefix, const std::string& folder, Report& report) {
  const char* const check = prefix.empty() ? "plugin-manifest" : "marketplace";
  for (const std::string part : {"commands", "agents", "skills", "hooks", "mcpServers"}) {
    // Commands may also be a map, and hooks and servers may stand right here.
    const Json& value = object[part];
    const bool has_objects = std::ranges::any_of(value.items(), &Json::is_object);
    if (base::is_one_of(part, {"agents", "skills"}) ? has_objects || value.is_object()
                                                    : has_objects && part == "commands") {
      report.add(check, file.place_of(prefix + part),
                 fmt::format("`{}` is no list of paths, so the plugin is refused", part),
                 "list paths that start with `./`, or leave the key out");
    }
    for (const auto& [key, path] : paths_under(object, part)) {
      const Place place = file.place_of(prefix + key);
      const auto found = file_below(folder, path);
      if (base::contains(path, "://") || (part == "skills" && path == ".")) {
        continue;
      }
      if (!path.starts_with("./") || !found) {
        report.add(check, place, fmt::format("`{}` is refused, and the plugin with it", path),
                   "give a path that starts with `./` and stays in the plugin's folder");
      } else if (part == "agents" && !path.ends_with(".md")) {
        report.add(check, place, fmt::format("`{}` is refused, and the plugin with it", path),
                   "list each subagent's file, or leave `agents` out to load all of agents/");
      } else if (!repository.has_file("./" + *found) && !repository.may_lack(*found)) {
        report.add(check, place, fmt::format("{} does not exist", *found),
                   "correct the path, or take it out");
      }
    }
  }
}

void check_manifest(const Repository& repository, const SettingsFile& manifest, Report& report) {
  const std::string folder = manifest.plugin.value_or("");
  check_name(manifest, "plugin-manifest", *manifest.content, "", report);
  check_parts(repository, manifest, *manifest.content, "", folder, report);
  for (const char* part : {"commands", "agents", "skills", "hooks"}) {
    const std::string inner = fmt::format("{}.claude-plugin/{}", folder, part);
    if (repository.has_file(inner) && (*manifest.content)[part].is_null() &&
        !repository.has_file(folder + part)) {
      report.add("not-loaded", {manifest.file}, fmt::format("{} is not loaded from there", inner),
                 "move it up, beside .claude-plugin");
    }
  }
}

void check_marketplace(const Repository& repository, const SettingsFile& file, Report& report) {
  const Json& content = *file.content;
  check_name(file, "marketplace", content, "", report);
  if (!content["owner"]["name"].is_string()) {
    report.add("marketplace", file.place_of("owner"), "it has no `owner.name`, so it is not loaded",
               R"(add `"owner": {"name": "..."}`)");
  }
  if (!content["plugins"].is_array()) {
    report.add("marketplace", file.place_of("plugins"),
               "it has no list of `plugins`, so it is not loaded", "add one");
  }
  Names names;
  for (std::size_t i = 0; i < content["plugins"].items().size(); ++i) {
    const Json& listing = content["plugins"].items()[i];
    const std::string prefix = base::item_key("plugins", i) + ".";
    const Json& source = listing["source"];
    const auto folder = folder_of_listing(file.plugin.value_or(""), content, listing);
    const bool has_start = source.text().starts_with("./") || source.text() == "." ||
                           content["metadata"]["pluginRoot"].is_string();
    check_name(file, "marketplace", listing, prefix, report);
    if (!names.insert(listing["name"].text()).second) {
      report.add("marketplace", file.place_of(prefix + "name"),
                 fmt::format("`{}` is listed twice", listing["name"].text()), "rename one");
    }
    if (source.is_object()) {
      continue;
    }
    if (!folder || !has_start) {
      report.add("marketplace", file.place_of(prefix + "source"),
                 fmt::format("`{}source` is refused", prefix),
                 "give a path that starts with `./` and stays in the repository, or an object");
    } else if (repository.has_file("./" + *folder)) {
      check_parts(repository, file, listing, prefix, *folder, report);
    } else if (!repository.may_lack(*folder)) {
      report.add("marketplace", file.place_of(prefix + "source"),
                 fmt::format("{} does not exist", *folder), "correct the path");
    }
  }
}

}  // namespace

void check_plugins(const Repository& repository, Report& report) {
  using Use = SettingsFile::Use;
  for (const SettingsFile& file : repository.other_settings) {
    if (!file.content) {
      continue;
    }
    if (file.use == Use::manifest) {
      check_manifest(repository, file, report);
    } else if (file.use == Use::marketplace) {
      check_marketplace(repository, file, report);
    } else if (file.use == Use::hooks && !(*file.content)["hooks"].is_object() &&
               (*file.content)["modules"].is_null()) {
      report.add("settings-invalid", file.place_of("hooks"),
                 "the file has no object `hooks`, so none of it is loaded",
                 "put the events under that key");
    }
  }
}

}  // namespace harness::check
