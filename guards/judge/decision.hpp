#pragma once

#include <map>

#include "guards/judge/save_plan.hpp"
#include "guards/names.hpp"

namespace harness::guards {

// The id under which a call that could not be judged is refused.
inline constexpr const char* unreadable_rule = "harness.cannot-judge";

// One rule that a call met. Its texts are redacted and safe to print.
struct Finding {
  std::string rule;
  std::string pack;
  Verdict verdict = Verdict::deny;
  std::string reason;
  std::string instead = {};
  std::string matched = {};  // empty where the reason names it already
  bool repeats = false;      // as advice
  bool is_observed = false;
  bool is_locked = false;
  bool refuses_pass = false;
  policy::Owner decided_by = policy::Owner::builtin;
};

struct Decision {
  Verdict verdict = Verdict::allow;
  std::vector<Finding> findings = {};   // the strictest first
  std::vector<Finding> observed = {};   // those that are only logged, likewise
  std::vector<effects::Gap> gaps = {};  // not redacted
  SavePlan to_save = {};                // if the call goes ahead
  // The steps of scripts that it asks about. None if the call runs no script that was followed.
  std::optional<Strings> script_steps = {};
  std::string id = {};  // in the decision log, once it is there

  // Puts the finding after those that are as strict, and raises the verdict to its own unless it
  // is only observed.
  void add(Finding finding);

  // Whether the organisation has closed a rule that stops the call to `harness allow`.
  [[nodiscard]] bool refuses_pass() const;

  // What the agent is told. Empty only for `allow`.
  [[nodiscard]] std::string message() const;
};

// The refusal of a call that could not be judged.
Decision cannot_judge(std::string_view cause, std::string instead = {});

// One effect and what became of it, for `explain`. Its texts are safe to print.
struct Observation {
  EffectKind kind;
  std::string subject;
  std::string command;
  shell::Origin origin;
  std::map<Fact, policy::Truth> facts;
  Strings rules;
};

}  // namespace harness::guards
