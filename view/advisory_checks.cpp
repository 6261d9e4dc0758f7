#include "view/advisory_checks.hpp"

#include "base/path.hpp"
#include "check/known_names.hpp"
#include "check/seat_traits.hpp"
#include "guards/board/board.hpp"
#include "ledger/ledger.hpp"

namespace harness::view {
namespace {

using Kind = check::Document::Kind;

constexpr std::ptrdiff_t max_instruction_lines = 200;
constexpr std::ptrdiff_t max_loaded_rule_lines = 400;

void check_seat_costs(const check::Repository& repository, check::Report& report) {
  const auto seats = repository.all(Kind::seat);
  for (const check::Document* seat : seats) {
    const std::string name = fmt::format("`{}`", seat->name);
    if (seat->matter.list("tools").empty()) {
      report.add("agent-tools", seat->place_of("name"),
                 name + " lists no tools, so it has them all",
                 "add `tools:` with those that it needs");
    }
    if (base::is_one_of(seat->matter.value("model"), {"", "inherit"})) {
      report.add("agent-model", seat->place_of("model"), name + " runs on its caller's model",
                 "add `model:` with the cheapest that does its work");
    }
    if (seat->matter.value("effort").empty()) {
      report.add("agent-effort", seat->place_of("name"), name + " sets no effort", "add `effort:`");
    }
  }
  if (!seats.empty() &&
      !repository.policy.is_in_force(repository.policy.pack_with(policy::Feature::gate))) {
    report.add(
        "no-dispatch-gate", {workspace::policy_file_name},
        "nothing limits how often the subagents are dispatched",
        fmt::format("add {} to `packs`", repository.policy.pack_with(policy::Feature::gate)));
  }
}

// Reports the document at which those that every session loads pass a limit.
void check_length(const check::Repository& repository, Kind kind, std::ptrdiff_t limit,
                  check::Report& report) {
  const bool is_rule = kind == Kind::rule;
  std::ptrdiff_t lines = 0;
  for (const check::Document* document : repository.all(kind)) {
    if (is_rule ? document->matter.list("paths").empty() : !base::contains(document->file, '/')) {
      lines += std::ranges::count(document->text, '\n');
    }
    if (lines > limit) {
      report.add(is_rule ? "rule-scoping" : "instruction-length", {document->file},
                 fmt::format("every session loads over {} lines of {}", limit,
                             is_rule ? "rules" : "instructions"),
                 "move what concerns only some files into rules with `paths:`");
      return;
    }
  }
}

void check_skills_are_used(const check::Repository& repository, check::Report& report) {
  const auto seats = repository.all(Kind::seat);
  check::Names used;
  for (const check::Document* seat : seats) {
    for (const auto& skill : check::skills_of(*seat)) {
      used.insert(skill.first);
    }
  }
  for (const check::Document* skill : repository.all(Kind::skill)) {
    if (!seats.empty() && !used.contains(skill->name)) {
      report.add("skill-not-wired", {skill->file},
                 fmt::format("no subagent lists the skill `{}`", skill->name),
                 "add it to a subagent's `skills:`");
    }
  }
}

void check_tasks(const check::Repository& repository, const std::vector<check::Task>& tasks,
                 check::Report& report) {
  const check::KnownNames external(repository.policy, "external_seats");
  for (const check::Task& task : tasks) {
    const auto state = guards::state_named(task.value("status")).value_or(guards::TaskState());
    for (const auto& owner : state.name == "Done" ? Strings() : task.owners()) {
      if (!repository.seats.contains(owner) && !external.has(owner)) {
        report.add("task-owner-missing", task.place_of("owner"),
                   fmt::format("the owner of {}, `{}`, is no subagent", task.id, owner),
                   fmt::format("run `harness task set {} owner SEAT`", task.id));
      }
    }
    if (state.name == "Blocked" && task.value("human_gate").empty() && task.value("deps").empty()) {
      report.add(
          "blocked-no-unblocker", task.place_of("status"),
          fmt::format("{} is Blocked, and does not say on what", task.id),
          fmt::format("run `harness task set {} human_gate WHAT`, or set its deps", task.id));
    }
  }
}

void check_ledgers(const check::Repository& repository, check::Report& report) {
  for (const char* file : {".claude/state/decisions.jsonl", ".claude/state/verify-ledger.jsonl"}) {
    const auto chain = ledger::check(base::child_path(repository.root, file));
    if (chain && !chain->faults.empty()) {
      report.add("ledger-broken", {file, static_cast<int>(chain->faults[0].line)},
                 chain->faults[0].message, "`harness ledger check` lists each fault");
    }
  }
}

}  // namespace

void run_advisory_checks(const check::Repository& repository, const std::vector<check::Task>& tasks,
                         check::Report& report) {
  check_seat_costs(repository, report);
  check_length(repository, Kind::rule, max_loaded_rule_lines, report);
  check_length(repository, Kind::instruction, max_instruction_lines, report);
  check_skills_are_used(repository, report);
  check_tasks(repository, tasks, report);
  check_ledgers(repository, report);
}

}  // namespace harness::view
