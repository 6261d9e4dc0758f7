#include "guards/secrets/sources.hpp"

#include <deque>

#include "base/hash.hpp"
#include "base/os/system.hpp"
#include "base/path.hpp"
#include "policy/patterns.hpp"

namespace harness::guards {
namespace {

using base::FileKind;
using Needs = Candidate::Needs;

constexpr std::size_t max_folders = 300;
constexpr std::size_t max_files = 64;
constexpr std::uint64_t max_file_size = base::mebibyte / 4;
// A cache is checked against the times of so many folders, and for the rest it is trusted this
// long.
constexpr std::size_t max_folders_checked = 24;
constexpr std::int64_t cache_life_ns = 120 * base::ns_per_second;

class EnvFileFinder {
 public:
  explicit EnvFileFinder(const SecretSources& sources)
      : sources_(sources), facts_(sources.facts), matcher_(sources.policy) {}

  Strings below(const std::string& root) {
    const std::string& folder = sources_.project.cache_folder;
    const std::string cache = fmt::format("{}/env-files/{}", folder, base::checksum(root));
    if (auto known = folder.empty() ? std::nullopt : cached(cache)) {
      return *std::move(known);
    }
    // Rows of `TIME FOLDER` and of `FILE`, each ending in a NUL.
    std::string rows;
    Strings files;
    std::deque<std::string> queue = {root};
    for (std::size_t seen = 0; !queue.empty() && seen < max_folders; ++seen, queue.pop_front()) {
      if (seen < max_folders_checked) {
        rows += fmt::format("{} {}{}", time_of(queue.front()), queue.front(), '\0');
      }
      look_into(queue.front(), files, &queue);
    }
    for (const auto& file : files) {
      rows += file + '\0';
    }
    if (sources_.may_cache && !folder.empty() && !base::link_target(cache)) {
      (void)base::write_file(cache, rows, base::Access::owner_only);
    }
    return files;
  }

  void look_into(const std::string& folder, Strings& files, std::deque<std::string>* queue) {
    for (const auto& [name, kind] : facts_.list(folder)) {
      std::string path = base::child_path(folder, name);
      if (kind != FileKind::folder) {
        const policy::PathForms forms{path, base::path_below(path, sources_.project.root)};
        if (files.size() < max_files && matcher_.in_list("value_files", forms)) {
          base::append_once(files, path);
        }
      } else if (queue != nullptr && queue->size() < max_folders &&
                 !matcher_.in_list("folders_without_env", name)) {
        queue->push_back(std::move(path));
      }
    }
  }

 private:
  // That of a folder which has only just changed tells nothing, as it may change again unseen.
  std::int64_t time_of(const std::string& folder) {
    const std::int64_t time_ns = facts_.info(folder).modified_ns;
    return base::now_ns() - time_ns < base::ns_per_second / 50 ? -1 : time_ns;
  }

  std::optional<Strings> cached(const std::string& cache) {
    const base::FileInfo info = facts_.info(cache);
    const auto is_policy_older = [&] {
      for (std::size_t layer = 1; layer < sources_.policy.layers().size(); ++layer) {
        if (facts_.info(sources_.policy.settings_of(layer).file).modified_ns >= info.modified_ns) {
          return false;
        }
      }
      return true;
    };
    const bool is_fresh = info.kind == FileKind::file &&
                          base::now_ns() - info.modified_ns < cache_life_ns && is_policy_older();
    const auto rows = is_fresh ? facts_.read(cache) : Error();
    if (!rows || !rows->ends_with('\0')) {
      return std::nullopt;
    }
    Strings files;
    for (const auto row : base::split(*rows, '\0')) {
      if (row.starts_with('/')) {
        files.emplace_back(row);
      } else if (!row.empty() && base::parse_integer(row.substr(0, row.find(' '))) !=
                                     facts_.info(std::string(base::after(row, " "))).modified_ns) {
        return std::nullopt;
      }
    }
    return files;
  }

  const SecretSources& sources_;
  workspace::Facts& facts_;
  policy::PatternMatcher matcher_;
};

std::string text_of(const std::string& path, workspace::Facts& facts) {
  const base::FileInfo info = facts.info(path);
  if (info.kind == FileKind::missing || info.size > max_file_size) {
    return {};
  }
  return facts.read(info.kind == FileKind::link ? workspace::follow_links(path, facts) : path)
      .value_or("");
}

void add_env_file(const std::string& path, workspace::Facts& facts, std::vector<Candidate>& out) {
  const std::string text = text_of(path, facts);
  const base::EnvFile file =
      base::parse_env(text, [&](const std::string& name) { return facts.variable(name); });
  for (const Setting& setting : file.entries) {
    add_candidates(setting, Needs::name_or_randomness, out);
  }
  // What the format leaves out is on the disk all the same: an old key in a comment, the first of
  // two values, a line of another format.
  const auto lines = base::split_lines(text);
  if (static_cast<std::size_t>(
          std::ranges::count_if(lines, [](auto line) { return base::contains_any(line, "=:"); })) ==
          file.entries.size() &&
      file.warnings.empty() && !base::contains(text, '$')) {
    return;
  }
  for (const Setting& setting : settings_in(text)) {
    if (base::find_by(file.entries, &Setting::value, setting.value) == nullptr) {
      add_candidates(setting, Needs::name, out);
    }
  }
}

}  // namespace

Strings env_files_of(const SecretSources& sources) {
  const workspace::Project& project = sources.project;
  EnvFileFinder finder(sources);
  Strings files;
  if (!project.root.empty()) {
    files = finder.below(project.root);
  }
  if (!project.main_root.empty() && !base::is_within(project.main_root, project.root)) {
    base::append(files, finder.below(project.main_root));
  }
  std::string folder = sources.cwd;
  for (; !folder.empty() && folder != project.root;
       folder = std::string(base::parent_path(folder))) {
    finder.look_into(folder, files, nullptr);
    if (!base::is_below(folder, project.root)) {
      break;
    }
  }
  return files;
}

std::vector<Candidate> gather_candidates(const SecretSources& sources) {
  workspace::Facts& facts = sources.facts;
  std::vector<Candidate> candidates;
  for (const auto& path : env_files_of(sources)) {
    add_env_file(path, facts, candidates);
  }
  const std::string& home = sources.project.home;
  for (const auto& entry :
       home.empty() ? Strings() : sources.policy.list_entries("credential_sources")) {
    const std::string path = base::resolve_path(home, base::without_prefix(entry, "~/"));
    for (const Setting& setting : settings_in(text_of(path, facts))) {
      add_candidates(setting, Needs::name, candidates);
    }
  }
  for (const auto& name : facts.variable_names()) {
    add_candidates({name, facts.variable(name).value_or("")}, Needs::name, candidates);
  }
  return candidates;
}

Strings example_values(const SecretSources& sources) {
  const policy::PatternMatcher matcher(sources.policy);
  Strings folders;
  for (const auto& path : env_files_of(sources)) {
    base::append_once(folders, std::string(base::parent_path(path)));
  }
  std::vector<Candidate> examples;
  for (const auto& folder : folders) {
    for (const auto& entry : sources.facts.list(folder)) {
      if (!matcher.in_list("env_examples", entry.name)) {
        continue;
      }
      // Not filled in from the environment, whose values are no example.
      const std::string text = text_of(base::child_path(folder, entry.name), sources.facts);
      for (const Setting& setting : base::parse_env(text, [](const std::string& /*name*/) {
                                      return std::nullopt;
                                    }).entries) {
        add_candidates(setting, Needs::name, examples);
      }
    }
  }
  Strings values;
  std::ranges::transform(examples, std::back_inserter(values), &Candidate::value);
  return values;
}

}  // namespace harness::guards
