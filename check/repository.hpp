#pragma once

#include <map>
#include <set>

#include "base/formats/front_matter.hpp"
#include "base/formats/json_lines.hpp"
#include "base/formats/markdown_table.hpp"
#include "check/lint.hpp"
#include "check/script_calls.hpp"
#include "policy/compiler/compile.hpp"
#include "ports/host_adapter.hpp"

// A repository's harness, read once. Every file name in it is relative to the root.
namespace harness::check {

using Names = std::set<std::string, std::less<>>;

struct Place {
  std::string file;
  int line = 1;
};

// The folder of the plugin that a file belongs to: empty for the root, or ending in a slash.
using InPlugin = std::optional<std::string>;

// A Markdown file that an agent is given.
struct Document {
  enum class Kind : std::uint8_t { instruction, seat, rule, command, skill, note };

  Kind kind;
  std::string name;  // a seat's or a skill's own, or else from its path
  std::string file;
  std::string text;
  base::FrontMatter matter;
  std::vector<base::MarkdownTable> tables;
  InPlugin plugin = {};
  std::optional<Error> matter_error = {};  // "LINE:COLUMN: cause", if the host cannot read it

  // Of a key in the front matter; the first line if it is absent.
  [[nodiscard]] Place place_of(std::string_view key) const;
  [[nodiscard]] Mends renaming(const base::FrontMatter::Entry& entry, std::string_view to) const;
};

// A file of keys and values, or the `hooks` in a document's front matter.
struct SettingsFile {
  enum class Use : std::uint8_t { settings, hooks, front_matter, manifest, marketplace, servers };

  const ports::HostAdapter* host;  // null for `disabled.json`
  std::string file;
  std::string text;
  Result<Json> content;
  base::JsonLines lines = {};
  Use use = Use::settings;
  InPlugin plugin = {};

  [[nodiscard]] bool holds_permissions() const {
    return use == Use::settings && host != nullptr && host->spec().settings.holds_permissions;
  }
  [[nodiscard]] bool is_shared() const { return !base::contains(file, ".local."); }
  [[nodiscard]] Place place_of(std::string_view key) const { return {file, lines.line_of(key)}; }

  // None but in JSON. `from` and `to` are parts of the value as it is written, escapes and all.
  [[nodiscard]] Mends replacing(std::string_view key, std::string_view from,
                                std::string_view to) const;
  [[nodiscard]] Mends renaming(std::string_view key, std::string_view to) const;
};

// One registered command.
struct Hook {
  Place place;
  const ports::HostAdapter* host;
  std::string event;
  std::string matcher;
  Json handler;
  Result<std::vector<ScriptCall>> calls;
  const SettingsFile* source;
  std::string key;  // of the handler in its source

  // With its arguments.
  [[nodiscard]] std::string command() const;
  [[nodiscard]] std::string command_key() const;
};

struct Script {
  std::string text;
  bool is_executable = false;
};

// It can be moved, but a copy's hooks would point into the original.
struct Repository {
  std::string root;       // absolute
  policy::Policy policy;  // built-in and the project's; only the first if the project's is broken
  std::optional<Error> policy_error = {};
  std::vector<policy::Stray> policy_strays = {};

  // What the hosts load for anyone who works here.
  std::vector<Document> documents = {};
  std::vector<SettingsFile> settings = {};  // of every host, and `disabled.json`
  std::vector<Hook> hooks = {};

  // What holds only in a plugin, a skill or a subagent, and the files that describe those.
  std::vector<Document> plugin_documents = {};
  std::vector<SettingsFile> other_settings = {};
  std::vector<Hook> other_hooks = {};

  std::map<std::string, Script> scripts = {};    // in `.claude/hooks/`, or started by a hook
  std::map<std::string, Error> unreadable = {};  // by file
  Strings skill_folders = {};                    // that hold a folder for each skill

  // What may be named. Parked items count: they are absent on purpose.
  Names seats = {};
  Names commands = {};
  Names skills = {};
  Names plugin_parts = {};
  Names parked_files = {};

  [[nodiscard]] std::vector<const Document*> all(Document::Kind kind) const;
  [[nodiscard]] std::vector<const Document*> every_document() const;
  [[nodiscard]] std::vector<const SettingsFile*> every_settings_file() const;
  [[nodiscard]] std::vector<const Hook*> every_hook() const;
  [[nodiscard]] std::vector<base::FolderEntry> list(std::string_view folder) const;
  // Whether it is there, with links followed, or parked.
  [[nodiscard]] bool has_file(const std::string& file) const;
  // Whether it is one that a build makes or that stays on one machine, so a clone lacks it.
  [[nodiscard]] bool may_lack(const std::string& file) const;
  [[nodiscard]] bool is_scaffolded() const { return has_file(".claude/scaffold.json"); }
};

// By file: texts to take in the place of those on the disk.
using Texts = std::map<std::string, std::string>;

// Work is linear in the number of folders and the size of the harness. What is wrong with a file is
// kept in the model, so the only error is that `root` is no folder.
Result<Repository> read_repository(const std::string& root, const Texts& changed = {});

// The text that the findings in a file are about; empty if there is none.
std::string text_of(const Repository& repository, const std::string& file);

}  // namespace harness::check
