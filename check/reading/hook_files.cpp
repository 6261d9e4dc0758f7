// The scanner's part in reading settings, and the hooks in them.

#include "base/formats/json_edit.hpp"
#include "base/path.hpp"
#include "check/reading/scanner.hpp"
#include "ports/all_hosts.hpp"
#include "ports/setup/files/hook_file.hpp"
#include "ports/setup/registration.hpp"
#include "workspace/json_file.hpp"

namespace harness::check {
namespace {

// In TOML, all of an event's hooks are placed at its first table.
base::JsonLines lines_of(const SettingsFile& settings) {
  if (settings.file.ends_with(".json")) {
    const std::string text = base::without_comments(settings.text);
    const bool is_bare = settings.use == SettingsFile::Use::settings && settings.host != nullptr &&
                         has_bare_events(settings.host->spec(), settings.file);
    return base::JsonLines(is_bare ? fmt::format(R"({{"hooks":{}}})", text) : text);
  }
  base::JsonLines::ByKey lines;
  int number = 0;
  for (const auto line : base::split_lines(settings.text)) {
    ++number;
    if (const Strings words = base::split_words(line, " []"); words.size() == 1) {
      lines.emplace(words[0], number);
    }
  }
  return base::JsonLines(std::move(lines));
}

Json content_of(const SettingsFile& settings) {
  return settings.content ? *settings.content : Json();
}

// What names the folder that a hook's paths start in.
Strings root_variables(const SettingsFile& settings) {
  if (settings.plugin) {
    return {std::string(settings.host->spec().entries.plugin_variable)};
  }
  return {std::string(settings.host->spec().entries.project_variable),
          std::string(ports::default_host().spec().entries.project_variable)};
}

}  // namespace

std::optional<SettingsFile> Scanner::read_settings(const ports::HostAdapter* host,
                                                   const std::string& file, Use use,
                                                   const InPlugin& plugin) {
  const auto text = read(file);
  if (!text) {
    return std::nullopt;
  }
  SettingsFile settings{host,
                        file,
                        *text,
                        host != nullptr && use == Use::settings
                            ? parse_hook_file(host->spec(), file, *text)
                            : workspace::parse_settings(*text),
                        {},
                        use,
                        plugin};
  if (const auto order = workspace::check_byte_order(path_of(file)); !order) {
    settings.content = order.error();
  }
  if (settings.content) {
    settings.lines = lines_of(settings);
  }
  return settings;
}

void Scanner::add_host_files(const ports::HostAdapter& host) {
  const ports::SettingsSpec& spec = host.spec().settings;
  if (spec.project.empty()) {
    return;
  }
  const std::string folder(base::parent_path(spec.project));
  Strings files = {std::string(spec.project), std::string(spec.local)};
  for (const auto& [name, kind] : repository_.list(folder)) {
    if (base::has(spec.beside, name) || (spec.reads_whole_folder && name.ends_with(".json"))) {
      base::append_once(files, base::child_path(folder, name));
    }
  }
  std::erase(files, "");
  for (const std::string& file : files) {
    if (auto settings = read_settings(&host, file, Use::settings)) {
      repository_.settings.push_back(*std::move(settings));
    }
  }
}

void Scanner::add_parked() {
  auto parked = read_settings(nullptr, ".claude/disabled.json", Use::settings);
  if (!parked) {
    return;
  }
  const Json content = content_of(*parked);
  for (const Json& item : content["disabled"].items()) {
    repository_.parked_files.insert(item["from"].text());
    if (base::is_one_of(item["kind"].text(), {"agent", "seat"})) {
      add_name(Kind::seat, item["name"].text());
    } else if (item["kind"].text() == "command") {
      add_name(Kind::command, item["name"].text());
    }
  }
  repository_.settings.push_back(*std::move(parked));
}

Json Scanner::add_other(const std::string& file, Use use, const InPlugin& plugin) {
  if (const auto* known = base::find_by(repository_.other_settings, &SettingsFile::file, file)) {
    return content_of(*known);
  }
  auto settings = read_settings(&ports::default_host(), file, use, plugin);
  if (!settings) {
    return {};
  }
  return content_of(repository_.other_settings.emplace_back(*std::move(settings)));
}

void Scanner::add_hooks(const SettingsFile& settings, std::vector<Hook>& hooks) {
  if (settings.host == nullptr || !settings.content) {
    return;
  }
  const auto add = [&](const std::string& key, const std::string& event, const Json& group,
                       const Json& entry) {
    if (ports::command_of_entry(entry).empty()) {
      return;
    }
    Json handler = entry;
    handler.set("command", ports::command_of_entry(entry));
    auto calls = script_calls(handler, repository_.policy, root_variables(settings));
    for (std::size_t i = 0; calls && i < calls->size(); ++i) {
      add_script((*calls)[i].file.insert(0, settings.plugin.value_or("")));
    }
    Hook& hook = hooks.emplace_back(
        Hook{{}, settings.host, event, group["matcher"].text(), handler, calls, &settings, key});
    hook.place = settings.place_of(hook.command_key());
  };
  for (const auto& [event, groups] : (*settings.content)["hooks"].members()) {
    for (std::size_t i = 0; i < groups.items().size(); ++i) {
      const Json& group = groups.items()[i];
      const std::string key = base::item_key(fmt::format("hooks.{}", event), i);
      if (settings.host->spec().entries.are_flat) {
        add(key, event, group, group);
      }
      for (std::size_t j = 0; j < group["hooks"].items().size(); ++j) {
        add(base::item_key(key + ".hooks", j), event, group, group["hooks"].items()[j]);
      }
    }
  }
}

}  // namespace harness::check
