#include "guards/gate/gate_facts.hpp"

#include "base/path.hpp"
#include "shell/bash/bash.hpp"

namespace harness::guards {
namespace {

using policy::Gate;

// The policy's, or else that of the predecessor's `verify-map.json`.
Result<std::size_t> budget_of(const CallContext& context) {
  if (const auto budget = context.policy.dispatch_budget()) {
    return std::size_t{*budget};
  }
  const auto map = base::parse_json(
      context.facts.read(context.project.policy_root + "/.claude/verify-map.json").value_or("{}"));
  if (!map) {
    return Error{".claude/verify-map.json does not parse: " + map.error().message};
  }
  const Json& budget = (*map)["dispatch_budget"];
  if (!budget.is_null() && budget.integer().value_or(-1) < 0) {
    return Error{"`dispatch_budget` in .claude/verify-map.json is not a whole number"};
  }
  return static_cast<std::size_t>(budget.integer().value_or(policy::default_dispatch_budget));
}

bool may_change_files(const Effect& effect, const CallContext& context) {
  if (effect.kind == EffectKind::run) {
    const policy::Program* grammar = effect.command->grammar;
    return grammar == nullptr || !context.matcher.in_list("change_no_files", grammar->name);
  }
  return policy::changes_files(effect.kind) &&
         base::is_within(effect.subject, context.project.root);
}

// Notes the line of the ledger that makes a fact hold.
bool cite(const VerifyLedger::Entry& entry, Details& details) {
  details["line"] = std::to_string(entry.line);
  return true;
}

}  // namespace

bool is_gate_command(const Gate& gate, const Strings& words) {
  if (gate.command.value_or("").empty()) {
    return false;
  }
  if (words.size() == 3 && words[1] == "-c" && words[2] == *gate.command) {
    return true;
  }
  const auto script = shell::parse_bash(*gate.command);
  if (!script || script->size() != 1) {
    return false;
  }
  const auto* simple = std::get_if<shell::Simple>(&script->front().node);
  return simple != nullptr && simple->assignments.empty() &&
         std::ranges::equal(simple->words, words, {}, shell::literal_text);
}

void GateFacts::after_rules(const Effect& effect) {
  has_changed_files_ = has_changed_files_ || may_change_files(effect, context_);
}

Result<bool> GateFacts::holds(Fact fact, const Effect& effect, Details& details) {
  if (effect.kind == EffectKind::dispatches) {
    read_assignment(effect, details);
    return holds_of_dispatch(fact, details);
  }
  if (effect.kind == EffectKind::run && fact == Fact::passed) {
    return repeats_passed_command(effect, details);
  }
  return false;
}

Result<std::string> GateFacts::state_of(const std::string& name, const Effect& effect,
                                        Details& details) {
  read_assignment(effect, details);
  HARNESS_TRY(read_ledger());
  const auto result = ledger_->latest_result(name, content_);
  if (!result || has_changed_files_) {
    return std::string("none");
  }
  return result->fields["result"].text();
}

void GateFacts::read_assignment(const Effect& effect, Details& details) {
  if (effect.kind != EffectKind::dispatches) {
    return;
  }
  if (!assignment_) {
    assignment_.emplace(std::get<effects::Dispatch>(call_.action), context_.policy,
                        context_.project, context_.facts);
  }
  details["task"] = assignment_->task;
  details["model"] = assignment_->seat ? assignment_->seat->model : "";
}

Result<> GateFacts::read_ledger() {
  if (!ledger_) {
    const auto content = content_id(context_.project, context_.facts);
    HARNESS_TRY(content);
    auto ledger = VerifyLedger::read(context_.project, context_.facts);
    HARNESS_TRY(ledger);
    content_ = *content;
    ledger_ = *std::move(ledger);
  }
  return {};
}

Result<bool> GateFacts::holds_of_dispatch(Fact fact, Details& details) {
  if (!assignment_->seat) {
    return fact == Fact::off_roster && is_off_roster();
  }
  const workspace::Seat& seat = *assignment_->seat;
  const std::string& model = assignment_->model;
  switch (fact) {
    case Fact::off_roster:
      return false;
    case Fact::other_model:
      return !model.empty() && !seat.model.empty() && !base::equal_ignoring_case(model, seat.model);
    case Fact::write_capable:
      return seat.can_write;
    case Fact::has_task:
      return assignment_->task_is_registered;
    default:
      return holds_in_ledger(fact, details);
  }
}

Result<bool> GateFacts::holds_in_ledger(Fact fact, Details& details) {
  HARNESS_TRY(read_ledger());
  if (ledger_->of_call(dispatch_id(call_), "dispatch")) {
    return false;  // a second registration of this hook has admitted this very call
  }
  switch (fact) {
    case Fact::passed:
      return has_passed(assignment_->gates, details);
    case Fact::unanswered:
      return is_unanswered(details);
    case Fact::third_round:
      return is_third_round(details);
    case Fact::over_budget:
      return is_over_budget(details);
    default:
      return is_repeated(details);
  }
}

// A project with no roster has not adopted seats.
bool GateFacts::is_off_roster() const {
  const std::string& root = context_.project.policy_root;
  const std::string& name = assignment_->seat_name;
  return context_.timeline.exists(base::child_path(root, workspace::seats_folder_name), 0) &&
         !context_.matcher.in_list("spawn_allowlist", name) &&
         !base::has(workspace::spawn_allowlist(root, context_.facts), name);
}

bool GateFacts::has_passed(const std::vector<Gate>& gates, Details& details) const {
  return !gates.empty() && std::ranges::all_of(gates, [&](const Gate& gate) {
    const auto result = ledger_->latest_result(gate.name, content_);
    details["gate"] = gate.name;
    return result && result->fields["result"].text() == "pass" && cite(*result, details);
  });
}

Result<bool> GateFacts::repeats_passed_command(const Effect& run, Details& details) {
  const policy::Invocation& command = *run.command;
  const auto runs = [&](const Gate& gate) {
    const bool is_named = command.subcommands == Strings{"verify", "run"} &&
                          base::first_or(command.operands) == gate.name;
    return is_named || is_gate_command(gate, command.words) ||
           base::trim(effects::command_of(call_)) == *gate.command;
  };
  std::vector<Gate> gates = context_.policy.gates();
  std::erase_if(gates,
                [&](const Gate& gate) { return gate.command.value_or("").empty() || !runs(gate); });
  if (gates.empty() || has_changed_files_ || run.facts.has(Fact::remote) ||
      run.world.cwd != context_.project.policy_root) {
    return false;
  }
  HARNESS_TRY(read_ledger());
  return has_passed(gates, details);
}

bool GateFacts::is_unanswered(Details& details) const {
  const auto dispatches = ledger_->dispatches_on(content_, assignment_->seat_name);
  return dispatches.size() >= 2 && std::ranges::any_of(assignment_->gates, [&](const Gate& gate) {
           const auto result = ledger_->latest_result(gate.name, content_);
           details["gate"] = gate.name;
           return (!result || result->line < dispatches[1].line) && cite(dispatches[0], details);
         });
}

bool GateFacts::is_third_round(Details& details) const {
  const std::string unit = unit_of(assignment_->task, context_.project, context_.facts);
  const auto is_this_round = [&](const VerifyLedger::Entry& round) {
    return round.fields["content"].text() == content_;
  };
  for (const Gate& gate : assignment_->gates) {
    details["gate"] = gate.name;
    if (!gate.is_review.value_or(true)) {
      continue;
    }
    const auto rounds = ledger_->open_rounds(gate.name, unit, 2);
    if (rounds.size() == 2 && std::ranges::none_of(rounds, is_this_round)) {
      return cite(rounds[0], details);
    }
  }
  return false;
}

bool GateFacts::is_repeated(Details& details) const {
  for (const auto& earlier : ledger_->dispatches_on(content_, assignment_->seat_name)) {
    if (earlier.fields["brief"].text() == assignment_->brief) {
      return cite(earlier, details);
    }
  }
  return false;
}

Result<bool> GateFacts::is_over_budget(Details& details) const {
  if (assignment_->task.empty()) {
    return false;
  }
  const auto budget = budget_of(context_);
  HARNESS_TRY(budget);
  details["budget"] = std::to_string(*budget);
  const auto spent = ledger_->dispatches_for(assignment_->task, *budget);
  return spent.size() >= *budget && (spent.empty() || cite(spent[0], details));
}

}  // namespace harness::guards
