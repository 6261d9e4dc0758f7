#include "effects/walk.hpp"

#include <array>

#include "base/glob.hpp"
#include "base/path.hpp"
#include "shell/unknown.hpp"

namespace harness::effects {
namespace {

using base::child_path;
using base::FileKind;

constexpr std::size_t max_glob_entries = 20'000;

class Globber {
 public:
  explicit Globber(const Place& place) : place_(place) {}

  Strings expand(const std::string& pattern) {
    Strings found = {pattern.starts_with('/') ? "/" : ""};
    const Strings parts = base::split_words(pattern, "/");
    for (const auto& part : parts) {
      Strings next;
      for (const auto& prefix : found) {
        extend(prefix, part, &part == &parts.back(), next);
      }
      found = std::move(next);
    }
    if (pattern.ends_with('/')) {
      std::erase_if(found, [&](const auto& path) { return !place_.is_folder(absolute(path)); });
    }
    if (!complete_) {  // what was not reached is unknown, but still has the pattern's shape
      found.push_back(base::replace_all(pattern, "*", shell::hole()));
    }
    return found;
  }

 private:
  std::string absolute(const std::string& path) const {
    const World& world = place_.world;
    return place_.context->timeline.follow_links(base::resolve_path(world.cwd, path),
                                                 world.history);
  }

  void extend(const std::string& prefix, const std::string& part, bool is_last, Strings& out) {
    if (!base::has_glob(part)) {
      std::string path = child_path(prefix, base::unescape_glob(part));
      if (!is_last || place_.exists(absolute(path))) {
        out.push_back(std::move(path));
      }
      return;
    }
    const bool any_depth = part == "**";
    if (any_depth && !is_last) {
      out.push_back(prefix);
    }
    const std::string folder = absolute(prefix);
    const bool sees_hidden = place_.world.globs_dotfiles || part.starts_with('.');
    const auto visit = [&](const Visited& entry) {
      const auto name = base::file_name(entry.path);
      if (left_ > 0) {
        --left_;
      }
      if ((name.starts_with('.') && !sees_hidden) || !base::glob_matches(part, name)) {
        return false;
      }
      if (is_last || entry.kind != FileKind::file) {
        out.push_back(child_path(prefix, base::path_below(entry.path, folder)));
      }
      return any_depth;
    };
    complete_ = walk(place_, folder, left_, visit) && complete_;
  }

  const Place& place_;
  std::size_t left_ = max_glob_entries;
  bool complete_ = true;
};

bool leads_to_users_files(const std::string& folder, const workspace::Project& project) {
  return std::ranges::any_of(std::array{&project.root, &project.home}, [&](const auto* place) {
    return base::is_within(*place, folder) || base::is_within(folder, *place);
  });
}

bool names(const Strings& globs, std::string_view relative) {
  return std::ranges::any_of(globs, [&](std::string_view glob) {
    glob = base::without_prefix(base::without_prefix(glob, "./"), "/");
    return base::path_glob_matches(fmt::format("**/{}", glob), relative);
  });
}

}  // namespace

bool walk(const Place& place, const std::string& root, std::size_t limit,
          const std::function<bool(const Visited&)>& visit) {
  CallContext& context = *place.context;
  const auto has_to_stop = [&] {
    if (limit > 0 && context.entry_budget > 0) {
      return false;
    }
    place.mark_unfinished(root);
    return true;
  };
  std::deque<Visited> own = {{root, FileKind::folder, 0}};
  std::deque<Visited> dependencies;
  bool is_complete = true;
  for (auto* queue : {&own, &dependencies}) {
    for (; !queue->empty(); queue->pop_front()) {
      const Visited& folder = queue->front();
      if (has_to_stop()) {
        return false;
      }
      for (const auto& entry : context.timeline.list(folder.path, place.world.history)) {
        if (has_to_stop()) {
          return false;
        }
        --limit;
        --context.entry_budget;
        Visited visited{child_path(folder.path, entry.name), entry.kind, folder.depth + 1};
        if (!visit(visited) || entry.kind != FileKind::folder) {
          continue;
        }
        if (root == "/" && !leads_to_users_files(visited.path, context.project)) {
          is_complete = false;
        } else if (context.matcher.in_list("dependency_folders", entry.name)) {
          dependencies.push_back(std::move(visited));
        } else {
          queue->push_back(std::move(visited));
        }
      }
    }
  }
  if (!is_complete) {
    place.mark_unfinished(root);
  }
  return is_complete;
}

Strings expand_glob(const Place& place, const std::string& pattern) {
  return Globber(place).expand(pattern);
}

bool is_in_scope(const Scope& scope, const std::string& root, const Visited& entry) {
  const auto relative = base::path_below(entry.path, base::parent_path(root));
  if (names(scope.exclude, relative)) {
    return names(scope.kept, relative) ||
           (entry.kind == FileKind::folder && !scope.kept.empty() && base::has(scope.exclude, "*"));
  }
  if (entry.kind != FileKind::folder && !scope.include.empty()) {
    return names(scope.include, relative);
  }
  return !scope.skips_hidden || entry.path == root || !base::file_name(entry.path).starts_with('.');
}

bool is_touched(const CallContext& context, const Scope& scope, const std::string& path,
                History history) {
  if (scope.pattern && shell::is_known(*scope.pattern) && shell::is_known(path)) {
    const auto regex = base::Regex::compile(*scope.pattern);
    const std::string text = context.timeline.text(path, history).value_or("");
    const auto shown = [&](std::string_view line) {
      return regex->matches(line) != scope.inverted;
    };
    if (regex && std::ranges::none_of(base::split_lines(text), shown)) {
      return false;
    }
  }
  // An include glob overrides the ignoring of a file, but not of a folder above it.
  const std::string ignorable(scope.include.empty() ? path : base::parent_path(path));
  return !scope.skips_ignored || !context.map.is_ignored(ignorable).value_or(false);
}

}  // namespace harness::effects
