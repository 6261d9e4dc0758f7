#include "workspace/disk_facts.hpp"

#include "base/encoding.hpp"
#include "base/os/system.hpp"
#include "base/path.hpp"
#include "workspace/git/git_repository.hpp"

namespace harness::workspace {
namespace {

// Asks the disk once for each path, and starts afresh when it holds more than `most` answers.
template <typename Answer, typename Ask>
Answer remembered(std::unordered_map<std::string, Answer>& answers, std::size_t most,
                  const std::string& path, Ask ask) {
  // A NUL marks a part of the path that is not known; the system would cut the path there.
  if (base::contains(path, '\0')) {
    return {};
  }
  if (answers.size() > most) {
    answers.clear();
  }
  const auto [entry, is_new] = answers.try_emplace(path);
  if (is_new) {
    entry->second = ask();
  }
  return entry->second;
}

}  // namespace

base::FileInfo DiskFacts::info(const std::string& path) {
  return remembered(infos_, 8192, path, [&] { return base::file_info(path); });
}

std::optional<std::string> DiskFacts::link_target(const std::string& path) {
  if (info(path).kind != base::FileKind::link) {
    return std::nullopt;
  }
  return base::link_target(path);
}

std::vector<base::FolderEntry> DiskFacts::list(const std::string& folder) {
  return remembered(listings_, 512, folder, [&] { return base::list_folder(folder); });
}

// It asks for the last name that exists in another case, once for each folder. So a disk that
// minds case costs one look, and is never listed.
bool DiskFacts::ignores_case_at(std::string_view path) {
  for (; path.size() > 1; path = base::parent_path(path)) {
    const std::string folder(base::parent_path(path));
    const std::string_view name = base::file_name(path);
    if (const auto known = ignores_case_.find(folder); known != ignores_case_.end()) {
      return known->second;
    }
    const std::string other = name == base::lower(name) ? base::upper(name) : base::lower(name);
    if (other != name && info(std::string(path)).kind != base::FileKind::missing) {
      return ignores_case_[folder] = base::exists(base::child_path(folder, other));
    }
  }
  return false;
}

const std::string& DiskFacts::stored_name(const std::string& folder, const std::string& name) {
  const auto [names, is_new] = names_.try_emplace(folder);
  for (const base::FolderEntry& entry : is_new ? list(folder) : std::vector<base::FolderEntry>()) {
    names->second.emplace(base::lower(entry.name), entry.name);
  }
  // With two, it is a folder that minds case after all.
  const auto [first, end] = names->second.equal_range(base::lower(name));
  const bool is_other = first != end && std::next(first) == end && first->second != name &&
                        base::exists(base::child_path(folder, name));
  return is_other ? first->second : name;
}

std::string DiskFacts::as_stored(std::string path) {
  constexpr std::size_t max_path = 4096;
  if (path.size() > max_path || !ignores_case_at(path)) {
    return path;
  }
  std::string stored = "/";
  for (const std::string& name : base::split_words(path, "/")) {
    stored = base::child_path(stored, stored_name(stored, name));
  }
  return stored;
}

Result<std::string> DiskFacts::read(const std::string& path) {
  if (base::contains(path, '\0')) {
    return Error{"the path is not known"};
  }
  const auto file = base::File::open_to_read(path);
  HARNESS_TRY(file);
  auto bytes = file->read(0, std::min<std::uint64_t>(file->size(), 4 * base::mebibyte));
  HARNESS_TRY(bytes);
  return base::decode_text(*std::move(bytes));
}

Result<std::optional<base::File>> DiskFacts::open(const std::string& path) {
  if (!base::exists(path)) {
    return std::optional<base::File>();
  }
  auto file = base::File::open_to_read(path);
  HARNESS_TRY(file);
  return std::optional(*std::move(file));
}

Repository* DiskFacts::repository_at(const std::string& path) {
  for (std::string folder = path;; folder = base::parent_path(folder)) {
    const std::string git_folder = base::child_path(folder, ".git");
    if (info(git_folder).kind != base::FileKind::missing) {
      if (Repository* repository = repository_of(git_folder, folder)) {
        return repository;
      }
    }
    if (folder == "/") {
      return nullptr;
    }
  }
}

Repository* DiskFacts::repository_of(const std::string& git_folder, const std::string& root) {
  const auto [entry, is_new] = repositories_.try_emplace({git_folder, root});
  if (is_new && !base::contains(git_folder + root, '\0')) {
    if (auto layout = GitRepository::layout_of(git_folder, root)) {
      entry->second = std::make_unique<GitRepository>(*std::move(layout));
    }
  }
  return entry->second.get();
}

std::optional<std::string> DiskFacts::variable(const std::string& name) {
  return base::variable(name.c_str());
}

Strings DiskFacts::variable_names() {
  Strings names = base::environment();
  for (auto& name : names) {
    name.resize(std::min(name.find('='), name.size()));
  }
  return names;
}

}  // namespace harness::workspace
