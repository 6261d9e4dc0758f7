#include "check/reading/scanner.hpp"

#include "base/path.hpp"
#include "check/reading/host_yaml.hpp"
#include "policy/load.hpp"
#include "ports/all_hosts.hpp"
#include "workspace/seats.hpp"

namespace harness::check {
namespace {

using base::FileKind;

bool is_instruction_file(std::string_view name) {
  return base::is_one_of(name, {"CLAUDE.md", "AGENTS.md"});
}

}  // namespace

Scanner::Scanner(Repository& repository, const Texts& changed)
    : repository_(repository),
      changed_(changed),
      generated_(repository.policy, "generated_folders"),
      samples_(repository.policy, "sample_folders") {}

void Scanner::scan() {
  add_document(Kind::note, "README", ".claude/hooks/README.md");
  add_documents(Kind::seat, workspace::seats_folder_name, {});
  add_documents(Kind::rule, ".claude/rules", {});
  add_documents(Kind::command, ".claude/commands", {});
  add_skills(".claude/skills", {});
  for (const auto& entry : repository_.list(".claude/hooks")) {
    if (entry.kind != FileKind::folder && has_script_extension(entry.name)) {
      add_script(fmt::format(".claude/hooks/{}", entry.name));
    }
  }
  for (const ports::HostAdapter* host : ports::all_hosts()) {
    add_host_files(*host);
  }
  add_parked();
  walk("");
  add_document(Kind::instruction, "CLAUDE", ".claude/CLAUDE.md");
  add_other(".mcp.json", Use::servers, {});

  for (const SettingsFile& settings : repository_.settings) {
    add_hooks(settings, repository_.hooks);
  }
  for (const SettingsFile& settings : repository_.other_settings) {
    add_hooks(settings, repository_.other_hooks);
  }
}

std::string Scanner::path_of(std::string_view file) const {
  return base::resolve_path(repository_.root, file);
}

bool Scanner::is_folder(const std::string& file) const {
  return base::file_info(base::real_path(path_of(file))).kind == FileKind::folder;
}

std::optional<std::string> Scanner::read(const std::string& file) {
  if (const std::string* text = base::lookup(changed_, file)) {
    return *text;
  }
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
void Scanner::walk(const std::string& prefix) {
  const auto entries = repository_.list(prefix);
  if (base::find_by(entries, &base::FolderEntry::name, ".claude-plugin") != nullptr) {
    add_marketplace(prefix);
    if (repository_.has_file(prefix + ".claude-plugin/plugin.json")) {
      add_plugin(prefix, {});
    }
  }
  for (const auto& [name, kind] : entries) {
    const std::string file = prefix + name;
    if (kind == FileKind::folder) {
      if (name[0] != '.' && !generated_.has(name) && !samples_.has(name) &&
          !base::exists(path_of(file + "/.git"))) {
        walk(file + "/");
      }
    } else if (is_instruction_file(name)) {
      const std::string real = base::real_path(path_of(file));
      if (real == path_of(file) || !is_instruction_file(base::file_name(real))) {
        add_document(Kind::instruction, name.substr(0, name.find('.')), file);
      }
    }
  }
}

void Scanner::add_documents(Kind kind, const std::string& folder, const InPlugin& plugin) {
  if (!real_paths_.insert(base::real_path(path_of(folder))).second) {
    return;
  }
  for (const auto& entry : repository_.list(folder)) {
    const std::string file = fmt::format("{}/{}", folder, entry.name);
    if (is_folder(file)) {
      add_documents(kind, file, plugin);
    } else if (entry.name.ends_with(".md")) {
      const std::string stem(base::without_suffix(entry.name, ".md"));
      add_document(stem == "README" ? Kind::note : kind,
                   stem == "SKILL" ? std::string(base::file_name(folder)) : stem, file, plugin);
    }
  }
}

void Scanner::add_skills(const std::string& folder, const InPlugin& plugin) {
  base::append_once(repository_.skill_folders, folder);
  for (const auto& entry : repository_.list(folder)) {
    add_document(Kind::skill, entry.name, fmt::format("{}/{}/SKILL.md", folder, entry.name),
                 plugin);
  }
}

void Scanner::add_document(Kind kind, const std::string& name, const std::string& file,
                           const InPlugin& plugin) {
  const auto text = read(file);
  if (!text) {
    return;
  }
  if (!real_paths_.insert(base::real_path(path_of(file))).second && kind != Kind::instruction) {
    add_name(kind, name);
    return;
  }
  Document document{kind,  name, file, *text, base::FrontMatter(*text), base::find_tables(*text),
                    plugin};
  if (const std::string own = document.matter.value("name");
      !own.empty() && (kind == Kind::seat || kind == Kind::skill)) {
    document.name = own;
  }
  if (const auto yaml = read_as_host(document); !yaml) {
    document.matter_error = yaml.error();
  } else if (auto hooks = hooks_in_front_matter(document, *yaml)) {
    repository_.other_settings.push_back(*std::move(hooks));
  }
  if (plugin) {
    repository_.plugin_parts.insert({name, document.name});
    repository_.plugin_documents.push_back(std::move(document));
    return;
  }
  add_name(kind, name);
  add_name(kind, document.name);
  repository_.documents.push_back(std::move(document));
}

// The host offers a skill as a command, and a command as a skill.
void Scanner::add_name(Kind kind, const std::string& name) {
  if (kind == Kind::seat) {
    repository_.seats.insert(name);
  } else if (kind == Kind::command || kind == Kind::skill) {
    repository_.commands.insert(name);
    repository_.skills.insert(name);
  }
}

// A hook may be a large program and no text; that is no fault.
void Scanner::add_script(const std::string& file) {
  const std::string path = base::real_path(path_of(file));
  const base::FileInfo info = base::file_info(path);
  if (info.kind == FileKind::file && !repository_.scripts.contains(file)) {
    const std::string* changed = base::lookup(changed_, file);
    repository_.scripts[file] = {
        changed != nullptr ? *changed : base::read_file(path, base::mebibyte).value_or(""),
        info.executable};
  }
}

Result<Repository> read_repository(const std::string& root, const Texts& changed) {
  const std::string real = base::real_path(root);
  if (base::file_info(real).kind != FileKind::folder) {
    return Error{fmt::format("{}: no such folder", root)};
  }
  const workspace::Project alone{
      .root = real, .policy_file = base::child_path(real, workspace::policy_file_name)};
  std::vector<policy::Stray> strays;
  auto loaded = policy::load_policy(alone, {.use_cache = false, .strays = &strays});
  const auto error = loaded ? std::nullopt : std::optional(loaded.error());
  Repository repository{real, std::move(loaded).value_or(policy::builtin_policy()), error,
                        std::move(strays)};
  Scanner(repository, changed).scan();
  return repository;
}

}  // namespace harness::check
