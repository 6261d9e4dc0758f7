#include "check/repository.hpp"

#include "base/formats/json_edit.hpp"
#include "base/path.hpp"
#include "check/known_names.hpp"
#include "ports/setup/registration.hpp"

namespace harness::check {
namespace {

template <typename Item>
std::vector<const Item*> in_both(const std::vector<Item>& first, const std::vector<Item>& second) {
  std::vector<const Item*> items;
  for (const auto* part : {&first, &second}) {
    for (const Item& item : *part) {
      items.push_back(&item);
    }
  }
  return items;
}

std::optional<base::JsonSpan> span_in(const SettingsFile& settings, std::string_view key) {
  if (!settings.file.ends_with(".json")) {
    return std::nullopt;
  }
  auto span = base::find_in_json(settings.text, key);
  // Some hosts have their events at the top of the file.
  return span ? span : base::find_in_json(settings.text, base::without_prefix(key, "hooks."));
}

}  // namespace

Place Document::place_of(std::string_view key) const {
  const auto* entry = matter.find(key);
  return {file, entry != nullptr ? entry->line : 1};
}

Mends Document::renaming(const base::FrontMatter::Entry& entry, std::string_view to) const {
  return {{file, text.rfind('\n', entry.offset - 1) + 1, entry.key.size(), std::string(to)}};
}

Mends SettingsFile::replacing(std::string_view key, std::string_view from,
                              std::string_view to) const {
  Mends mends;
  if (const auto span = span_in(*this, key)) {
    for (auto at = text.find(from, span->start); at < span->end;
         at = text.find(from, at + from.size())) {
      mends.push_back({file, at, from.size(), std::string(to)});
    }
  }
  return mends;
}

Mends SettingsFile::renaming(std::string_view key, std::string_view to) const {
  const auto span = span_in(*this, key);
  if (!span) {
    return {};
  }
  const std::size_t start = span->lead + 1;
  return {{file, start, text.rfind('"', span->start - 1) - start, std::string(to)}};
}

std::string Hook::command() const { return ports::line_of_entry(handler); }

std::string Hook::command_key() const {
  const std::string_view own = host->spec().entries.command_key;
  return fmt::format("{}.{}", key, handler[own].is_string() ? own : "command");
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

std::vector<const Document*> Repository::every_document() const {
  return in_both(documents, plugin_documents);
}

std::vector<const SettingsFile*> Repository::every_settings_file() const {
  return in_both(settings, other_settings);
}

std::vector<const Hook*> Repository::every_hook() const { return in_both(hooks, other_hooks); }

std::vector<base::FolderEntry> Repository::list(std::string_view folder) const {
  return base::list_folder(base::resolve_path(root, fmt::format("./{}", folder)));
}

bool Repository::has_file(const std::string& file) const {
  using base::FileKind;
  const FileKind kind = base::file_info(base::real_path(base::resolve_path(root, file))).kind;
  return (kind != FileKind::missing && kind != FileKind::link) || parked_files.contains(file);
}

bool Repository::may_lack(const std::string& file) const {
  const KnownNames generated(policy, "generated_folders");
  return KnownNames(policy, "local_files").has(file) ||
         std::ranges::any_of(base::split(file, '/'), [&](auto it) { return generated.has(it); });
}

std::string text_of(const Repository& repository, const std::string& file) {
  return base::read_text_file(base::child_path(repository.root, file)).value_or("");
}

}  // namespace harness::check
