#pragma once

#include <map>
#include <set>
#include <span>

#include "shell/expander.hpp"
#include "shell/host.hpp"
#include "shell/origin.hpp"
#include "shell/step_budget.hpp"

namespace harness::shell {

// Walks a script without running anything, and tells the host of each command that may run, in each
// world that it may run in.
//
// interpreter.cpp has control flow, loops.cpp the loops and `case`, simple_commands.cpp commands
// and redirects, and builtins.cpp and windows_builtins.cpp the commands that change the shell
// itself.
class Interpreter {
 public:
  explicit Interpreter(Host& host, Coverage coverage = Coverage::every_branch);

  // Runs `source` in a shell of its own. The host may call this from `Host::run`, for `bash -c`.
  // Throws Unreadable on a syntax error, or when the work passes a limit.
  // `file` names the script, if `source` is a file's text from `first_line` on.
  Outcome run_script(std::string_view source, Dialect dialect, World world, const Stream* input,
                     std::string_view file = {}, int first_line = 1);

  // Of the statement that is being followed. Text given to `eval` or `bash -c` has the origin of
  // that command.
  [[nodiscard]] Origin origin() const { return {std::string(position_.file), position_.line}; }

 private:
  struct Io {
    const Stream* input = nullptr;
    Stream* output = nullptr;
  };
  using Step = std::function<Worlds(Worlds, Io)>;
  using Arguments = std::span<const std::string>;

  struct Position {
    std::string_view file;  // in `files_`
    int line = 0;
    int lines_before = 0;       // in the file, before the text that is being followed
    bool follows_lines = true;  // false in text that is an argument, whose lines are not the file's
    bool is_own_text = true;    // as `StepBudget::admit` has it
  };

  struct DefinedFunction {
    std::shared_ptr<const Statement> body;
    Position position;
  };

  // Control flow
  Worlds run_source(std::string_view source, Worlds worlds, Io io, std::string_view file = {},
                    int first_line = 1);
  Worlds in_branch(Worlds taking, const Worlds& others, Io io, const Step& step);
  Worlds run(const Script& script, Worlds worlds, Io io);
  Worlds run_listed(const Statement& statement, Worlds worlds, Io io);
  Worlds run(const Statement& statement, Worlds worlds, Io io);
  Worlds run_node(const Statement& statement, Worlds worlds, Io io);
  Worlds run(const Pipeline& pipeline, const World& world, Io io);
  Worlds run(const Chain& chain, Worlds worlds, Io io);
  Worlds run(const If& clause, Worlds worlds, Io io);
  Worlds run(const While& loop, Worlds worlds, Io io);
  Worlds run(const For& loop, World world, Io io);
  Worlds run(const Case& clause, World world, Io io);
  std::vector<Status> outcomes_of_arms(const Case& clause, World& world);
  Worlds run_condition(const Script& script, Worlds worlds, Io io);
  Worlds call(const std::string& name, Arguments arguments, World world, Io io);
  Stream capture(const Script& script, World& world);
  bool past_soft_step_limit();
  void report_lost_detail(Worlds& worlds);

  // Simple commands
  Worlds run_redirected(const Statement& statement, World world, Io io);
  Worlds run(const Simple& simple, World world, Io io);
  Worlds run(const Test& test, World world);
  void assign(const Assignment& assignment, World& world);
  Worlds run_words(Strings words, World world, const World& environment, Io io);

  // Builtins
  std::optional<Worlds> run_builtin(Arguments words, World& world, Io io);
  std::optional<Worlds> run_windows_builtin(Arguments words, World& world);
  Worlds change_folder(Arguments words, World world);
  Worlds test_file(Arguments words, World world);
  Worlds source(Arguments arguments, World world, Io io);

  Host& host_;
  Coverage coverage_;
  StepBudget budget_;
  Expander expander_;
  Dialect dialect_ = Dialect::bash;
  Position position_;
  std::set<std::string, std::less<>> files_;
  std::map<std::string, DefinedFunction, std::less<>> functions_;
  std::vector<std::pair<const Statement*, int>>
      calls_;  // bodies, and `background_depth_` at the call
  Strings exit_traps_;
  const Stream* ambient_input_ = nullptr;  // what a substitution in the present command reads
  int depth_ = 0;
  int condition_depth_ = 0;  // where `set -e` does not apply
  int background_depth_ = 0;
};

// Sets a variable until the end of the scope.
template <typename T>
class Scoped {
 public:
  Scoped(T& variable, T value) : variable_(variable), saved_(std::exchange(variable, value)) {}
  Scoped(const Scoped&) = delete;
  Scoped& operator=(const Scoped&) = delete;
  ~Scoped() { variable_ = std::move(saved_); }

 private:
  T& variable_;
  T saved_;
};

}  // namespace harness::shell
