#include "check/source_files.hpp"

#include "base/path.hpp"
#include "check/known_names.hpp"
#include "workspace/disk_facts.hpp"
#include "workspace/git/git.hpp"

namespace harness::check {
namespace {

template <typename Skip>
void walk(const std::string& root, const std::string& prefix, Skip skips, Strings& files) {
  for (const auto& [name, kind] : base::list_folder(fmt::format("{}/{}", root, prefix))) {
    if (kind == base::FileKind::file) {
      files.push_back(prefix + name);
    } else if (kind == base::FileKind::folder && !skips(name)) {
      walk(root, fmt::format("{}{}/", prefix, name), skips, files);
    }
  }
}

// None outside git. A root that is only a folder of some checkout may be ignored there whole.
std::optional<Strings> listed_by_git(const Repository& repository, Strings options) {
  workspace::DiskFacts facts;
  const workspace::Repository* git = facts.repository_at(repository.root);
  if (git == nullptr || git->layout.root != repository.root) {
    return std::nullopt;
  }
  options.insert(options.begin(), {"ls-files", "-z", "--exclude-standard"});
  const auto listed = workspace::run_git(git->layout, {options});
  return listed ? std::optional(workspace::split_at_nul(*listed)) : std::nullopt;
}

}  // namespace

Strings all_files(const Repository& repository) {
  auto files = listed_by_git(repository, {"-co"});
  if (!files) {
    const KnownNames generated(repository.policy, "generated_folders");
    const auto skips = [&](std::string_view name) { return name == ".git" || generated.has(name); };
    walk(repository.root, "", skips, files.emplace());
  }
  const Names sorted(files->begin(), files->end());
  return {sorted.begin(), sorted.end()};
}

Strings source_files(const Repository& repository) {
  const KnownNames generated(repository.policy, "generated_folders");
  const auto skips = [&](std::string_view name) { return name[0] == '.' || generated.has(name); };
  Strings files = all_files(repository);
  std::erase_if(files, [&](const std::string& file) {
    const auto parts = base::split(file, '/');
    return std::any_of(parts.begin(), parts.end() - 1, skips) ||
           base::file_info(base::child_path(repository.root, file)).kind != base::FileKind::file;
  });
  return files;
}

bool is_tracked(const Repository& repository, const std::string& file) {
  return !listed_by_git(repository, {"-c", "--", file}).value_or(Strings()).empty();
}

bool is_ignored(const Repository& repository, const std::string& file) {
  return !listed_by_git(repository, {"-oi", "--", file}).value_or(Strings()).empty();
}

}  // namespace harness::check
