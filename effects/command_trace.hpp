#pragma once

#include "effects/findings.hpp"
#include "effects/tracer.hpp"

namespace harness::effects {

// Traces one command in one world. It asks the grammar's verbs and its model what they find, and
// follows that up: it hands on effects, notes changes, and has the commands inside traced.
class CommandTrace {
 public:
  CommandTrace(Tracer& tracer, CommandView command)
      : tracer_(tracer), command_(std::move(command)) {}

  shell::Outcome run();

 private:
  void follow_grammar(const policy::Program& grammar);
  void follow(Findings found);

  void follow(Effect& effect);
  void follow(Change& change);
  void follow(Gap& gap);
  void follow(step::Read& read);
  void follow(step::Write& write);
  void follow(const step::Absorb& absorb);
  void follow(const step::Expose& expose);
  void follow(const step::Filter& filter);
  void follow(const step::ForEach& each);
  void follow(step::Run& run);
  void follow(step::RunScript& script);
  void follow(const step::Follow& script);
  void follow(const step::RunInline& program);

  // Takes on the output and the endings of a command that this one runs.
  [[nodiscard]] std::shared_ptr<const Wrapper> as_wrapper() const;
  void adopt(shell::Outcome outcome);
  std::vector<shell::Outcome::Ending> endings();
  History& history() { return command_.place.world.history; }

  Tracer& tracer_;
  CommandView command_;
  std::optional<Stream> output_;
  std::optional<shell::Status> status_;
  std::optional<History> history_if_failed_;
  std::vector<shell::Outcome::Ending> adopted_endings_;
};

}  // namespace harness::effects
