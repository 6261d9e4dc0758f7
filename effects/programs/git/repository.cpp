// The git commands that change refs, remotes and the set of working trees.

#include <fmt/core.h>

#include "base/path.hpp"
#include "effects/programs/git/subcommands.hpp"
#include "effects/verbs/verbs.hpp"
#include "shell/unknown.hpp"

namespace harness::effects {
namespace {

// git branch -m [OLD] NEW
Findings rename_branch(const GitCommand& git, bool is_forced) {
  const Strings& names = git.call.operands;
  const std::string current = git.state().branch().value_or("");
  Findings found;
  if (is_forced && names.back() != current) {
    found.add(git.drop_branch(names.back()));
  }
  found.add(git.change(Change::Kind::made_ref, "refs/heads/" + names.back()));
  if (names.size() == 1 || names[0] == current) {
    found.add(git.change(Change::Kind::switched, names.back()));
  }
  return found;
}

// git branch NAME [START]
Findings create_branch(const GitCommand& git, bool is_forced) {
  const Strings& names = git.call.operands;
  Findings found;
  if (is_forced) {
    found.add(git.drop_branch(names[0]));
  }
  found.add(git.change(Change::Kind::made_ref, "refs/heads/" + names[0]));
  if (names.size() > 1) {
    found.add(git.change(Change::Kind::copied_branch, names[1]));
  }
  return found;
}

// Git takes the last parts of a worktree's path for its name, if only one ends so.
std::string worktree_named(const GitCommand& git, const std::string& word) {
  Strings roots;
  if (git.checkout.repository != nullptr) {
    roots = git.checkout.repository->worktrees();
  }
  std::erase_if(roots, [&](const std::string& root) { return !root.ends_with("/" + word); });
  return roots.size() == 1 ? roots.front() : git.absolute(word);
}

// Without --force, git refuses to remove one that has changes.
Findings remove_worktree(const GitCommand& git, const std::string& root) {
  const auto checkout = checkout_at(root, git.context.timeline, git.place.world.history);
  if (git.call.has("force") && (!shell::is_known(root) || (checkout && checkout->root == root))) {
    return just(use_files(policy::Verb::deletes, true, {root}));
  }
  return {};
}

std::string branch_of_new_worktree(const policy::Invocation& call, const std::string& root) {
  if (const auto created = call.last_value("create")) {
    return *created;
  }
  if (call.has("detach")) {
    return {};
  }
  return base::at_or(call.operands, 1, std::string(base::file_name(root)));
}

Findings add_worktree(const GitCommand& git, const std::string& root) {
  const std::string branch = branch_of_new_worktree(git.call, root);
  const GitState state = git.state();
  const bool is_free =
      git.call.has("create") ? !state.has_branch(branch) : branch != state.branch().value_or("");
  Findings found{.is_all_or_nothing = true};
  if (is_free && !git.place.exists(root)) {
    found.status = shell::Status::succeeded;
  }
  found.add(Change{Change::Kind::made_folder, root});
  found.add(Change{Change::Kind::made_worktree, root, git.checkout.root});
  found.add(Change{Change::Kind::switched, root, branch});
  return found;
}

}  // namespace

Findings trace_git_alias(const GitCommand& git) {
  const Strings& operands = git.call.operands;
  if (operands.empty()) {
    return {};
  }
  auto alias = git.state().config("alias." + operands[0]);
  if (!alias) {
    alias = git.state().config("alias." + operands[0] + ".command");
  }
  if (!alias) {
    return {};
  }
  Strings words;
  std::ranges::transform(git.call.words, std::back_inserter(words), base::shell_quote);
  const auto name = words.end() - std::ssize(operands);
  if (alias->starts_with('!')) {  // a shell line, which is given the arguments
    words.erase(words.begin(), name + 1);
    return trace_code(git, {policy::Language::bash,
                            fmt::format("{} {}", alias->substr(1), base::join(words, " "))});
  }
  *name = *alias;
  words.insert(name, {"-C", base::shell_quote(git.place.world.cwd)});
  return trace_code(git, {policy::Language::bash, base::join(words, " ")});
}

Findings trace_git_branch(const GitCommand& git) {
  const auto& call = git.call;
  const bool is_forced = call.has("force") || call.has("force_delete") || call.has("force_move");
  if (call.has("show_current")) {
    return {.output = Stream(git.state().branch().value_or(shell::hole()) + "\n"),
            .status = shell::Status::succeeded};
  }
  if (call.has("delete") || call.has("force_delete")) {
    // Without --force, git refuses to delete one that is not merged.
    if (!is_forced || call.has("remotes")) {
      return {};
    }
    return just(git.for_each(call.operands, [](const GitCommand& now, const std::string& name) {
      return just(now.drop_branch(name)).add(now.change(Change::Kind::dropped_branch, name));
    }));
  }
  if (call.operands.empty()) {
    return {};
  }
  if (call.has("move") || call.has("force_move")) {
    return rename_branch(git, is_forced);
  }
  // git branch -c [OLD] NEW
  if (call.has("force_copy") || (call.has("copy") && is_forced)) {
    return just(git.drop_branch(call.operands.back()));
  }
  if (call.has("lists") || call.has("upstream") || call.has("copy")) {
    return {};
  }
  return create_branch(git, is_forced);
}

Findings trace_git_update_ref(const GitCommand& git) {
  const std::string ref = base::first_or(git.call.operands);
  if (ref == "refs/stash") {
    return just(git.drop_stash());
  }
  if (ref.starts_with("refs/heads/")) {
    return just(git.drop_branch(std::string(base::without_prefix(ref, "refs/heads/"))));
  }
  return {};
}

Findings trace_git_remote(const GitCommand& git) {
  if (git.call.operands.empty()) {
    return {};
  }
  return just(git.change(Change::Kind::made_remote, git.call.operands[0]));
}

Findings trace_git_init(const GitCommand& git) {
  const std::string root = git.absolute(base::first_or(git.call.operands, "."));
  Findings found{.status = shell::Status::succeeded};
  if (!git.place.exists(root + "/.git")) {
    found.add(Change{Change::Kind::made_folder, root + "/.git"});
    found.add(Change{Change::Kind::made_repository, root});
  }
  return found;
}

Findings trace_git_worktree(const GitCommand& git) {
  if (git.call.operands.empty()) {
    return {};
  }
  if (base::last_or(git.call.subcommands) == "remove") {
    return remove_worktree(git, worktree_named(git, git.call.operands[0]));
  }
  return add_worktree(git, git.absolute(git.call.operands[0]));
}

}  // namespace harness::effects
