#include "app/cli/command_context.hpp"
#include "app/cli/command_table.hpp"
#include "app/cli/console.hpp"
#include "base/path.hpp"
#include "guards/checkpoints/save.hpp"
#include "guards/checkpoints/undo/forget.hpp"
#include "guards/checkpoints/undo/restore.hpp"

namespace harness::app {
namespace {

using guards::CallHistory;
using guards::PastCall;
using guards::SavedFile;
using guards::Selection;

constexpr std::size_t max_edits_listed = 20;

struct UndoOptions {
  Strings words;
  guards::RestoreOptions how;
  bool list = false;
  bool diff = false;
  bool forget = false;
  bool save = false;
  bool json = false;
};

// What every form of the command works with.
struct Undoing {
  const UndoOptions& options;
  const CommandContext& command;
  effects::CallContext& context;
  const CallHistory& history;
  Selection selection;
};

// A link is meant itself, but the folders above it are followed, as the hook follows them.
std::string absolute(const std::string& word, CommandContext& command) {
  const std::string path = base::resolve_path(command.cwd, word);
  return base::child_path(workspace::follow_links(base::parent_path(path), command.facts),
                          base::file_name(path));
}

Selection selection_in(std::span<const std::string> words, const CallHistory& history,
                       CommandContext& command) {
  Selection selection;
  if (!words.empty()) {
    const std::string& first = words.front();
    const bool looks_like_id =
        first.size() == 8 && first.find_first_not_of("0123456789abcdef") == std::string::npos;
    if (history.with_id(first) != nullptr ||
        (looks_like_id && history.latest_loss(absolute(first, command)) == nullptr)) {
      selection.id = first;
      words = words.subspan(1);
    }
  }
  for (const auto& word : words) {
    selection.paths.push_back(absolute(word, command));
  }
  return selection;
}

// The files of a checkpoint that are to be listed, by what they have in common.
struct Listed {
  Strings saved;
  Strings lost;
  Strings unsaved;
};

Listed listed_of(const PastCall& past, const Selection& selection) {
  Listed listed;
  for (const SavedFile& file : past.call.files) {
    const auto holds_it = [&](const auto& path) { return base::is_within(file.path, path); };
    const bool is_idle =
        past.source == PastCall::Source::interval && file.outcome == guards::Outcome::intact;
    if (is_idle || file.copy == guards::Copy::absent ||
        (!selection.paths.empty() && std::ranges::none_of(selection.paths, holds_it))) {
      continue;
    }
    const std::string name = base::is_below(file.path, past.root)
                                 ? std::string(base::path_below(file.path, past.root))
                                 : base::native_path(file.path);
    (file.is_saved() ? listed.saved : listed.unsaved).push_back(name);
    if (file.is_saved() && file.outcome == guards::Outcome::lost) {
      listed.lost.push_back(name);
    }
  }
  return listed;
}

Result<int> list(const Undoing& undoing) {
  const Selection& selection = undoing.selection;
  const bool shows_all = selection.id || !selection.paths.empty();
  Json snapshots = Json::array();
  std::vector<Strings> rows;
  std::size_t edits = 0;
  for (const PastCall& past : undoing.history.calls()) {
    const auto [saved, lost, unsaved] = listed_of(past, selection);
    if (saved.empty() || (selection.id && past.id != *selection.id)) {
      continue;
    }
    const std::string time = base::format_time(past.call.time_ns / base::ns_per_second);
    snapshots.push(Json::object({{"id", past.id},
                                 {"time", time},
                                 {"call", past.call.call},
                                 {"root", past.root},
                                 {"files", saved},
                                 {"lost", lost},
                                 {"unsaved", unsaved}}));
    if (!lost.empty() || shows_all || ++edits <= max_edits_listed) {
      rows.push_back({past.id, time, base::shorten(past.call.call, 37),
                      lost.empty() ? "saved" : "lost",
                      base::shorten(base::join(lost.empty() ? saved : lost, ", "), 80)});
    }
  }
  if (undoing.options.json) {
    print_json(Json::object({{"snapshots", snapshots}}));
    return success;
  }
  if (rows.empty()) {
    complain("no checkpoints");
  }
  print_table(rows);
  if (edits > max_edits_listed) {
    print("And {}; `harness undo --list PATH` shows all the versions of a file.",
          base::counted(edits - max_edits_listed, "earlier edit"));
  }
  return success;
}

void print_restoration(const guards::Restoration& done, const Undoing& undoing) {
  const guards::RestoreOptions how = undoing.options.how;
  const CommandContext& command = undoing.command;
  for (const auto& path : done.restored) {
    print("{} {}", how.dry_run ? "Would restore" : "Restored", command.shown(path));
  }
  if (!done.undo_id.empty()) {
    print("`harness undo {}` brings back what was there.", done.undo_id);
  }
  if (done.restored.empty() && done.newer.empty() && done.failed.empty()) {
    print("Nothing to restore: the files are as they were saved.");
    print("`harness undo --list` shows earlier losses, each with the id that brings it back.");
  }
  for (const auto& path : how.force ? Strings() : done.newer) {
    complain(fmt::format("{} has newer work and was left alone; --force overwrites it",
                         command.shown(path)));
  }
  for (const auto& [path, cause] : done.failed) {
    complain(fmt::format("{} cannot be restored: {}", command.shown(path), cause));
  }
}

Result<int> restore(const Undoing& undoing) {
  auto versions = select_versions(undoing.history, undoing.selection, undoing.context);
  HARNESS_TRY(versions);
  const auto done = guards::restore(*std::move(versions), undoing.options.how, undoing.context);
  HARNESS_TRY(done);
  if (undoing.options.json) {
    Json failed = Json::array();
    for (const auto& [path, cause] : done->failed) {
      failed.push(Json::object({{"path", path}, {"cause", cause}}));
    }
    print_json(Json::object({{"restored", done->restored},
                             {"unchanged", done->unchanged},
                             {"newer", done->newer},
                             {"failed", failed},
                             {"undo", done->undo_id}}));
  } else {
    print_restoration(*done, undoing);
  }
  return status_for(done->failed.empty() && (done->newer.empty() || undoing.options.how.force));
}

Result<int> show_diff(const Undoing& undoing) {
  auto versions = select_versions(undoing.history, undoing.selection, undoing.context);
  HARNESS_TRY(versions);
  const auto diff = diff_to(*std::move(versions), undoing.context);
  HARNESS_TRY(diff);
  if (undoing.options.json) {
    print_json(Json::object({{"diff", *diff}}));
  } else {
    write_result(*diff);
  }
  return success;
}

Result<int> forget(const Undoing& undoing) {
  const bool dry_run = undoing.options.how.dry_run;
  const auto gone = guards::forget(undoing.history, undoing.selection, dry_run, undoing.context);
  HARNESS_TRY(gone);
  if (undoing.options.json) {
    print_json(Json::object({{"forgotten", gone->versions}, {"kept", gone->kept_in_git}}));
  } else {
    print("{} {}.", dry_run ? "Would forget" : "Forgot",
          base::counted(gone->versions, "saved version"));
  }
  for (const auto& id : gone->kept_in_git) {
    complain(fmt::format("{0} is kept in git, and goes only whole: harness undo --forget {0}", id));
  }
  return status_for(gone->kept_in_git.empty());
}

Result<int> save(const UndoOptions& options, const CommandContext& command,
                 effects::CallContext& context) {
  const auto files = guards::save_project(context);
  HARNESS_TRY(files);
  Strings saved;
  Strings unsaved;
  for (const SavedFile& file : *files) {
    (file.is_saved() ? saved : unsaved).push_back(file.path);
    if (!file.is_saved() && !options.json) {
      complain(
          fmt::format("{} is not saved: {}", command.shown(file.path), why_unsaved(file.copy)));
    }
  }
  if (options.json) {
    print_json(Json::object({{"saved", saved}, {"unsaved", unsaved}}));
  } else {
    print("Saved {} that git has no copy of.", base::counted(saved.size(), "file"));
  }
  return success;
}

Result<int> run_undo(const UndoOptions& options) {
  if (std::ranges::count(std::array{options.list, options.diff, options.forget, options.save},
                         true) > 1) {
    return bad_usage("give only one of --list, --diff, --forget and --save");
  }
  if (options.save && (!options.words.empty() || options.how.dry_run)) {
    return bad_usage("--save takes no id, path or --dry-run");
  }
  CommandContext command;
  // A broken policy must not stand in the way of getting work back.
  const policy::Policy policy = command.policy().value_or(policy::builtin_policy());
  effects::CallContext context(command.project, policy, command.facts);
  if (options.save) {
    return save(options, command, context);
  }

  const auto history = CallHistory::read(context);
  HARNESS_TRY(history);
  const Undoing undoing{options, command, context, *history,
                        selection_in(options.words, *history, command)};
  if (options.list) {
    return list(undoing);
  }
  if (options.diff) {
    return show_diff(undoing);
  }
  return options.forget ? forget(undoing) : restore(undoing);
}

}  // namespace

Commands undo_commands() {
  const auto options = std::make_shared<UndoOptions>();
  return {
      {"undo",
       "Bring back work that a call deleted or overwrote",
       {{"ID_OR_PATH", "A checkpoint, then files or folders; by default the latest loss",
         &options->words},
        {"--list", "List the checkpoints, or the versions of a path, newest first", &options->list},
        {"--diff", "Show what would change, with secrets redacted", &options->diff},
        {"--force", "Overwrite newer work too, after saving it", &options->how.force},
        {"--forget", "Remove saved versions for good; with no id or path, all of them",
         &options->forget},
        {"--save", "Save all of the project's work now", &options->save},
        dry_run_flag(&options->how.dry_run),
        json_flag(&options->json)},
       run_with(options, run_undo)}};
}

}  // namespace harness::app
