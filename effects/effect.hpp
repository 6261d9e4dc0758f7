#pragma once

#include <functional>
#include <memory>

#include "effects/checkout.hpp"
#include "effects/programs/patch.hpp"
#include "effects/scripts/script.hpp"
#include "policy/invocation.hpp"
#include "shell/origin.hpp"
#include "shell/world.hpp"

namespace harness::effects {

using policy::EffectKind;
using policy::Fact;

// Which files below a folder a recursive effect really touches.
struct Scope {
  Strings include;  // globs; with none, every file
  Strings exclude;
  bool skips_hidden = false;   // unless `include` names them
  bool skips_ignored = false;  // likewise
  // A search shows a file only if this regex matches one of its lines (or, inverted, fails on one).
  std::optional<std::string> pattern = {};
  bool inverted = false;
  Strings kept = {};  // in spite of `exclude`
};

// One step that a file's lines go through on their way to the screen.
struct LineFilter {
  enum class Kind : std::uint8_t {
    keep,
    drop,
    substitute,
    keep_substituted,  // `sed -n 's/a/b/p'`
  };

  Kind kind = Kind::keep;
  std::string regex;
  std::string replacement = {};
  bool everywhere = false;
};
using LineFilters = std::vector<LineFilter>;

// What a command is given that its words do not spell out.
struct CommandInput {
  struct File {
    std::string path;
    shell::History history;
    std::shared_ptr<const LineFilters> filters;
  };

  std::string text;         // on its standard input; may have holes
  std::vector<File> files;  // whose text is there, or in an argument: `"$(cat body.md)"`
};

// What a git command adds to an effect. Facts that take git to find out are not here: they wait
// until a rule asks, and programs/git/facts.hpp then finds them from this.
struct GitDetails {
  Checkout checkout;
  bool spares_staged = false;     // a discard that restores from the index
  bool spares_conflicts = false;  // a discard with `--ours` or `--theirs`, which resolves those
  bool is_stash = false;          // a drop of the stash, and not of a branch
  bool commits_index = false;     // a commit of what is staged, and not a merge
  std::optional<std::string> title = {};
  std::optional<std::string> message = {};
};

// A command that runs another, such as `uv run` or `bash -c`.
struct Wrapper {
  std::shared_ptr<const policy::Invocation> command;
  std::shared_ptr<const Wrapper> outer;
};

// One thing that a call would do. A shell line, a Read and an Edit all come down to these. It is a
// plain value, and can be kept and asked about for as long as its `CallContext` lives.
struct Effect {
  EffectKind kind = EffectKind::tool;
  // A path with its links followed, a branch, a variable, a statement or a tool. May have holes.
  std::string subject = {};
  std::string spelled = {};         // the path before links were followed
  std::string to = {};              // where a copy or a move goes
  policy::FactSet facts = {};       // those that are known without a look at the disk
  std::optional<Error> doubt = {};  // why `subject` could not be found out

  std::shared_ptr<const policy::Invocation> command = {};  // none for a redirect or a file tool
  shell::World world = {};                                 // as it is just before the effect
  shell::Origin origin = {};

  std::shared_ptr<const Scope> scope = {};
  std::shared_ptr<const LineFilters> filters = {};  // of a read with the fact `filtered`
  std::optional<std::string> content = {};  // what a command or a patch writes; may have holes
  std::shared_ptr<const std::vector<FilePatch>> patch = {};  // that a write is part of
  std::shared_ptr<const GitDetails> git = {};
  std::shared_ptr<const Script> script = {};           // with the fact `in-script`
  std::shared_ptr<const policy::Invocation> via = {};  // with the fact `remote`: `ssh web`
  std::shared_ptr<const Wrapper> wrapper = {};
  std::shared_ptr<const CommandInput> input = {};  // of a run, if there is any

  [[nodiscard]] bool is_on_local_path() const {
    return policy::is_on_path(kind) && !facts.has(Fact::remote);
  }
};

using EffectSink = std::function<void(const Effect&)>;

}  // namespace harness::effects
