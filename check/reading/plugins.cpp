// The scanner's part in reading plugins and marketplaces.

#include "check/reading/plugins.hpp"

#include "base/path.hpp"
#include "check/reading/scanner.hpp"

namespace harness::check {

std::vector<StatedPath> paths_under(const Json& object, const std::string& key) {
  const Json& value = object[key];
  if (value.is_string()) {
    return {{key, value.text()}};
  }
  std::vector<StatedPath> paths;
  for (std::size_t i = 0; i < value.items().size(); ++i) {
    if (value.items()[i].is_string()) {
      paths.push_back({base::item_key(key, i), value.items()[i].text()});
    }
  }
  return paths;
}

std::optional<std::string> file_below(const std::string& prefix, const std::string& path) {
  const std::string folder = base::resolve_path("/root", "./" + prefix);
  const std::string whole = base::resolve_path(folder, path);
  if (!base::is_within(whole, folder)) {
    return std::nullopt;
  }
  return std::string(base::path_below(whole, "/root"));
}

std::optional<std::string> folder_of_listing(const std::string& prefix, const Json& marketplace,
                                             const Json& listing) {
  if (!listing["source"].is_string()) {
    return std::nullopt;
  }
  const std::string& source = listing["source"].text();
  const std::string& shared = marketplace["metadata"]["pluginRoot"].text();
  return file_below(prefix,
                    source.starts_with('.') || shared.empty() ? source : shared + "/" + source);
}

// `listing` is the plugin's entry in a marketplace, which can say all that a manifest does.
void Scanner::add_plugin(const std::string& prefix, const Json& listing) {
  const Json manifest = add_other(prefix + ".claude-plugin/plugin.json", Use::manifest, prefix);
  const auto places = [&](const std::string& key, const std::string& usual) {
    Strings files;
    for (const Json* object : {&manifest, &listing}) {
      for (const auto& [place, path] : paths_under(*object, key)) {
        base::append_once(files, file_below(prefix, path).value_or(""));
      }
    }
    // Commands and subagents that are listed take the place of the usual folder's.
    if (files.empty() || !base::is_one_of(key, {"commands", "agents"})) {
      base::append_once(files, prefix + usual);
    }
    std::erase_if(files, [&](const std::string& file) {
      return file.empty() || !plugins_.insert(fmt::format("{}:{}", key, file)).second;
    });
    return files;
  };
  for (const auto& [key, kind] : {std::pair{"agents", Kind::seat}, {"commands", Kind::command}}) {
    for (const std::string& file : places(key, key)) {
      if (is_folder(file)) {
        add_documents(kind, file, prefix);
      } else {
        add_document(kind, std::string(base::without_suffix(base::file_name(file), ".md")), file,
                     prefix);
      }
    }
  }
  for (const std::string& folder : places("skills", "skills")) {
    if (repository_.has_file(folder + "/SKILL.md")) {
      add_document(Kind::skill, std::string(base::file_name(folder)), folder + "/SKILL.md", prefix);
    } else {
      add_skills(folder, prefix);
    }
  }
  for (const std::string& file : places("hooks", "hooks/hooks.json")) {
    add_other(file, Use::hooks, prefix);
  }
  for (const std::string& file : places("mcpServers", ".mcp.json")) {
    if (file.ends_with(".json")) {
      add_other(file, Use::servers, prefix);
    }
  }
}

void Scanner::add_marketplace(const std::string& prefix) {
  const Json content =
      add_other(prefix + ".claude-plugin/marketplace.json", Use::marketplace, prefix);
  for (const Json& listing : content["plugins"].items()) {
    const auto folder = folder_of_listing(prefix, content, listing);
    if (folder && is_folder("./" + *folder)) {
      add_plugin(folder->empty() ? "" : *folder + "/", listing);
    }
  }
}

}  // namespace harness::check
