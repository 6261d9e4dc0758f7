#include "effects/command_trace.hpp"

#include "effects/inline/evaluator.hpp"
#include "effects/programs/models.hpp"
#include "effects/verbs/verbs.hpp"
#include "shell/unknown.hpp"

namespace harness::effects {

using shell::Status;

namespace {

constexpr int max_script_depth = 8;
constexpr std::size_t max_scripts = 64;
constexpr std::size_t max_script_entries = 5000;

}  // namespace

shell::Outcome CommandTrace::run() {
  const policy::Invocation& call = command_.call;
  for (Gap& gap : gaps_in(command_)) {
    follow(gap);
  }
  if (call.is_inert()) {
    return {Stream(shell::hole()), endings()};
  }
  for (const auto& folder : call.values("chdir")) {
    command_.place.world.cwd = command_.absolute(folder);
  }
  tracer_.emit(run_effect(command_));
  tracer_.flow_.hand_on(call.words, command_.place.world);
  if (call.grammar != nullptr) {
    follow_grammar(*call.grammar);
  } else {
    follow(trace_unknown_program(command_));
  }
  if (!output_) {
    follow(trace_output(command_));
  }
  return {std::move(output_).value_or(Stream()), endings()};
}

void CommandTrace::follow_grammar(const policy::Program& grammar) {
  Place& place = command_.place;
  for (const policy::ArgumentUse& use : grammar.uses) {
    if (use.verb == policy::Verb::outputs || !command_.applies(use)) {
      continue;
    }
    Strings values = command_.values_of(use);
    if (values.empty()) {
      follow(trace_awaited_code(command_, use));
    } else if (use.remote) {
      const shell::Scoped shell_is_remote(tracer_.is_remote_, true);
      // A container on a server is on that server.
      const shell::Scoped way(tracer_.via_, tracer_.via_ ? tracer_.via_ : command_.invocation);
      const shell::Scoped command_is_remote(place.is_remote, true);
      const shell::Scoped unknown_folder(place.world.cwd, "/" + shell::hole());
      follow(trace_use(command_, use, std::move(values)));
    } else {
      follow(trace_use(command_, use, std::move(values)));
    }
  }
  follow(trace_model(command_));
}

std::vector<shell::Outcome::Ending> CommandTrace::endings() {
  if (!adopted_endings_.empty()) {
    return std::move(adopted_endings_);
  }
  const Status status = status_.value_or(Status::either);
  if (status == Status::either && history_if_failed_) {
    return {{Status::succeeded, history()}, {Status::failed, *history_if_failed_}};
  }
  return {{status, history()}};
}

void CommandTrace::follow(Findings found) {
  if (found.is_all_or_nothing && !history_if_failed_) {
    history_if_failed_ = history();
  }
  // `mkdir a b` is sure to succeed only if both parts are.
  if (found.status && status_.value_or(*found.status) != *found.status) {
    status_ = Status::either;
  } else if (found.status) {
    status_ = found.status;
  }
  if (found.output) {
    output_ = std::move(found.output);
  }
  for (Findings::Step& next : found.steps) {
    std::visit([this](auto& alternative) { this->follow(alternative); }, next);
  }
}

void CommandTrace::follow(Effect& effect) {
  effect.world.history = history();
  tracer_.emit(effect);
}

void CommandTrace::follow(Change& change) {
  history() = tracer_.note(history(), std::move(change));
}

void CommandTrace::follow(Gap& gap) {
  tracer_.report(gap.kind, std::move(gap.subject), gap.may_write);
}

void CommandTrace::follow(step::Read& read) {
  read.effect.world.history = history();
  command_.taken += tracer_.read_file(std::move(read.effect));
  if (read.only_some_lines) {
    command_.taken += shell::hole();
  }
}

void CommandTrace::follow(step::Write& write) {
  write.effect.world.history = history();
  history() = tracer_.write_file(write.effect);
}

void CommandTrace::follow(const step::Absorb& absorb) { tracer_.flow_.absorb(absorb.text); }

void CommandTrace::follow(const step::Expose& expose) {
  tracer_.flow_.expose(expose.text, expose.to, expose.names_only);
}

void CommandTrace::follow(const step::Filter& filter) {
  output_ = Stream(tracer_.flow_.filter(filter.text, filter.filters));
}

void CommandTrace::follow(const step::ForEach& each) {
  for (const auto& word : each.words) {
    follow(each.trace(command_, word));
  }
}

void CommandTrace::follow(step::Run& run) {
  if (run.words.empty()) {
    return;
  }
  const shell::Scoped around(tracer_.wrapper_, as_wrapper());
  World world = command_.place.world;
  for (auto& [name, value] : run.variables) {
    world.assign_exported(name, std::move(value));
  }
  adopt(tracer_.run({std::move(run.words), run.input}, world));
}

void CommandTrace::follow(step::RunScript& script) {
  const shell::Scoped around(tracer_.wrapper_, as_wrapper());
  script.world.history = history();
  adopt(tracer_.shell_.run_script(script.source, script.dialect, std::move(script.world),
                                  script.input, script.file, script.first_line));
}

void CommandTrace::follow(const step::Follow& script) {
  CallContext& context = tracer_.context_;
  const std::string& name = script.script->name;
  if (tracer_.script_depth_ >= max_script_depth || context.scripts_followed.size() >= max_scripts) {
    tracer_.report(Gap::Kind::limit, fmt::format("too many scripts to follow {}", name));
    return;
  }
  if (!context.scripts_followed
           .insert(fmt::format("{}\n{}\n{}", name, script.entry, command_.place.world.cwd))
           .second) {
    return;
  }
  // What it searches for is none of the line's business, and does not use up the line's budget.
  const shell::Scoped own_budget(context.entry_budget, max_script_entries);
  auto swept = std::exchange(context.swept, {});
  Tracer inside(context, tracer_.sink_, script.script);
  inside.is_remote_ = tracer_.is_remote_;
  inside.via_ = tracer_.via_;
  inside.wrapper_ = as_wrapper();
  inside.script_depth_ = tracer_.script_depth_ + 1;
  inside.depth_ = tracer_.depth_;
  Place place = command_.place;
  place.origin = {name, 1};
  try {
    CommandTrace trace(inside,
                       {command_.call, nullptr, command_.dialect, std::move(place), inside.flow_});
    trace.follow(script.trace(trace.command_));
  } catch (const shell::Unreadable& error) {
    context.gaps.add({Gap::Kind::syntax, error.what(), {name, 1}});
  }
  context.swept = std::move(swept);
}

void CommandTrace::follow(const step::RunInline& program) {
  const auto run_function = [&](policy::Invocation function, std::string cwd, int line) {
    Place place = command_.place;
    // What the function runs in turn, as `os.system` does, has this origin too.
    const shell::Scoped in_function(tracer_.function_origin_, tracer_.function_origin_);
    if (tracer_.script_ && !program.file.empty()) {
      place.origin = {program.file, line};
      tracer_.function_origin_ = place.origin;
    }
    place.world.cwd = std::move(cwd);
    shell::Outcome outcome =
        CommandTrace(tracer_, {std::move(function), nullptr, shell::Dialect::bash, std::move(place),
                               tracer_.flow_})
            .run();
    if (!outcome.endings.empty()) {
      history() = outcome.endings.front().history;
    }
    return std::move(outcome.output);
  };
  if (auto shown = code::trace_program(command_, program.language, program.source, run_function)) {
    output_ = std::move(shown);
  }
}

std::shared_ptr<const Wrapper> CommandTrace::as_wrapper() const {
  return std::make_shared<const Wrapper>(Wrapper{command_.invocation, tracer_.wrapper_});
}

void CommandTrace::adopt(shell::Outcome outcome) {
  if (!output_) {
    output_.emplace();
  }
  output_->append(outcome.output);
  adopted_endings_ = std::move(outcome.endings);
  history() = adopted_endings_.front().history;
}

}  // namespace harness::effects
