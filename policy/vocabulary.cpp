#include "policy/vocabulary.hpp"

#include <array>

namespace harness::policy {
namespace {

constexpr auto verdicts = std::to_array<Term>({
    {"approve", "Answer the host's own prompt, for a call that only reads inside the project."},
    {"allow", "Say nothing."},
    {"advise", "Let the call run, and tell the agent the reason."},
    {"ask", "Let a person decide."},
    {"deny", "Stop the call."},
});

constexpr auto triggers = std::to_array<Term>({
    {"before-call", "Before a tool call runs."},
    {"after-call", "After a tool call has succeeded."},
    {"failure", "After a tool call has failed."},
    {"prompt", "When a prompt is submitted."},
    {"session-start", "When a session starts, is resumed or forked, or has been compacted."},
    {"secret-output",
     "After a tool call whose output holds a secret. If a rule applies, that is redacted."},
    {"stop", "When the agent would end its turn. If a rule applies, it is sent back."},
});

constexpr auto owners = std::to_array<Term>({
    {"built-in", "It comes with harness."},
    {"organisation",
     "It is the organisation's policy, so whoever manages this machine can mend it."},
    {"user", "It is your own policy, so you can mend it."},
    {"project", "It is the project's policy, so anyone who works on the project can mend it."},
});

constexpr auto fields = std::to_array<Term>({
    {"tool", "The tool's name, such as `Write` or `mcp__db__*`."},
    {"run", "A program and its first words, such as `fly deploy`."},
    {"reads", "A file that is shown or copied out."},
    {"writes", "A file that is created or changed."},
    {"deletes", "A file or folder that is deleted or moved away."},
    {"discards", "A path whose changes git throws away."},
    {"stages", "A path that is added to git's index."},
    {"commits", "The branch that a commit lands on."},
    {"pushes", "The remote branch that a push lands on."},
    {"drops", "A local branch that is deleted or reset, or `stash`."},
    {"prints", "A variable whose value reaches the screen."},
    {"queries", "A statement sent to a database, with its strings emptied."},
    {"chmods", "A path whose owner or permissions are changed."},
    {"dispatches", "The seat, or other kind of subagent, that is started."},
    {"contacts", "The name of a machine that is reached over the network, in lower case."},
    {"path", "The path of any effect on a file."},
    {"to", "Where a copy or a move goes."},
    {"args", "Any argument of the command; a regex is also tried on all of them, joined."},
    {"flags", "An option of the command, by its name or any spelling."},
    {"options", "The value of an option, by the option's name."},
    {"variables", "The value that the line gave a variable."},
    {"gates", "A gate's result for the present content: `pass`, `fail`, `stale` or `none`."},
    {"input", "A field of the tool's input; `a.b` for a nested one."},
    {"content", "The command's text, or what is being written or committed."},
    {"file_content", "What the file holds now."},
    {"subject", "The first line of a commit's message."},
    {"message", "A commit's whole message, with its trailers."},
    {"branch", "The branch that is checked out when the effect happens."},
    {"output", "What the call printed, or its error. With `on: after-call` or `on: failure`."},
    {"prompt", "The prompt's text. With `on: prompt`."},
    {"source", "`startup`, `resume`, `fork`, `compact` or `clear`. With `on: session-start`."},
    {"script", "The path of the script on the disk that the effect comes from."},
    {"via", "The command that reaches another machine or a container, such as `ssh web`."},
    {"database", "The `host`, `name` and env `file` of the database that programs would use."},
    {"seat", "The kind of agent that makes the call; `main` for the main conversation."},
    {"host", "The agent's program, as `harness hook --host` names it: `claude`, `codex`..."},
    {"permission_mode", "The host's mode, in its own words: `plan`, `bypassPermissions`..."},
    {"wrapper", "A command that this one runs under, with its first words, such as `uv run`."},
    {"added", "Each line that a write or a commit adds."},
});

constexpr auto facts = std::to_array<Term>({
    {"recursive", "The effect takes in all that is below the path."},
    {"contained", "The file is reached through a folder that a recursive effect takes in."},
    {"swept", "A glob or a search found the path; the call does not name it."},
    {"presumed", "A program that has no grammar was given the path."},
    {"unknown",
     "A word or the path cannot be known, or the program is a script that we cannot see."},
    {"remote", "It happens on another machine or in a container."},
    {"truncates", "The write replaces what the file held."},
    {"appends", "The write only adds to the file."},
    {"file-tool", "One of the host's own file tools does it, and no shell."},
    {"moved", "The path is moved, not destroyed."},
    {"names-only", "Only the names of `NAME=value` lines are shown."},
    {"filtered", "Only what a search or a `sed` leaves of the file is shown."},
    {"forced", "The push overwrites whatever the remote has."},
    {"leased", "The push overwrites only what was last fetched."},
    {"removes-ref", "The push deletes the remote branch."},
    {"downloaded", "The code that runs was downloaded in the same call."},
    {"in-script", "It comes from a script, a package script or a recipe on the disk."},
    {"exists", "The path exists."},
    {"folder", "The path is a folder."},
    {"created", "The same call created the path."},
    {"ignored", "git ignores the path."},
    {"uncommitted", "Work that is in no commit would be lost."},
    {"in-project", "The path is in the project or one of its worktrees."},
    {"in-temp",
     "The path, or a command's folder, is below a temporary one, and not in the project or at "
     "home."},
    {"in-git", "The path is in the project's git folder, or holds it."},
    {"in-state",
     "The path is in a folder where harness keeps its ledgers or its cache, or is one."},
    {"own-file", "The path is the harness binary that is running, or a policy file in force."},
    {"holds-project", "The path is the project's root or a folder above it."},
    {"holds-home", "The path is the home folder or a folder above it."},
    {"to-project", "The copy or move goes into the project."},
    {"to-temp", "The copy or move goes into a temporary folder."},
    {"stale-fetch", "The repository has not fetched in the last 15 minutes, nor in this call."},
    {"failed-twice", "This call has failed at least twice in a row, with no change between."},
    {"failed-thrice", "The same, at least three times."},
    {"changed", "The project's content has changed since the last prompt. With `on: stop`."},
    {"unmerged", "The branch or stash holds commits that nothing else does."},
    {"new-branch", "The commit is a repository's first, or the push creates the remote branch."},
    {"too-large-to-save", "What would be lost is more than `harness undo` keeps."},
    {"holds-history", "The path holds an inner repository with commits that no remote has."},
    {"shows-secret", "What is shown of the file holds a secret value, or may."},
    {"carries-secret", "The command, or what is written or committed, holds a known secret value."},
    {"replaces-secret",
     "The write puts a `[redacted:NAME]` where its value was, or in a copy of that file."},
    {"changes-rows", "A task row of the board is added, removed or changed, or may be."},
    {"changes-status", "A task file's status or folder is changed, or may be."},
    {"off-roster", "The project has seats, and this is neither one of them nor allowlisted."},
    {"other-model", "The dispatch asks for another model than the seat's."},
    {"write-capable", "The seat can edit files."},
    {"has-task", "The brief names a task that has a file."},
    {"passed", "The seat's gates, or the gate tied to this command, passed on this content."},
    {"unanswered", "The seat has been dispatched twice on this content with no result."},
    {"third-round", "Two other content ids have been reviewed since the last pass."},
    {"repeated", "The seat has had this brief on this content."},
    {"over-budget", "The task has used its budget of dispatches."},
});

constexpr auto verbs = std::to_array<Term>({
    {"reads", "Shows these files, or copies them out."},
    {"loads", "Uses these files without showing them."},
    {"writes", "Replaces these files."},
    {"appends", "Adds to these files, or creates them."},
    {"edits", "Changes these files in place."},
    {"deletes", "Deletes these paths."},
    {"discards", "Throws away uncommitted changes in these paths."},
    {"chmods", "Changes the owner or the permissions of these paths."},
    {"creates", "Makes these folders."},
    {"copies", "Copies these paths to the `target` option or the last operand."},
    {"moves", "Moves these paths to the `target` option or the last operand."},
    {"links", "Links to these paths from the `target` option or the last operand."},
    {"runs", "Runs these words as a command."},
    {"interprets", "Runs this text as code in `language`."},
    {"sources", "Runs this file as code in `language`."},
    {"follows", "Runs this file or task of the project in `language`, if there is one."},
    {"contacts", "Reaches these URLs or machines over the network."},
    {"reaches", "Reaches the machines of those paths that name one, or of git's remotes."},
    {"outputs", "What the program prints."},
});

constexpr auto positions = std::to_array<Term>({
    {"all", "Every operand."},
    {"first", "The first operand."},
    {"second", "The second operand."},
    {"last", "The last operand."},
    {"all-but-first", "The operands after the first."},
    {"all-but-last", "The operands before the last."},
    {"after-dashes", "The operands after `--`."},
    {"before-dashes", "The operands before `--`, or all of them."},
    {"input", "What is piped or redirected to it."},
    {"here", "The current folder."},
    {"args", "Every word after the subcommand, options too."},
});

constexpr auto outputs = std::to_array<Term>({
    {"unknown", "Something that cannot be known."},
    {"content", "Its input and the files that it reads, whole or some lines of them."},
    {"derived", "A changed form of those, which still gives them away."},
    {"names", "Only the names of their `NAME=value` lines."},
    {"summary", "Nothing that gives them away: a count, a checksum, or nothing."},
    {"arguments", "Its arguments, as `echo` does."},
    {"formatted", "Its arguments, as `printf` does."},
    {"environment", "Every variable and its value."},
    {"variables", "The variables that its operands name."},
    {"secret", "A credential."},
    {"download", "What it fetched from the network."},
    {"temp-path", "A new temporary path, as `mktemp` does."},
    {"unique-name", "A name that nothing has yet, as `uuidgen` does."},
    {"cwd", "The current folder."},
    {"full-path", "Its operand as an absolute path."},
    {"folder-name", "Its operand without the last component."},
    {"file-name", "The last component of its operand."},
    {"joined-path", "Its `parent` and `content` values, joined into one path."},
    {"values", "Its `content` values, one a line, or else its input."},
    {"items", "The full paths of what it finds, as `Get-ChildItem` does."},
    {"listing", "The entries of the folders that it is given."},
});

constexpr auto languages = std::to_array<Term>({
    {"bash", "bash, and shells like it."},
    {"powershell", "PowerShell."},
    {"powershell-base64", "PowerShell as `-EncodedCommand` takes it."},
    {"cmd", "The Windows command prompt."},
    {"python", "Python."},
    {"javascript", "JavaScript and TypeScript."},
    {"perl", "Perl."},
    {"ruby", "Ruby."},
    {"sql", "SQL."},
    {"query", "Another database's commands, such as those of Redis or MongoDB."},
    {"package-script", "A script of `package.json`, with its pre and post scripts."},
    {"composer-script", "A script of `composer.json`."},
    {"make", "The targets of a makefile."},
    {"just", "The recipes of a justfile."},
    {"gate", "The command of one of the policy's gates."},
});

constexpr auto styles = std::to_array<Term>({
    {"gnu", "`-rf`, `--long`, `--long=value`, and abbreviations of long options."},
    {"bundled", "The same, and a first word of letters with no dash, as in `tar czf`."},
    {"single-dash", "`-long` and `-long=value`, with no clusters or abbreviations."},
    {"key-value", "`name=value`, as `dd` has."},
    {"powershell", "`-Name` and `-Name:value`, in any letter case, and abbreviated."},
    {"slash", "`/s`, in any letter case."},
});

constexpr auto models = std::to_array<Term>({
    {"none", ""},         {"find", ""},         {"xargs", ""},       {"search", ""},
    {"sed", ""},          {"patch", ""},        {"git", ""},         {"git-add", ""},
    {"git-branch", ""},   {"git-checkout", ""}, {"git-clean", ""},   {"git-commit", ""},
    {"git-init", ""},     {"git-ls-files", ""}, {"git-merge", ""},   {"git-push", ""},
    {"git-remote", ""},   {"git-reset", ""},    {"git-restore", ""}, {"git-rev-parse", ""},
    {"git-rm", ""},       {"git-stash", ""},    {"git-switch", ""},  {"git-update-ref", ""},
    {"git-worktree", ""},
});

constexpr auto features = std::to_array<Term>({
    {"approval-limits", "The pack's rules say what is never approved."},
    {"checkpoints", "Uncommitted files are saved before a call destroys them."},
    {"secret-files", "Its rules stop a call that would destroy a secret file."},
    {"commit-style", "`harness install` fits the pack's rules to the repository's history."},
    {"failure-counts", "A call's failures in a row are counted, for `failed-twice`."},
    {"gate", "Dispatches and their results go into the verification ledger."},
    {"graph", "The graph of the set-up is refreshed after an edit."},
    {"protected-branches", "`harness install` shows which branches are protected."},
    {"repair", "The pack's rules say what may not run while a policy does not load."},
    {"strict", "A policy's `strict:` turns the pack on or off."},
});

template <typename Enum>
constexpr std::size_t count_through(Enum last) {
  return static_cast<std::size_t>(last) + 1;
}

static_assert(triggers.size() == count_through(Trigger::stop));
static_assert(fields.size() == count_through(Field::added));
static_assert(facts.size() == count_through(Fact::over_budget));
static_assert(verbs.size() == count_through(Verb::outputs));
static_assert(positions.size() == count_through(Position::args));
static_assert(outputs.size() == count_through(Output::listing));
static_assert(languages.size() == count_through(Language::gate));
static_assert(styles.size() == count_through(Style::slash));
static_assert(models.size() == count_through(Model::git_worktree));
static_assert(features.size() == count_through(Feature::strict));
static_assert(count_through(Field::contacts) == count_through(EffectKind::contacts));

}  // namespace

// clang-format off
template <> std::span<const Term> terms<Verdict>() { return verdicts; }
template <> std::span<const Term> terms<Trigger>() { return triggers; }
template <> std::span<const Term> terms<Owner>() { return owners; }
template <> std::span<const Term> terms<Field>() { return fields; }
template <> std::span<const Term> terms<Fact>() { return facts; }
template <> std::span<const Term> terms<Verb>() { return verbs; }
template <> std::span<const Term> terms<Position>() { return positions; }
template <> std::span<const Term> terms<Output>() { return outputs; }
template <> std::span<const Term> terms<Language>() { return languages; }
template <> std::span<const Term> terms<Style>() { return styles; }
template <> std::span<const Term> terms<Model>() { return models; }
template <> std::span<const Term> terms<Feature>() { return features; }
// clang-format on

template <>
std::span<const Term> terms<EffectKind>() {
  return std::span(fields).first(count_through(EffectKind::contacts));
}

// Each effect has the field of its own name, in the same row of `fields`.
Field field_of(EffectKind kind) { return static_cast<Field>(kind); }

std::optional<EffectKind> effect_of(Field field) {
  if (static_cast<std::size_t>(field) >= terms<EffectKind>().size()) {
    return std::nullopt;
  }
  return static_cast<EffectKind>(field);
}

bool holds_paths(Field field) {
  const auto effect = effect_of(field);
  return field == Field::path || field == Field::to || (effect && is_on_path(*effect));
}

FactSource source_of(Fact fact) {
  using enum Fact;
  switch (fact) {
    case recursive:
    case contained:
    case swept:
    case presumed:
    case unknown:
    case remote:
    case truncates:
    case appends:
    case file_tool:
    case moved:
    case names_only:
    case filtered:
    case forced:
    case leased:
    case removes_ref:
    case downloaded:
    case in_script:
      return FactSource::effect;
    case too_large_to_save:
    case holds_history:
      return FactSource::checkpoints;
    case shows_secret:
    case carries_secret:
    case replaces_secret:
      return FactSource::secrets;
    case changes_rows:
    case changes_status:
      return FactSource::board;
    case off_roster:
    case other_model:
    case write_capable:
    case has_task:
    case passed:
    case unanswered:
    case third_round:
    case repeated:
    case over_budget:
      return FactSource::gate;
    default:
      return FactSource::workspace;
  }
}

}  // namespace harness::policy
