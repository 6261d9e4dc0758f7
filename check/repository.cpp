#include "check/repository.hpp"

#include "base/formats/json_edit.hpp"
#include "base/path.hpp"
#include "check/known_names.hpp"
#include "policy/compiler/compile.hpp"
#include "policy/load.hpp"
#include "ports/all_hosts.hpp"
#include "ports/setup/files/hook_file.hpp"
#include "ports/setup/registration.hpp"
#include "workspace/json_file.hpp"
#include "workspace/seats.hpp"

namespace harness::check {
namespace {

using base::FileKind;
using Kind = Document::Kind;

constexpr const char* parked_file_name = ".claude/disabled.json";

bool is_instruction(std::string_view name) {
  return base::is_one_of(name, {"CLAUDE.md", "AGENTS.md"});
}

Result<policy::Policy> project_policy(const std::string& root) {
  const workspace::Project alone{
      .root = root, .policy_file = base::child_path(root, workspace::policy_file_name)};
  return policy::load_policy(alone, {.use_cache = false});
}

class Scanner {
 public:
  explicit Scanner(Repository& repository)
      : repository_(repository), generated_(repository.policy, "generated_folders") {}

  void scan() {
    add_instructions("");
    add_document(Kind::instruction, "CLAUDE", ".claude/CLAUDE.md");
    add_document(Kind::note, "README", ".claude/hooks/README.md");
    add_documents(Kind::seat, workspace::seats_folder_name, "");
    add_documents(Kind::rule, ".claude/rules", "");
    add_documents(Kind::command, ".claude/commands", "");
    for (const auto& entry : list(".claude/skills")) {
      add_document(Kind::skill, entry.name, fmt::format(".claude/skills/{}/SKILL.md", entry.name));
    }
    for (const auto& entry : list(".claude/hooks")) {
      if (entry.kind != FileKind::folder && has_script_extension(entry.name)) {
        add_script(fmt::format(".claude/hooks/{}", entry.name));
      }
    }
    for (const ports::HostAdapter* host : ports::all_hosts()) {
      for (const auto file : {host->spec().settings.project, host->spec().settings.local}) {
        if (!file.empty()) {
          add_settings(host, std::string(file));
        }
      }
    }
    add_settings(nullptr, parked_file_name);
  }

 private:
  [[nodiscard]] std::string path_of(std::string_view file) const {
    return base::resolve_path(repository_.root, file);
  }
  [[nodiscard]] std::vector<base::FolderEntry> list(std::string_view folder) const {
    return base::list_folder(path_of(folder));
  }

  std::optional<std::string> read(const std::string& file) {
    if (!base::exists(path_of(file))) {
      return std::nullopt;
    }
    auto text = base::read_text_file(path_of(file));
    if (!text) {
      repository_.unreadable.emplace(file, text.error());
      return std::nullopt;
    }
    return *std::move(text);
  }

  // `prefix` is empty or ends in a slash. Links to folders are not followed, so the walk ends.
  void add_instructions(const std::string& prefix) {
    for (const auto& [name, kind] : list(fmt::format("./{}", prefix))) {
      const std::string file = prefix + name;
      if (kind == FileKind::folder) {
        if (name[0] != '.' && !generated_.has(name) && !base::exists(path_of(file + "/.git"))) {
          add_instructions(file + "/");
        }
      } else if (is_instruction(name) && !links_to_instruction(file)) {
        add_document(Kind::instruction, name.substr(0, name.find('.')), file);
      }
    }
  }

  [[nodiscard]] bool links_to_instruction(const std::string& file) const {
    const std::string real = base::real_path(path_of(file));
    return real != path_of(file) && is_instruction(base::file_name(real));
  }

  void add_documents(Kind kind, const std::string& folder, const std::string& folder_name) {
    for (const auto& entry : list(folder)) {
      const std::string file = fmt::format("{}/{}", folder, entry.name);
      if (entry.kind == FileKind::folder) {
        add_documents(kind, file, entry.name);
      } else if (entry.name.ends_with(".md")) {
        const std::string stem = entry.name.substr(0, entry.name.size() - 3);
        add_document(stem == "README" ? Kind::note : kind, stem == "SKILL" ? folder_name : stem,
                     file);
      }
    }
  }

  void add_document(Kind kind, const std::string& name, const std::string& file) {
    const auto text = read(file);
    if (!text) {
      return;
    }
    Document document{kind, name, file, *text, base::FrontMatter(*text), base::find_tables(*text)};
    if (const std::string own = document.matter.value("name");
        !own.empty() && (kind == Kind::seat || kind == Kind::skill)) {
      document.name = own;
    }
    add_name(kind, name);
    add_name(kind, document.name);
    repository_.documents.push_back(std::move(document));
  }

  // The host offers a skill as a command, and a command as a skill.
  void add_name(Kind kind, const std::string& name) {
    if (kind == Kind::seat) {
      repository_.seats.insert(name);
    } else if (kind == Kind::command || kind == Kind::skill) {
      repository_.commands.insert(name);
      repository_.skills.insert(name);
    }
  }

  // A hook may be a large program and no text; that is no fault.
  void add_script(const std::string& file) {
    const std::string path = base::real_path(path_of(file));
    const base::FileInfo info = base::file_info(path);
    if (info.kind == FileKind::file && !repository_.scripts.contains(file)) {
      repository_.scripts[file] = {base::read_file(path, base::mebibyte).value_or(""),
                                   info.executable};
    }
  }

  void add_settings(const ports::HostAdapter* host, const std::string& file) {
    const auto text = read(file);
    if (!text) {
      return;
    }
    SettingsFile settings{host, file, *text,
                          host != nullptr ? parse_hook_file(host->spec(), file, *text)
                                          : workspace::parse_settings(*text)};
    if (const auto order = workspace::check_byte_order(path_of(file)); !order) {
      settings.content = order.error();
    }
    if (settings.content) {
      settings.lines = base::JsonLines(base::without_comments(*text));
      if (host != nullptr) {
        add_hooks(settings);
      } else {
        add_parked(*settings.content);
      }
    }
    repository_.settings.push_back(std::move(settings));
  }

  void add_parked(const Json& content) {
    for (const Json& item : content["disabled"].items()) {
      repository_.parked_files.insert(item["from"].text());
      if (base::is_one_of(item["kind"].text(), {"agent", "seat"})) {
        add_name(Kind::seat, item["name"].text());
      } else if (item["kind"].text() == "command") {
        add_name(Kind::command, item["name"].text());
      }
    }
  }

  void add_hooks(const SettingsFile& settings) {
    for (const auto& [event, groups] : (*settings.content)["hooks"].members()) {
      for (std::size_t i = 0; i < groups.items().size(); ++i) {
        const Json& group = groups.items()[i];
        const std::string key = base::item_key(fmt::format("hooks.{}", event), i);
        if (settings.host->spec().entries.are_flat) {
          add_hook(settings, key, event, group, group);
        }
        for (std::size_t j = 0; j < group["hooks"].items().size(); ++j) {
          add_hook(settings, base::item_key(key + ".hooks", j), event, group,
                   group["hooks"].items()[j]);
        }
      }
    }
  }

  void add_hook(const SettingsFile& settings, const std::string& key, const std::string& event,
                const Json& group, const Json& entry) {
    if (ports::command_of_entry(entry).empty()) {
      return;
    }
    Json handler = entry;
    handler.set("command", ports::command_of_entry(entry));
    const auto calls = script_calls(handler, repository_.policy);
    if (calls) {
      for (const ScriptCall& call : *calls) {
        add_script(call.file);
      }
    }
    repository_.hooks.push_back({settings.place_of(key + ".command"), settings.host, event,
                                 group["matcher"].text(), handler, calls});
  }

  Repository& repository_;
  KnownNames generated_;
};

}  // namespace

Place Document::place_of(std::string_view key) const {
  const auto* entry = matter.find(key);
  return {file, entry != nullptr ? entry->line : 1};
}

std::vector<const Document*> Repository::all(Document::Kind kind) const {
  std::vector<const Document*> found;
  for (const Document& document : documents) {
    if (document.kind == kind) {
      found.push_back(&document);
    }
  }
  return found;
}

bool Repository::has_file(const std::string& file) const {
  const FileKind kind = base::file_info(base::real_path(base::resolve_path(root, file))).kind;
  return (kind != FileKind::missing && kind != FileKind::link) || parked_files.contains(file);
}

Result<Repository> read_repository(const std::string& root) {
  const std::string real = base::real_path(root);
  if (base::file_info(real).kind != FileKind::folder) {
    return Error{fmt::format("{}: no such folder", root)};
  }
  auto loaded = project_policy(real);
  const auto error = loaded ? std::nullopt : std::optional(loaded.error());
  Repository repository{real, std::move(loaded).value_or(policy::builtin_policy()), error};
  Scanner(repository).scan();
  return repository;
}

}  // namespace harness::check
