#pragma once

#include "effects/text/text_flow.hpp"
#include "shell/interpreter.hpp"

namespace harness::effects {

// The shell's host: it answers the interpreter's questions from the timeline, and has each command
// and redirect turned into effects.
class Tracer final : public shell::Host {
 public:
  // With a `script`, it follows only what that can reach.
  Tracer(CallContext& context, EffectSink sink, std::shared_ptr<const Script> script = nullptr);

  // Follows a whole command line. Throws shell::Unreadable.
  void trace(std::string_view source, shell::Dialect dialect, const World& world);

  shell::Outcome run(const shell::Command& command, const World& world) override;
  void show(const Stream& output) override { flow_.show(output); }
  Stream read(const std::string& path, const World& world) override;
  History write(const std::string& path, shell::Redirect::Kind how, const Stream& content,
                const World& world) override;
  std::string pipe_from(const Stream& content) override { return flow_.pipe_from(content); }
  std::optional<std::string> written_text(const std::string& path, const World& world) override;
  Strings glob(const std::string& pattern, const World& world) override;
  bool is_folder(const std::string& path, const World& world) override;
  History assume_missing(const std::string& path, const World& world) override;
  std::optional<std::string> variable(std::string_view name) override;
  void skipped(shell::Skipped why, std::string_view what) override;

 private:
  friend class CommandTrace;

  [[nodiscard]] shell::Origin origin() const { return function_origin_.value_or(shell_.origin()); }
  [[nodiscard]] Place place_in(const World& world) const;
  shell::Outcome run(policy::Invocation invocation, const shell::Command& command, Place place);
  // The effect of a redirect.
  Effect on_target(EffectKind kind, const std::string& path, const World& world);

  void emit(const Effect& effect);
  void report(Gap::Kind kind, std::string subject, bool may_write = true);
  History note(History before, Change change);
  std::string read_file(Effect effect);
  History write_file(const Effect& effect);

  CallContext& context_;
  EffectSink sink_;
  std::shared_ptr<const Script> script_;
  TextFlow flow_;
  shell::Interpreter shell_;
  bool is_remote_ = false;
  std::shared_ptr<const policy::Invocation> via_;  // the command that made it so
  std::shared_ptr<const Wrapper> wrapper_;
  std::optional<shell::Origin> function_origin_;  // in a script that is not the shell's
  int script_depth_ = 0;
  int other_readings_ = 0;
  int depth_ = 0;          // of commands that run commands
  std::size_t words_ = 0;  // of all commands so far
};

}  // namespace harness::effects
