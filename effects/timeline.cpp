#include "effects/timeline.hpp"

#include "base/path.hpp"

namespace harness::effects {
namespace {

using base::FileKind;
using base::is_within;
using workspace::StatusEntry;
using Kind = Change::Kind;

// Every look at a path walks the chain, so its length is bounded. Changes to repositories are rarer
// and matter more, and so are kept for longer.
constexpr std::size_t max_file_changes = 256;
constexpr std::size_t max_changes = 512;

bool transfers(const Change& change) {
  return change.kind == Kind::copied || change.kind == Kind::moved;
}

// What a change puts at its path, unless that depends on a source.
std::optional<FileKind> made_by(const Change& change) {
  switch (change.kind) {
    case Kind::wrote:
      return FileKind::file;
    case Kind::made_folder:
      return FileKind::folder;
    case Kind::linked:
      return FileKind::link;
    default:
      return std::nullopt;
  }
}

bool makes_path(const Change& change) { return made_by(change) || transfers(change); }

bool unstashes(const Change& change) {
  return change.kind == Kind::popped_stash || change.kind == Kind::applied_stash;
}

bool changes_status(const Change& change) {
  return change.kind == Kind::staged || change.kind == Kind::stashed ||
         change.kind == Kind::committed || unstashes(change);
}

void replay(const Change& change, std::vector<StatusEntry>& status,
            std::vector<StatusEntry>& stash) {
  if (unstashes(change)) {
    base::append(status, std::exchange(stash, {}));
    return;
  }
  for (StatusEntry& entry : status) {
    if (!is_within(entry.path, change.path) || entry.ignored || (entry.untracked && !change.all)) {
      continue;
    }
    if (change.kind == Kind::stashed) {
      stash.push_back(entry);
    }
    entry.staged = change.kind == Kind::staged;
    entry.unstaged = entry.unstaged && change.kind == Kind::committed;
    entry.untracked = false;
  }
  std::erase_if(status, [](const StatusEntry& entry) {
    return !entry.staged && !entry.unstaged && !entry.untracked && !entry.ignored;
  });
}

}  // namespace

const Change* Timeline::at(History history) const {
  if (history == 0) {
    return nullptr;
  }
  return &changes_[history - 1];
}

std::optional<History> Timeline::add(History before, Change change) {
  change.before = before;
  change.depth = 1;
  if (const Change* previous = at(before)) {
    change.depth += previous->depth;
  }
  const bool is_to_a_file = makes_path(change) || change.kind == Kind::removed;
  if (change.depth > max_changes || (is_to_a_file && change.depth > max_file_changes)) {
    return std::nullopt;
  }
  const Change& kept = changes_.emplace_back(std::move(change));
  if (is_to_a_file) {
    touched_.insert(kept.path);
  }
  if (kept.kind == Kind::moved) {
    touched_.insert(kept.text);
  }
  for (std::string_view above = kept.path; makes_path(kept) && above != "/";) {
    above = base::parent_path(above);
    above_made_.insert(above);
  }
  return changes_.size();
}

bool Timeline::is_touched(std::string_view path) const {
  if (touched_.empty()) {
    return false;
  }
  while (!touched_.contains(path)) {
    if (path == "/") {
      return false;
    }
    path = base::parent_path(path);
  }
  return true;
}

const Change* Timeline::find(History history,
                             const std::function<bool(const Change&)>& wanted) const {
  const Change* change = at(history);
  while (change != nullptr && !wanted(*change)) {
    change = at(change->before);
  }
  return change;
}

Timeline::Source Timeline::source_of(std::string path, History history) const {
  const Change* newest = is_touched(path) ? at(history) : nullptr;
  for (const Change* change = newest; change != nullptr; change = at(change->before)) {
    if (transfers(*change) && is_within(path, change->path)) {
      path = base::child_path(change->text, base::path_below(path, change->path));
      continue;
    }
    const bool takes_away = (change->kind == Kind::removed && is_within(path, change->path)) ||
                            (change->kind == Kind::moved && is_within(path, change->text));
    if (takes_away || (makes_path(*change) && path == change->path)) {
      return {change, std::move(path)};
    }
  }
  return {nullptr, std::move(path)};
}

FileKind Timeline::kind(const std::string& path, History history) const {
  const Source source = source_of(path, history);
  if (source.change == nullptr) {
    if (const FileKind on_disk = facts_.info(source.path).kind; on_disk != FileKind::missing) {
      return on_disk;
    }
  } else if (const auto made = made_by(*source.change)) {
    return *made;
  }
  // Nothing is there, unless the line has since made something below it, as `mkdir -p a/b` does.
  if (!above_made_.contains(path)) {
    return FileKind::missing;
  }
  const Change* newest = find(history, [&](const Change& change) {
    return &change == source.change || (makes_path(change) && base::is_below(change.path, path));
  });
  return newest != nullptr && newest != source.change ? FileKind::folder : FileKind::missing;
}

bool Timeline::created(const std::string& path, History history) const {
  if (!is_touched(path)) {
    return false;
  }
  const Change* made = find(history, [&](const Change& change) {
    return makes_path(change) && is_within(path, change.path);
  });
  return made != nullptr && facts_.info(made->path).kind == FileKind::missing &&
         (made->kind != Kind::moved || created(made->text, made->before));
}

std::string Timeline::follow_links(const std::string& path, History history) const {
  return workspace::follow_links(path,
                                 [&](const std::string& prefix) -> std::optional<std::string> {
                                   const Source source = source_of(prefix, history);
                                   if (source.change == nullptr) {
                                     return facts_.link_target(source.path);
                                   }
                                   if (source.change->kind == Kind::linked) {
                                     return source.change->text;
                                   }
                                   return std::nullopt;
                                 });
}

bool Timeline::is_folder(const std::string& path, History history) const {
  return kind(follow_links(path, history), history) == FileKind::folder;
}

std::vector<base::FolderEntry> Timeline::list(const std::string& folder, History history) const {
  if (history == 0) {
    return facts_.list(folder);
  }
  auto entries = facts_.list(original(folder, history));
  std::erase_if(entries, [&](const base::FolderEntry& entry) {
    const std::string path = base::child_path(folder, entry.name);
    return source_of(path, history).change != nullptr && !exists(path, history);
  });
  for (const Change* change = at(history); change != nullptr; change = at(change->before)) {
    if (!makes_path(*change) || !base::is_below(change->path, folder)) {
      continue;
    }
    const auto below = base::path_below(change->path, folder);
    const std::string name(below.substr(0, below.find('/')));
    const FileKind made = kind(base::child_path(folder, name), history);
    if (made != FileKind::missing &&
        base::find_by(entries, &base::FolderEntry::name, name) == nullptr) {
      entries.push_back({name, made});
    }
  }
  return entries;
}

std::optional<std::string> Timeline::written_text(const std::string& path, History history) const {
  const Change* change = source_of(path, history).change;
  if (change == nullptr || change->kind != Kind::wrote) {
    return std::nullopt;
  }
  return change->text;
}

Result<std::string> Timeline::text(const std::string& path, History history) const {
  if (auto written = written_text(path, history)) {
    return *std::move(written);
  }
  return facts_.read(original(path, history));
}

std::string Timeline::original(const std::string& path, History history) const {
  return source_of(path, history).path;
}

Timeline::Entries Timeline::entries_at(const std::vector<StatusEntry>& status,
                                       const std::string& path) const {
  const auto path_of = [](const StatusEntry* entry) { return std::string_view(entry->path); };
  Entries& sorted = sorted_[&status];
  if (sorted.empty()) {
    for (const StatusEntry& entry : status) {
      sorted.push_back(&entry);
    }
    std::ranges::sort(sorted, {}, path_of);
  }
  Entries found;
  for (std::string_view above = path; above.size() > 1; above = base::parent_path(above)) {
    found.insert(found.begin(), std::ranges::lower_bound(sorted, above, {}, path_of),
                 std::ranges::upper_bound(sorted, above, {}, path_of));
  }
  const std::string prefix = path == "/" ? path : path + "/";
  auto below = std::ranges::lower_bound(sorted, std::string_view(prefix), {}, path_of);
  for (; below != sorted.end() && (*below)->path.starts_with(prefix); ++below) {
    found.push_back(*below);
  }
  return found;
}

const Timeline::Status& Timeline::status(workspace::Repository& repository, History history) const {
  const Change* newest = find(history, changes_status);
  if (newest == nullptr || !repository.status()) {
    return repository.status();
  }
  const auto [entry, is_new] = replayed_.try_emplace({&repository, newest}, repository.status());
  if (!is_new) {
    return entry->second;
  }
  std::vector<const Change*> oldest_first;
  for (const Change* change = newest; change != nullptr;
       change = find(change->before, changes_status)) {
    oldest_first.insert(oldest_first.begin(), change);
  }
  std::vector<StatusEntry> stash;
  for (const Change* change : oldest_first) {
    replay(*change, *entry->second, stash);
  }
  return entry->second;
}

}  // namespace harness::effects
