#include "shell/interpreter.hpp"

#include "base/result.hpp"
#include "shell/bash/bash.hpp"
#include "shell/branches.hpp"
#include "shell/powershell/cmd.hpp"
#include "shell/powershell/powershell.hpp"
#include "shell/unknown.hpp"

namespace harness::shell {
namespace {

// Reading is far quicker than following, so a longer text is first read to its end. One that will
// be refused for its syntax or its nesting is then refused at once.
constexpr std::size_t long_source = 100'000;

auto reader_of(Dialect dialect) {
  if (dialect == Dialect::bash) {
    return read_bash;
  }
  if (dialect == Dialect::powershell) {
    return read_powershell;
  }
  return read_cmd;
}

// Runs `step` in each world alone, and keeps each distinct output once.
template <typename Io, typename Each>
Worlds in_each(Worlds worlds, Io io, Each step) {
  if (worlds.size() == 1) {
    return step(std::move(worlds.front()), io);
  }
  Worlds after;
  Stream previous;
  for (World& world : worlds) {
    Stream output;
    move_to(after, step(std::move(world), Io{io.input, &output}));
    if (previous.empty() || output.text() != previous.text()) {
      io.output->append(output);
      previous = std::move(output);
    }
  }
  merge(after);
  return after;
}

}  // namespace

// Runs a branch in the worlds that take it. If none does, it may still be looked at, in the others.
// What a branch prints may or may not be printed, so it ends in a hole.
Worlds Interpreter::in_branch(Worlds taking, const Worlds& others, Io io, const Step& step) {
  Stream output;
  const bool reachable = !taking.empty();
  const bool certain = others.empty();
  if (!reachable && coverage_ == Coverage::reachable) {
    return {};
  }
  if (!reachable) {
    taking = others;
    arrive(taking, World::Leaving::shell);
  }
  Worlds after = step(std::move(taking), Io{io.input, &output});
  if (!reachable) {
    if (!output.is_deferred() && !base::join(hole_labels(output.text()), "").empty()) {
      io.output->append(Stream(only_holes(output.text())));
    }
    return {};
  }
  io.output->append(output);
  if (!certain && !output.empty() && !output.is_deferred()) {
    io.output->append(Stream(hole()));
  }
  return after;
}

Interpreter::Interpreter(Host& host, Coverage coverage)
    : host_(host),
      coverage_(coverage),
      budget_(coverage),
      expander_(host,
                [this](const Script& script, World& world) { return capture(script, world); }) {}

Outcome Interpreter::run_script(std::string_view source, Dialect dialect, World world,
                                const Stream* input, std::string_view file, int first_line) {
  const Scoped scoped_dialect(dialect_, dialect);
  const Scoped scoped_traps(exit_traps_, {});
  const Scoped scoped_condition(condition_depth_, 0);
  Outcome outcome;
  const Io io{input, &outcome.output};
  Worlds worlds = run_source(source, {std::move(world)}, io, file, first_line);
  for (const auto& trap : Strings(exit_traps_)) {
    arrive(worlds, World::Leaving::shell);
    run_source(trap, worlds, io);
  }
  for (const World& end : worlds) {
    outcome.endings.push_back({end.status, end.history});
  }
  return outcome;
}

Worlds Interpreter::run_source(std::string_view source, Worlds worlds, Io io, std::string_view file,
                               int first_line) {
  const Scoped outer_position(position_, position_);
  if (!file.empty()) {
    position_ = {
        .file = *files_.emplace(file).first, .line = first_line, .lines_before = first_line - 1};
  } else if (depth_ == 0) {
    position_.line = 1;
  } else {
    position_.follows_lines = false;
  }
  position_.is_own_text = budget_.admit(source.size(), depth_ == 0);
  const Scoped level(depth_, depth_ + 1);
  bool running = false;
  if (coverage_ == Coverage::every_branch && source.size() > long_source && is_known(source)) {
    reader_of(dialect_)(source, [](const Statement& /*unused*/) {});
  }
  try {
    reader_of(dialect_)(source, [&](const Statement& statement) {
      running = true;
      worlds = run_listed(statement, std::move(worlds), io);
      running = false;
    });
  } catch (const Unreadable& error) {
    // What fills a hole may well complete the syntax, so the rest is one unknown command.
    if (running || is_known(source)) {
      throw;
    }
    host_.skipped(Skipped::syntax, error.what());
    host_.run({{only_holes(source)}, io.input, dialect_}, worlds.front());
  }
  return worlds;
}

Worlds Interpreter::run(const Script& script, Worlds worlds, Io io) {
  for (const Statement& statement : script) {
    worlds = run_listed(statement, std::move(worlds), io);
  }
  return worlds;
}

Worlds Interpreter::run_listed(const Statement& statement, Worlds worlds, Io io) {
  const auto step = [&](Worlds some, Io inner) { return run(statement, std::move(some), inner); };
  Worlds running = take_running(worlds);
  if (running.empty()) {
    in_branch({}, worlds, io, step);
    return worlds;
  }
  running = step(std::move(running), io);
  if (condition_depth_ == 0 && !std::holds_alternative<Chain>(statement.node)) {
    for (World& world : running) {
      if (world.exits_on_error && world.status == Status::failed && !statement.negated) {
        world.leaving = World::Leaving::shell;
      }
    }
  }
  move_to(running, std::move(worlds));
  merge(running);
  report_lost_detail(running);
  return running;
}

void Interpreter::report_lost_detail(Worlds& worlds) {
  for (World& world : worlds) {
    if (std::exchange(world.lost_detail, false)) {
      host_.skipped(Skipped::limit, "too many branches or variables to keep apart");
    }
  }
}

Worlds Interpreter::run(const Statement& statement, Worlds worlds, Io io) {
  const Scoped level(depth_, depth_ + 1);
  const Scoped outer_line(position_.line, position_.line);
  if (position_.follows_lines && statement.line > 0) {
    position_.line = position_.lines_before + statement.line;
  }
  if (depth_ > (coverage_ == Coverage::reachable ? max_nesting / 4 : 2 * max_nesting)) {
    throw Unreadable(fmt::format("the command nests deeper than the limit of {}", max_nesting));
  }
  budget_.follow(statement, worlds.size(), position_.is_own_text);
  if (statement.redirects.empty() && !statement.background) {
    worlds = run_node(statement, std::move(worlds), io);
  } else {
    const Scoped background(background_depth_, background_depth_ + (statement.background ? 1 : 0));
    worlds = in_each(std::move(worlds), io, [&](const World& world, Io inner) {
      Worlds after = run_redirected(statement, world, inner);
      return statement.background ? after_subshell(world, after) : after;
    });
  }
  if (statement.negated) {
    for (World& world : worlds) {
      world.status = opposite(world.status);
    }
  }
  report_lost_detail(worlds);
  return worlds;
}

Worlds Interpreter::run_node(const Statement& statement, Worlds worlds, Io io) {
  const Scoped ambient(ambient_input_, io.input);
  const auto together = [&](const auto& node) { return run(node, std::move(worlds), io); };
  const auto apart = [&](const auto& node) {
    return in_each(std::move(worlds), io,
                   [&](World world, Io inner) { return run(node, std::move(world), inner); });
  };
  return std::visit(base::Overloaded{
                        apart,
                        [&](const Chain& chain) { return together(chain); },
                        [&](const If& clause) { return together(clause); },
                        [&](const While& loop) { return together(loop); },
                        [&](const Group& group) {
                          if (!group.subshell) {
                            return together(group.body);
                          }
                          return in_each(std::move(worlds), io, [&](const World& world, Io inner) {
                            return after_subshell(world, run(group.body, {world}, inner));
                          });
                        },
                        [&](const Test& test) {
                          return in_each(std::move(worlds), io, [&](World world, Io /*inner*/) {
                            return run(test, std::move(world));
                          });
                        },
                        [&](const Function& function) {
                          functions_[function.name] = {function.body, position_};
                          return std::move(worlds);
                        },
                    },
                    statement.node);
}

Worlds Interpreter::run(const Pipeline& pipeline, const World& world, Io io) {
  Worlds worlds{world};
  Stream piped;
  for (const Statement& stage : pipeline.stages) {
    Stream output;
    const Stream* input = &stage == pipeline.stages.data() ? io.input : &piped;
    worlds = after_subshell(world, run(stage, std::move(worlds), {input, &output}));
    piped = std::move(output);
    if (&stage - pipeline.stages.data() >= 16) {
      (void)piped.text();  // each stage that defers its output holds all those before it
    }
  }
  io.output->append(piped);
  return worlds;
}

Worlds Interpreter::run(const Chain& chain, Worlds worlds, Io io) {
  const Scoped condition(condition_depth_, condition_depth_ + 1);
  worlds = run(chain.links.front(), std::move(worlds), io);
  for (std::size_t i = 1; i < chain.links.size(); ++i) {
    Worlds taking =
        take_where(worlds, chain.needs_success[i - 1] ? Status::succeeded : Status::failed);
    Worlds after = in_branch(std::move(taking), worlds, io, [&](Worlds some, Io inner) {
      return run(chain.links[i], std::move(some), inner);
    });
    if (std::holds_alternative<Simple>(chain.links[i].node) && chain.needs_success[i - 1] &&
        std::get<Simple>(chain.links[i].node).words.empty()) {
      leave_empty(worlds, after);
    }
    move_to(after, std::move(worlds));
    worlds = std::move(after);
    merge(worlds);
  }
  return worlds;
}

Worlds Interpreter::run_condition(const Script& script, Worlds worlds, Io io) {
  const Scoped condition(condition_depth_, condition_depth_ + 1);
  return run(script, std::move(worlds), io);
}

Worlds Interpreter::run(const If& clause, Worlds worlds, Io io) {
  Worlds done;
  for (const auto& branch : clause.branches) {
    Worlds after = in_branch(std::exchange(worlds, {}), done, io, [&](Worlds some, Io inner) {
      return run_condition(branch.condition, std::move(some), inner);
    });
    Worlds taking;
    if (branch.condition.empty()) {  // else
      taking = std::move(after);
    } else {
      taking = take_where(after, Status::succeeded);
      worlds = std::move(after);
    }
    Worlds others = worlds;
    base::append(others, done);
    move_to(done, in_branch(std::move(taking), others, io, [&](Worlds some, Io inner) {
              return run(branch.body, std::move(some), inner);
            }));
  }
  for (World& world : worlds) {
    world.status = Status::succeeded;
  }
  move_to(done, std::move(worlds));
  merge(done);
  return done;
}

// Past this much work, loops run once over an unknown item, so that a long one is no error.
bool Interpreter::past_soft_step_limit() {
  if (!budget_.past_soft_limit()) {
    return false;
  }
  host_.skipped(Skipped::limit, "too many turns of a loop to follow each");
  return true;
}

Worlds Interpreter::call(const std::string& name, Arguments arguments, World world, Io io) {
  const auto [body, defined_at] = functions_.at(name);
  const Scoped in_definition(position_, defined_at);
  const auto active =
      std::ranges::find(calls_, body.get(), &std::pair<const Statement*, int>::first);
  if (active != calls_.end()) {  // its body is being looked at already
    if (active->second < background_depth_) {
      throw Unreadable("a function in the command starts itself in the background without limit");
    }
    world.status = Status::either;
    return {std::move(world)};
  }
  const Strings outer = expander_.lookup("@", world);
  world.assign("@", {arguments.begin(), arguments.end()});
  calls_.emplace_back(body.get(), background_depth_);
  Worlds worlds = run(*body, {std::move(world)}, io);
  calls_.pop_back();
  for (World& each : worlds) {
    each.assign("@", outer);
  }
  arrive(worlds, World::Leaving::function);
  return worlds;
}

Stream Interpreter::capture(const Script& script, World& world) {
  Stream output;
  const Worlds after = after_subshell(world, run(script, {world}, {ambient_input_, &output}));
  world.history = after.front().history;
  world.status = after.size() == 1 ? after.front().status : Status::either;
  return output;
}

}  // namespace harness::shell
