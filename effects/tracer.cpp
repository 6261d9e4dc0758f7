#include "effects/tracer.hpp"

#include "effects/command_trace.hpp"
#include "effects/programs/windows/arguments.hpp"
#include "effects/scripts/scripts.hpp"
#include "shell/unknown.hpp"

namespace harness::effects {
namespace {

constexpr std::size_t max_noted_text = std::size_t{1} << 18U;
constexpr std::size_t max_words = 4'000'000;
// Each wrapper holds a copy of the words, so a long command may have only a few.
constexpr std::size_t max_wrapped_words = 300'000;
constexpr std::size_t free_wrappers = 3;
constexpr int max_other_readings = 16;

// An option that the grammar lacks may take the next word, which then is not the program to run
// or the path that it seemed to be.
bool has_other_reading(const policy::Invocation& call) {
  using enum policy::Verb;
  return call.grammar != nullptr && !call.doubtful_words.empty() &&
         std::ranges::any_of(call.grammar->uses, [](const policy::ArgumentUse& use) {
           const bool picks_some = !base::has(use.from, name_of(policy::Position::all));
           return base::has(std::array{runs, interprets, sources, follows}, use.verb) ||
                  (picks_some && base::has(std::array{copies, moves, deletes}, use.verb));
         });
}

policy::Invocation invocation_of(const shell::Command& command, const Place& place) {
  if (command.dialect == shell::Dialect::bash) {
    return policy::read_invocation(place.context->policy, command.words);
  }
  return read_windows_invocation(command, place);
}

}  // namespace

Tracer::Tracer(CallContext& context, EffectSink sink, std::shared_ptr<const Script> script)
    : context_(context),
      sink_(std::move(sink)),
      script_(std::move(script)),
      flow_(context.timeline, [this](const Effect& effect) { emit(effect); }),
      shell_(*this, script_ ? shell::Coverage::reachable : shell::Coverage::every_branch) {}

void Tracer::trace(std::string_view source, shell::Dialect dialect, const World& world) {
  flow_.show(shell_.run_script(source, dialect, world, nullptr).output);
  flow_.finish();
}

Place Tracer::place_in(const World& world) const {
  return {&context_, world, origin(), is_remote_};
}

shell::Outcome Tracer::run(const shell::Command& command, const World& world) {
  const shell::Scoped level(depth_, depth_ + 1);
  const std::size_t wrappers = std::max<std::size_t>(depth_, free_wrappers) - free_wrappers;
  // Deep words count for more, as `find -exec` or `xargs` at each level multiplies the runs.
  words_ += command.words.size() * (1 + wrappers);
  if (depth_ > shell::max_nesting || words_ > max_words ||
      wrappers * command.words.size() > max_wrapped_words) {
    throw shell::Unreadable("the command wraps other commands past the limit");
  }
  // After `export $(cat .env)`, the program is given the values, and we are not.
  if (flow_.has_pending_reads()) {
    for (const auto& name : world.exported_names()) {
      flow_.absorb(base::join(*world.find(name), ""));
    }
  }
  Place place = place_in(world);
  policy::Invocation invocation = invocation_of(command, place);
  Stream other_output;
  if (has_other_reading(invocation) && ++other_readings_ <= max_other_readings) {
    other_output = run({other_reading(invocation), command.input, command.dialect}, world).output;
  }
  shell::Outcome outcome = run(std::move(invocation), command, std::move(place));
  if (!other_output.is_deferred() &&
      !base::join(shell::hole_labels(other_output.text()), "").empty()) {
    outcome.output.append(Stream(shell::only_holes(other_output.text())));
  }
  return outcome;
}

shell::Outcome Tracer::run(policy::Invocation invocation, const shell::Command& command,
                           Place place) {
  return CommandTrace(*this, {std::move(invocation), command.input, command.dialect,
                              std::move(place), flow_})
      .run();
}

Effect Tracer::on_target(EffectKind kind, const std::string& path, const World& world) {
  Effect effect = place_in(world).on_path(kind, path);
  if (effect.facts.has(Fact::unknown)) {
    report(Gap::Kind::unknown_word, path, kind != EffectKind::reads);
  }
  return effect;
}

Stream Tracer::read(const std::string& path, const World& world) {
  if (path == "/dev/null") {
    return {};
  }
  return Stream(read_file(on_target(EffectKind::reads, path, world)));
}

History Tracer::write(const std::string& path, shell::Redirect::Kind how, const Stream& content,
                      const World& world) {
  if (path == "/dev/null") {
    if (!content.is_deferred()) {
      flow_.absorb(content.text());
    }
    return world.history;
  }
  Effect effect = on_target(EffectKind::writes, path, world);
  effect.facts.set(Fact::truncates, how == shell::Redirect::Kind::write);
  effect.facts.set(Fact::appends, how == shell::Redirect::Kind::append);
  effect.content = content.text();
  return write_file(effect);
}

std::optional<std::string> Tracer::written_text(const std::string& path, const World& world) {
  const Place place = place_in(world);
  auto text = flow_.written_text(path, place);
  // A script's own library, which it reads with `source`.
  if (const auto library =
          !text && script_ && !is_remote_ ? read_script(place, place.absolute(path)) : nullptr) {
    return library->text;
  }
  return text;
}

Strings Tracer::glob(const std::string& pattern, const World& world) {
  return place_in(world).glob(pattern);
}

bool Tracer::is_folder(const std::string& path, const World& world) {
  return place_in(world).may_name_folder(path);
}

History Tracer::assume_missing(const std::string& path, const World& world) {
  const Place place = place_in(world);
  const std::string file = place.absolute(path);
  if (is_remote_ || place.kind(file) != base::FileKind::file) {
    return world.history;
  }
  return note(world.history, {Change::Kind::removed, file});
}

std::optional<std::string> Tracer::variable(std::string_view name) {
  if (!is_remote_ && base::is_identifier(name) && context_.outside_variables.size() < 64) {
    context_.outside_variables.emplace(name);
  }
  return place_in({}).variable(name);
}

void Tracer::skipped(shell::Skipped why, std::string_view what) {
  switch (why) {
    case shell::Skipped::limit:
      return report(Gap::Kind::limit, std::string(what));
    case shell::Skipped::script:
      return report(Gap::Kind::script_not_read, std::string(what));
    case shell::Skipped::syntax:
      return report(Gap::Kind::syntax, std::string(what));
  }
}

void Tracer::emit(const Effect& effect) {
  const bool is_remote = is_remote_ || effect.facts.has(Fact::remote);
  if (!is_remote && !script_ && !wrapper_) {
    sink_(effect);
    return;
  }
  Effect placed = effect;
  placed.facts.set(Fact::remote, is_remote);
  placed.facts.set(Fact::in_script, script_ != nullptr);
  placed.via = via_;
  placed.wrapper = wrapper_;
  placed.script = script_;
  sink_(placed);
}

void Tracer::report(Gap::Kind kind, std::string subject, bool may_write) {
  context_.gaps.add({kind, std::move(subject), origin(), may_write});
}

History Tracer::note(History before, Change change) {
  if (const auto after = context_.timeline.add(before, std::move(change))) {
    return *after;
  }
  report(Gap::Kind::limit, "too many changes in one line to remember");
  return before;
}

std::string Tracer::read_file(Effect effect) {
  effect.facts.set(Fact::remote, is_remote_);
  return flow_.read(std::move(effect));
}

History Tracer::write_file(const Effect& effect) {
  const History history = effect.world.history;
  if (context_.matcher.in_list("harmless_devices", effect.spelled)) {
    return history;
  }
  std::string text = effect.content.value_or(shell::hole());
  flow_.expose(text, effect.subject);
  emit(effect);
  if (is_remote_ || effect.facts.has(Fact::unknown)) {
    return history;
  }
  if (!effect.facts.has(Fact::truncates) && context_.timeline.exists(effect.subject, history)) {
    const auto before = context_.timeline.written_text(effect.subject, history);
    if (!before) {
      return history;  // still the file on the disk, as far as it matters
    }
    text.insert(0, *before);
  }
  // Whatever goes on to use the text has a gap for the hole.
  if (text.size() > max_noted_text) {
    text = shell::hole();
  }
  return note(history, {Change::Kind::wrote, effect.subject, std::move(text)});
}

}  // namespace harness::effects
