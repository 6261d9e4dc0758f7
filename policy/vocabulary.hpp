#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/text.hpp"

// The fixed words of the policy language. Each has one row in vocabulary.cpp, from which the
// loader, its suggestions and the JSON Schema all work.
namespace harness::policy {

enum class Verdict : std::uint8_t { approve, allow, advise, ask, deny };  // by strictness

// Whether the call does not run, or not without a person's approval.
constexpr bool stops(Verdict verdict) {
  return verdict == Verdict::ask || verdict == Verdict::deny;
}

// When a rule is tried. Only before a call can it ask.
enum class Trigger : std::uint8_t {
  before_call,
  after_call,
  failure,
  prompt,
  session_start,
  secret_output,
  stop,
};

// Whose file a layer of policy is, by rank.
enum class Owner : std::uint8_t { builtin, organisation, user, project };

enum class EffectKind : std::uint8_t {
  tool,
  run,
  reads,
  writes,
  deletes,
  discards,
  stages,
  commits,
  pushes,
  drops,
  prints,
  queries,
  chmods,
  dispatches,
  contacts,
};

// What a condition can look at. The first ones are the effects, and match an effect's own subject.
enum class Field : std::uint8_t {
  tool,
  run,
  reads,
  writes,
  deletes,
  discards,
  stages,
  commits,
  pushes,
  drops,
  prints,
  queries,
  chmods,
  dispatches,
  contacts,
  path,
  to,
  args,
  flags,
  options,
  variables,
  gates,
  input,
  content,
  file_content,
  subject,
  message,
  branch,
  output,
  prompt,
  source,
  script,
  via,
  database,
  seat,
  host,
  permission_mode,
  wrapper,
  added,
};

enum class Fact : std::uint8_t {
  // How the effect comes about
  recursive,
  contained,
  swept,
  presumed,
  unknown,
  remote,
  truncates,
  appends,
  file_tool,
  moved,
  names_only,
  filtered,
  forced,
  leased,
  removes_ref,
  downloaded,
  in_script,
  // What the disk and git say
  exists,
  folder,
  created,
  ignored,
  uncommitted,
  in_project,
  in_temp,
  in_git,
  in_state,
  own_file,
  holds_project,
  holds_home,
  to_project,
  to_temp,
  stale_fetch,
  failed_twice,
  failed_thrice,
  changed,
  unmerged,
  new_branch,
  too_large_to_save,
  holds_history,
  // What the secrets guard says
  shows_secret,
  carries_secret,
  replaces_secret,
  // What the board says
  changes_rows,
  changes_status,
  // What the roster and the verification ledger say
  off_roster,
  other_model,
  write_capable,
  has_task,
  passed,
  unanswered,
  third_round,
  repeated,
  over_budget,
};

// Who knows whether a fact holds.
enum class FactSource : std::uint8_t { effect, workspace, checkpoints, secrets, board, gate };

FactSource source_of(Fact fact);

class FactSet {
 public:
  FactSet() = default;
  FactSet(std::initializer_list<Fact> facts) {
    for (const Fact fact : facts) {
      set(fact);
    }
  }
  [[nodiscard]] bool has(Fact fact) const { return (bits_ & bit(fact)) != 0; }
  void set(Fact fact, bool holds = true) { bits_ = holds ? bits_ | bit(fact) : bits_ & ~bit(fact); }

 private:
  static std::uint64_t bit(Fact fact) { return std::uint64_t{1} << static_cast<unsigned>(fact); }
  std::uint64_t bits_ = 0;
};

// Ordered so that `and` is the minimum and `or` the maximum.
enum class Truth : std::uint8_t { no, unknown, yes };
constexpr Truth truth(bool holds) { return holds ? Truth::yes : Truth::no; }
constexpr Truth negate(Truth value) {
  return value == Truth::unknown ? value : truth(value == Truth::no);
}

// What a program does with some of its arguments.
enum class Verb : std::uint8_t {
  reads,
  loads,
  writes,
  appends,
  edits,
  deletes,
  discards,
  chmods,
  creates,
  copies,
  moves,
  links,
  runs,
  interprets,
  sources,
  follows,
  contacts,
  reaches,
  outputs,
};

// Which of a command's words a verb applies to.
enum class Position : std::uint8_t {
  all,
  first,
  second,
  last,
  all_but_first,
  all_but_last,
  after_dashes,
  before_dashes,
  input,
  here,
  args,
};

// What a program prints.
enum class Output : std::uint8_t {
  unknown,
  content,
  derived,
  names,
  summary,
  arguments,
  formatted,
  environment,
  variables,
  secret,
  download,
  temp_path,
  unique_name,
  cwd,
  full_path,
  folder_name,
  file_name,
  joined_path,
  values,
  items,
  listing,
};

enum class Language : std::uint8_t {
  bash,
  powershell,
  powershell_base64,
  cmd,
  python,
  javascript,
  perl,
  ruby,
  sql,
  query,
  // Those of task runners, whose code is found by a task's name.
  package_script,
  composer_script,
  make,
  just,
  gate,
};

constexpr bool is_task_runner(Language language) {
  using enum Language;
  return language == package_script || language == composer_script || language == make ||
         language == just || language == gate;
}

// How a program's options are spelled.
enum class Style : std::uint8_t { gnu, bundled, single_dash, key_value, powershell, slash };

// Behaviour that takes more than a grammar to state. Each reads options by their names.
enum class Model : std::uint8_t {
  none,
  find,
  xargs,
  search,
  sed,
  patch,
  git,
  git_add,
  git_branch,
  git_checkout,
  git_clean,
  git_commit,
  git_init,
  git_ls_files,
  git_merge,
  git_push,
  git_remote,
  git_reset,
  git_restore,
  git_rev_parse,
  git_rm,
  git_stash,
  git_switch,
  git_update_ref,
  git_worktree,
};

// Behaviour that is written in C++ and comes with a built-in pack, which names it in `features:`.
enum class Feature : std::uint8_t {
  approval_limits,
  checkpoints,
  secret_files,
  commit_style,
  failure_counts,
  gate,
  graph,
  protected_branches,
  repair,
  strict,
};

struct Term {
  std::string_view name;
  std::string_view meaning;
};

// In the order of the enumeration.
template <typename Enum>
std::span<const Term> terms();

template <typename Enum>
std::string_view name_of(Enum value) {
  return terms<Enum>()[static_cast<std::size_t>(value)].name;
}

template <typename Enum>
std::optional<Enum> from_name(std::string_view name) {
  const auto all = terms<Enum>();
  const auto found = std::ranges::find(all, name, &Term::name);
  if (found == all.end()) {
    return std::nullopt;
  }
  return static_cast<Enum>(found - all.begin());
}

template <typename Enum>
Strings names_of() {
  Strings names;
  for (const Term& term : terms<Enum>()) {
    names.emplace_back(term.name);
  }
  return names;
}

// The effect whose subject a field matches, as `reads:` does; and that field.
std::optional<EffectKind> effect_of(Field field);
Field field_of(EffectKind kind);

constexpr bool changes_files(EffectKind kind) {
  return kind == EffectKind::writes || kind == EffectKind::deletes || kind == EffectKind::discards;
}

constexpr bool is_on_path(EffectKind kind) {
  return kind == EffectKind::reads || kind == EffectKind::stages || kind == EffectKind::chmods ||
         changes_files(kind);
}

bool holds_paths(Field field);

// `input: {sql: ...}`
constexpr bool is_keyed(Field field) {
  return field == Field::options || field == Field::variables || field == Field::gates ||
         field == Field::input || field == Field::database;
}

}  // namespace harness::policy
