// The git commands that change a working tree.

#include <fmt/core.h>

#include "base/glob.hpp"
#include "base/path.hpp"
#include "effects/programs/git/pathspecs.hpp"
#include "effects/programs/git/subcommands.hpp"
#include "shell/unknown.hpp"

namespace harness::effects {
namespace {

using policy::Position;

enum class RestoreFrom : std::uint8_t { index, one_side, commit };

Findings discard(const GitCommand& git, Strings paths, RestoreFrom source) {
  return just(
      git.for_each(std::move(paths), [source](const GitCommand& now, const std::string& path) {
        return just(now.with_details(now.on_path(EffectKind::discards, path),
                                     {.spares_staged = source != RestoreFrom::commit,
                                      .spares_conflicts = source == RestoreFrom::one_side}));
      }));
}

Strings paths_to_restore(const GitCommand& git, const Strings& pathspecs) {
  if (git.call.has("pathspec_file")) {
    return {shell::hole()};
  }
  return git.paths(pathspecs);
}

// `-b NAME` or `-B NAME`. It is taken to work unless the branch exists and is not to be replaced.
void switch_to_new_branch(const GitCommand& git, const std::string& name, Findings& found) {
  const GitState state = git.state();
  const bool replaces = git.call.has("recreate");
  if (replaces && name != state.branch().value_or("")) {
    found.add(git.drop_branch(name));
  }
  if (replaces || !state.has_branch(name)) {
    found.status = shell::Status::succeeded;
  }
  found.add(git.change(Change::Kind::made_ref, "refs/heads/" + name));
  if (git.call.has("detach")) {
    found.add(git.change(Change::Kind::switched));
  } else if (name != "HEAD") {
    found.add(git.change(Change::Kind::switched, name));
  }
}

// It is taken to work if the branch exists.
void switch_to(const GitCommand& git, std::string name, Findings& found) {
  const GitState state = git.state();
  if (name == "-" || name == "@{-1}") {
    name = state.previous_branch();
  } else if (git.call.has("track")) {  // origin/feature
    name = name.substr(name.find('/') + 1);
  }
  if (git.call.has("detach") || state.has_ref("refs/remotes/" + name) ||
      state.has_ref("refs/tags/" + name)) {
    found.add(git.change(Change::Kind::switched));
    return;
  }
  if (name == "HEAD") {
    return;
  }
  if (state.has_branch(name)) {
    found.status = shell::Status::succeeded;
  }
  found.add(git.change(Change::Kind::switched, name));
}

// Where it is not sure to work, the line goes on in two worlds.
Findings change_branch(const GitCommand& git, const Strings& operands) {
  const auto& call = git.call;
  Findings found;
  if (call.has("force")) {
    found = discard(git, {git.checkout.root}, RestoreFrom::commit);
  }
  const auto created =
      call.has("recreate") ? call.last_value("recreate") : call.last_value("create");
  if (!created && operands.empty() && !call.has("detach")) {
    return found;
  }
  found.is_all_or_nothing = true;
  if (created) {
    switch_to_new_branch(git, *created, found);
  } else {
    switch_to(git, base::first_or(operands), found);
  }
  return found;
}

bool names_a_path(const GitCommand& git, const std::string& word) {
  return word.starts_with(':') || base::has_glob(word) ||
         (!git.state().has_branch(word) && git.place.exists(git.absolute(word)));
}

bool is_kept_by_clean(const GitCommand& git, const workspace::StatusEntry& entry) {
  return std::ranges::any_of(git.call.values("keep"), [&](const std::string& glob) {
    return base::path_glob_matches(fmt::format("**/{}/**", base::without_suffix(glob, "/")),
                                   base::path_below(entry.path, git.checkout.root));
  });
}

// With `-X` a pattern adds to what goes, and only `!PATTERN` spares. A folder may be ignored by
// its own name or by those of its files, so the patterns have to cover both.
bool is_no_longer_ignored(const GitCommand& git, const workspace::StatusEntry& entry) {
  const auto is_negated = [&](std::string_view path) {
    return std::ranges::any_of(git.call.values("keep"), [&](const std::string& glob) {
      const auto pattern = base::without_suffix(base::without_prefix(glob, "!"), "/");
      return glob.starts_with('!') && base::path_glob_matches(fmt::format("**/{}", pattern), path);
    });
  };
  const std::string_view path = base::path_below(entry.path, git.checkout.root);
  return is_negated(path) && (!entry.is_folder || is_negated(base::child_path(path, "any")));
}

bool clean_takes(const GitCommand& git, const workspace::StatusEntry& entry) {
  const auto& call = git.call;
  if (entry.is_folder && !call.has("folders") && call.operands.empty()) {
    return false;
  }
  if (call.has("only_ignored")) {
    return entry.ignored ? !is_no_longer_ignored(git, entry)
                         : entry.untracked && is_kept_by_clean(git, entry);
  }
  return (entry.untracked || (entry.ignored && call.has("ignored_too"))) &&
         !is_kept_by_clean(git, entry);
}

Findings clean_path(const GitCommand& git, const std::string& path) {
  Effect effect = git.on_path(EffectKind::deletes, path);
  effect.facts.set(Fact::swept);
  effect.facts.set(Fact::recursive);
  return just(std::move(effect));
}

Findings remove_tracked_file(const GitCommand& git, const std::string& path) {
  return just(git.on_path(EffectKind::deletes, path)).add(Change{Change::Kind::removed, path});
}

// The one that `git stash apply` or `drop` is given, by its number.
std::string stash_named(const GitCommand& git) {
  const std::string name = base::first_or(git.call.operands, "0");
  if (name == "stash") {
    return "0";
  }
  return std::string(base::without_suffix(base::without_prefix(name, "stash@{"), "}"));
}

// What `git stash apply` has just put back is in the working tree again, so a drop loses nothing.
bool has_just_applied_stash(const GitCommand& git) {
  const Change* last = git.place.last_change([](const Change& change) {
    return change.kind == Change::Kind::stashed || change.kind == Change::Kind::popped_stash ||
           change.kind == Change::Kind::applied_stash;
  });
  return last != nullptr && last->kind == Change::Kind::applied_stash &&
         last->text == stash_named(git);
}

Findings make_stash(const GitCommand& git, Strings paths) {
  Findings found{.status = shell::Status::succeeded};
  found.add(git.for_each(std::move(paths), [](const GitCommand& now, const std::string& path) {
    return just(Change{Change::Kind::stashed, path, "", now.call.has("untracked")});
  }));
  found.add(git.change(Change::Kind::made_ref, "refs/stash"));
  return found;
}

}  // namespace

Findings trace_git_checkout(const GitCommand& git) {
  const auto& call = git.call;
  const Strings before = call.operands_at(Position::before_dashes);
  const bool starts_with_revision =
      !before.empty() && (call.dashes || !names_a_path(git, before[0]));
  const Strings pathspecs =
      call.operands_at(starts_with_revision ? Position::all_but_first : Position::all);
  if (call.has("create") || call.has("recreate") ||
      (pathspecs.empty() && !call.has("pathspec_file"))) {
    return change_branch(git, before);
  }
  if (call.has("side")) {
    return discard(git, paths_to_restore(git, pathspecs), RestoreFrom::one_side);
  }
  return discard(git, paths_to_restore(git, pathspecs),
                 starts_with_revision ? RestoreFrom::commit : RestoreFrom::index);
}

Findings trace_git_switch(const GitCommand& git) { return change_branch(git, git.call.operands); }

Findings trace_git_restore(const GitCommand& git) {
  const auto& call = git.call;
  if (!call.has("worktree") && call.has("staged")) {
    return {};
  }
  // `--source=REBASE_HEAD` names one side of a conflict too, but `--staged` then resets the index.
  const bool names_side = call.last_value("source").value_or("").ends_with("_HEAD");
  if (call.has("side") || (names_side && !call.has("staged"))) {
    return discard(git, paths_to_restore(git, call.operands), RestoreFrom::one_side);
  }
  return discard(git, paths_to_restore(git, call.operands),
                 call.has("staged") ? RestoreFrom::commit : RestoreFrom::index);
}

Findings trace_git_reset(const GitCommand& git) {
  if (!git.call.has("hard")) {
    return {};
  }
  return discard(git, {git.checkout.root}, RestoreFrom::commit);
}

Findings trace_git_clean(const GitCommand& git) {
  const Strings wanted = git.paths(git.call.operands.empty() ? Strings{"."} : git.call.operands);
  Strings taken;
  std::ranges::copy_if(wanted, std::back_inserter(taken), std::not_fn(shell::is_known));
  for (const auto& entry : git.state().status()) {
    if (!clean_takes(git, entry)) {
      continue;
    }
    for (const auto& path : wanted) {
      if (base::is_within(entry.path, path) || base::is_within(path, entry.path)) {
        taken.push_back(std::max(path, entry.path));  // the inner of the two
      }
    }
  }
  return just(git.for_each(std::move(taken), clean_path));
}

// It takes only tracked files, and without --force none that has changes.
Findings trace_git_rm(const GitCommand& git) {
  if (git.call.has("cached") || git.checkout.is_new) {
    return {};
  }
  const Pathspecs specs(git, git.call.operands);
  Strings taken = git.checkout.repository->tracked_files().value_or({});
  std::erase_if(taken, [&](const std::string& path) { return !specs.matches(path); });
  if (!git.call.has("force")) {
    for (const auto& entry : git.state().status()) {
      if ((entry.staged || entry.unstaged) && !entry.deleted) {
        std::erase(taken, entry.path);
      }
    }
  }
  return just(git.for_each(std::move(taken), remove_tracked_file));
}

Findings trace_git_stash(const GitCommand& git) {
  const auto& call = git.call;
  const std::string verb = base::last_or(call.subcommands);
  if (verb == "pop" || verb == "apply") {
    const auto kind = verb == "pop" ? Change::Kind::popped_stash : Change::Kind::applied_stash;
    Findings found = just(git.change(kind, stash_named(git)));
    found.is_all_or_nothing = true;
    return found;
  }
  if (verb == "clear" || (verb == "drop" && !has_just_applied_stash(git))) {
    return just(git.drop_stash());
  }
  if (verb == "drop") {  // its number now names another one
    return just(git.change(Change::Kind::applied_stash));
  }
  if (call.has("partial")) {
    return {};
  }
  // The operands of `save` are a message.
  if (verb == "save" || call.operands.empty()) {
    return make_stash(git, {git.checkout.root});
  }
  return make_stash(git, git.paths(call.operands));
}

}  // namespace harness::effects
