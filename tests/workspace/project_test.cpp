#include "workspace/project.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"
#include "workspace/disk_facts.hpp"

namespace harness::workspace {
namespace {

using testing::Scratch;

constexpr std::string_view layout = R"(
  policy() { mkdir -p "$1/.claude"; echo 'version: 1' > "$1/.claude/harness.yaml"; }
  git init -q shop; git -C shop commit -q --allow-empty -m start
  git -C shop worktree add -q ../before-policy
  policy shop; git -C shop add -A; git -C shop commit -qm policy
  git -C shop worktree add -q ../beside
  git -C shop worktree add -q .claude/worktrees/inside
  git init -q shop/vendor/clone; mkdir -p shop/src/deep; ln -s shop/src link
  git init -q plain; git -C plain commit -q --allow-empty -m start; mkdir plain/src
  git -C plain worktree add -q ../plain-tree
  policy no-git; mkdir no-git/src loose
)";

Project locate(const Scratch& scratch, std::string_view folder) {
  DiskFacts facts;
  return locate_project(scratch.path(folder), facts);
}

}  // namespace

TEST_CASE("a project is found from wherever the call is made", "[workspace][project]") {
  struct Place {
    std::string cwd;
    std::string root;
    std::string policy_in;
    std::string state_in;
  };
  const std::string inside = "shop/.claude/worktrees/inside";
  const std::vector<Place> places = {
      {"shop", "shop", "shop", "shop"},
      {"shop/src/deep", "shop", "shop", "shop"},
      {"shop/src/removed", "shop", "shop", "shop"},
      {"link/deep", "shop", "shop", "shop"},
      {"shop/vendor/clone", "shop", "shop", "shop"},
      {"beside", "beside", "beside", "shop"},
      {inside, inside, inside, "shop"},
      {"before-policy", "before-policy", "shop", "shop"},
      {"no-git/src", "no-git", "no-git", "no-git"},
  };
  const Scratch scratch;
  scratch.sh(layout);
  for (const Place& place : places) {
    INFO(place.cwd);
    const Project project = locate(scratch, place.cwd);
    CHECK(project.root == scratch.path(place.root));
    CHECK(project.policy_root == scratch.path(place.root));
    CHECK(project.policy_file == scratch.path(place.policy_in + "/.claude/harness.yaml"));
    CHECK(project.state_folder == scratch.path(place.state_in + "/.claude/state"));
  }
}

TEST_CASE("a project with no policy keeps its state with the user", "[workspace][project]") {
  const Scratch scratch;
  scratch.sh(layout);
  const Project project = locate(scratch, "plain/src");
  CHECK(project.root == scratch.path("plain"));
  CHECK(project.policy_file.empty());
  CHECK(project.state_folder.starts_with(scratch.path("home/.local/state/harness/plain-")));
  CHECK(locate(scratch, "plain-tree").state_folder == project.state_folder);

  Scratch::set_variable("XDG_STATE_HOME", scratch.path("state"));
  Scratch::set_variable("XDG_CONFIG_HOME", "relative/so/ignored");
  const Project moved = locate(scratch, "plain");
  CHECK(moved.state_folder.starts_with(scratch.path("state/harness/plain-")));
  CHECK(moved.user_policy_files.back() == scratch.path("home/.config/harness/harness.yaml"));
}

TEST_CASE("an agent that has left its project is held to its policy", "[workspace][project]") {
  const Scratch scratch;
  scratch.sh(layout);
  Scratch::set_variable("CLAUDE_PROJECT_DIR", scratch.path("shop"));
  for (const char* folder : {"loose", "plain", "home"}) {
    CHECK(locate(scratch, folder).policy_file == scratch.path("shop/.claude/harness.yaml"));
  }
}

TEST_CASE("the home folder is never a project, even under git", "[workspace][project]") {
  const Scratch scratch;
  scratch.sh("git init -q home; mkdir home/notes");
  CHECK(locate(scratch, "home").root.empty());
  CHECK(locate(scratch, "").root.empty());
  CHECK(locate(scratch, "home/notes").root == scratch.path("home/notes"));
}

TEST_CASE("state ignores itself in git", "[workspace][project]") {
  const Scratch scratch;
  scratch.sh("git init -q shop");
  testing::must(prepare_state_folder(scratch.path("shop/.claude/state")));
  scratch.sh("touch shop/.claude/state/log; git -C shop status --porcelain > status");
  CHECK(scratch.read("status").empty());
  CHECK_FALSE(prepare_state_folder(""));
}

TEST_CASE("links are followed as far as the path exists", "[workspace][facts]") {
  const Scratch scratch;
  scratch.sh("mkdir -p a/b; ln -s a/b down; ln -s ../c a/b/up; ln -s loop loop");
  DiskFacts facts;
  CHECK(follow_links(scratch.path("down/up/new"), facts) == scratch.path("a/c/new"));
  CHECK(follow_links(scratch.path("loop"), facts) == scratch.path("loop"));
}

}  // namespace harness::workspace
