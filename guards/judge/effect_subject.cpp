#include "guards/judge/effect_subject.hpp"

#include "base/os/system.hpp"
#include "base/path.hpp"
#include "effects/programs/git/facts.hpp"
#include "effects/text/text_after.hpp"
#include "guards/judge/database.hpp"
#include "guards/judge/lost_work.hpp"

namespace harness::guards {
namespace {

using policy::FactSource;
using policy::Field;
using policy::Truth;

std::vector<std::string_view> views_of(const std::optional<std::string>& text) {
  if (!text) {
    return {};
  }
  return {*text};
}

bool has_stale_fetch(const Effect& effect, const CallContext& context) {
  constexpr std::int64_t fresh_seconds = std::int64_t{15} * 60;
  const auto checkout =
      effects::checkout_at(effect.world.cwd, context.timeline, effect.world.history);
  if (!checkout || checkout->repository == nullptr) {
    return false;
  }
  const auto& layout = checkout->repository->layout;
  std::int64_t fetched_ns = 0;
  for (const std::string* folder : {&layout.git_folder, &layout.common_folder}) {
    fetched_ns = std::max(fetched_ns, context.facts.info(*folder + "/FETCH_HEAD").modified_ns);
  }
  if (fetched_ns == 0) {  // a clone writes no FETCH_HEAD
    fetched_ns = context.facts.info(layout.common_folder + "/packed-refs").modified_ns;
  }
  return base::now() - fetched_ns / 1'000'000'000 > fresh_seconds;
}

// The branch where the effect's file lies or, for an effect on no file, where its command runs.
Result<std::string> branch_at(const Effect& effect, const ToolCall& call,
                              const CallContext& context) {
  const std::string& place = policy::is_on_path(effect.kind) ? effect.subject : effect.world.cwd;
  const History history = effect.world.history;
  const auto checkout =
      effects::checkout_at(base::or_else(place, call.cwd), context.timeline, history);
  if (!checkout) {
    return std::string();
  }
  return effects::branch_of(*checkout, context.timeline, history);
}

// Each line of `after` that `before` does not have as often.
std::string lines_added(std::string_view before, std::string_view after) {
  std::map<std::string_view, int> spare;
  for (const auto line : base::split_lines(before)) {
    ++spare[line];
  }
  std::string added;
  for (const auto line : base::split_lines(after)) {
    if (spare[line]-- <= 0) {
      added.append(line).push_back('\n');
    }
  }
  return added;
}

std::string added_by(const Effect& write, const ToolCall& call, const CallContext& context) {
  const std::string before = context.timeline.text(write.subject, write.world.history).value_or("");
  if (const auto after = effects::text_after(write, call.action, before)) {
    return lines_added(before, *after);
  }
  // Where the whole text cannot be worked out, the call's own words have to do.
  const auto* edit = std::get_if<effects::EditFile>(&call.action);
  if (edit == nullptr) {
    return write.content.value_or("");
  }
  std::string added;
  for (const auto& replacement : edit->replacements) {
    added += lines_added(replacement.from, replacement.to);
  }
  return added;
}

// `a.b` looks through objects, and through each item of an array.
void gather_field(const Json& value, std::string_view key, std::vector<std::string_view>& out) {
  for (const Json& item : value.items()) {
    gather_field(item, key, out);
  }
  if (value.is_null() || value.is_array()) {
    return;
  }
  if (!value.is_object()) {
    if (key.empty()) {
      out.emplace_back(value.text());
    }
  } else if (!key.empty() && !value[key].is_null()) {  // a name may have a dot of its own
    gather_field(value[key], "", out);
  } else if (base::contains(key, '.')) {
    gather_field(value[key.substr(0, key.find('.'))], base::after(key, "."), out);
  }
}

}  // namespace

bool EffectSubject::has_the_calls_content() const {
  return !effect_.content &&
         (effect_.kind == EffectKind::tool || effect_.kind == EffectKind::run ||
          effect_.kind == EffectKind::queries || effect_.kind == EffectKind::discards ||
          effect_.facts.has(Fact::file_tool));
}

std::vector<const policy::Invocation*> EffectSubject::wrappers() const {
  std::vector<const policy::Invocation*> commands;
  for (const auto* around = effect_.wrapper.get(); around != nullptr;
       around = around->outer.get()) {
    commands.push_back(around->command.get());
  }
  return commands;
}

FactSupplier* EffectSubject::supplier(FactSource source) const {
  FactSupplier* const* found = base::lookup(judged_.suppliers, source);
  return found != nullptr ? *found : nullptr;
}

policy::Subject::Outcomes* EffectSubject::outcomes_for(Field field) {
  if (field == Field::input || field == Field::output ||
      (field == Field::content && has_the_calls_content() && !effect_.script)) {
    return &judged_.outcomes;
  }
  return nullptr;
}

Result<EffectSubject::Views> EffectSubject::texts(Field field, const std::string& key) {
  switch (field) {
    case Field::tool:
      return Views{call_.tool};
    case Field::seat:
      return Views{call_.seat};
    case Field::host:
      return Views{call_.host};
    case Field::permission_mode:
      return Views{call_.permission_mode};
    case Field::added:
      return added_lines();
    case Field::output:
    case Field::prompt:
    case Field::source:
      return Views{call_.trigger_text};
    case Field::input: {
      Views views;
      gather_field(call_.input, key, views);
      return views;
    }
    case Field::subject:
      return effect_.git ? views_of(effect_.git->title) : Views();
    case Field::message:
      return effect_.git ? views_of(effect_.git->message) : Views();
    case Field::content:
      return content();
    case Field::variables:
      if (effect_.world.find(key) == nullptr) {
        return Views();
      }
      return remembered(field, key);
    case Field::script:
      return effect_.script ? Views{effect_.script->name} : Views();
    case Field::via:
      return effect_.via ? remembered(field, key) : Views();
    case Field::database:
    case Field::file_content:
    case Field::branch:
    case Field::gates:
      return remembered(field, key);
    default:
      return own_subject();
  }
}

Result<EffectSubject::Views> EffectSubject::content() {
  if (effect_.git && effect_.git->commits_index) {
    return remembered(Field::content, "");
  }
  if (has_the_calls_content()) {
    return effect_.script ? Views{effect_.script->text} : effects::contents_of(call_);
  }
  return views_of(effect_.content);
}

Result<EffectSubject::Views> EffectSubject::added_lines() {
  const bool commits = effect_.git && effect_.git->commits_index;
  if (!commits && effect_.kind != EffectKind::writes) {
    return Views();
  }
  const auto text = remembered(commits ? Field::content : Field::added, "");
  HARNESS_TRY(text);
  return base::split_lines(text->front());
}

Result<EffectSubject::Views> EffectSubject::own_subject() {
  if (effect_.doubt) {
    doubt_ = effect_.doubt->message;
    return *effect_.doubt;
  }
  return Views{effect_.subject};
}

Result<EffectSubject::Views> EffectSubject::remembered(Field field, const std::string& key) {
  auto entry = computed_.find({field, key});
  if (entry == computed_.end()) {
    entry = computed_.emplace(std::pair(field, key), compute(field, key)).first;
  }
  const Result<std::string>& text = entry->second;
  if (!text) {
    doubt_ = text.error().message;
    return text.error();
  }
  return Views{*text};
}

Result<std::string> EffectSubject::compute(Field field, const std::string& key) {
  switch (field) {
    case Field::variables:
      return base::join(*effect_.world.find(key), " ");
    case Field::content:
      return effects::committed_text(effect_, context_);
    case Field::added:
      return added_by(effect_, call_, context_);
    case Field::file_content:
      return context_.timeline.text(effect_.subject, effect_.world.history).value_or("");
    case Field::via:
      return base::join(effect_.via->words, " ");
    case Field::database: {
      const Database database =
          configured_database(effect_, effects::command_of(call_), context_).value_or(Database());
      details_["database"] = base::or_else(database.host, database.name);
      if (key == "file") {
        return database.file;
      }
      return key == "host" ? database.host : database.name;
    }
    case Field::gates:
      if (FactSupplier* gate = supplier(FactSource::gate)) {
        return gate->state_of(key, effect_, details_);
      }
      return std::string();
    default:
      return branch_at(effect_, call_, context_);
  }
}

std::span<const policy::PathForms> EffectSubject::paths(Field field) {
  if (field == Field::to) {
    if (destinations_.empty() && !effect_.to.empty()) {
      destinations_.push_back(context_.map.forms(effect_.to));
    }
    return destinations_;
  }
  if (paths_.empty() && policy::is_on_path(effect_.kind)) {
    paths_.push_back(context_.map.forms(effect_.subject));
    if (effect_.spelled != effect_.subject) {
      paths_.push_back(context_.map.forms(effect_.spelled));
    }
  }
  return paths_;
}

Truth EffectSubject::fact(Fact fact) {
  if (source_of(fact) == FactSource::effect) {
    return policy::truth(effect_.facts.has(fact));
  }
  if (const Truth* known = base::lookup(facts_, fact)) {
    return *known;
  }
  const Result<bool> holds = look_up(fact);
  if (!holds) {
    doubt_ = holds.error().message;
    return facts_[fact] = Truth::unknown;
  }
  return facts_[fact] = policy::truth(*holds);
}

Result<bool> EffectSubject::look_up(Fact fact) {
  if (const FactSource source = source_of(fact); source != FactSource::workspace) {
    if (FactSupplier* guard = supplier(source)) {
      return guard->holds(fact, effect_, details_);
    }
    return false;
  }
  switch (fact) {
    case Fact::failed_twice:
      return call_.failures >= 2;
    case Fact::failed_thrice:
      return call_.failures >= 3;
    case Fact::changed:
      return call_.has_changed_content;
    case Fact::stale_fetch:
      return !judged_.has_fetched && has_stale_fetch(effect_, context_);
    case Fact::unmerged:
      return effects::is_unmerged(effect_, context_);
    case Fact::new_branch:
      return effects::is_new_branch(effect_, context_);
    case Fact::in_temp:
      if (effect_.kind == EffectKind::commits || effect_.kind == EffectKind::run) {
        const std::string& folder = effect_.git ? effect_.git->checkout.root : effect_.world.cwd;
        return !effect_.facts.has(Fact::remote) &&
               context_.map.in_temp(folder, effect_.world.history);
      }
      return look_up_path(fact);
    default:
      return look_up_path(fact);
  }
}

Result<bool> EffectSubject::look_up_path(Fact fact) {
  if (!effect_.is_on_local_path()) {
    return false;
  }
  const std::string& path = effect_.subject;
  const History history = effect_.world.history;
  const effects::ProjectMap& map = context_.map;
  switch (fact) {
    case Fact::exists:
      return context_.timeline.exists(path, history);
    case Fact::folder:
      return context_.timeline.kind(path, history) == base::FileKind::folder;
    case Fact::created:
      return context_.timeline.created(path, history);
    case Fact::ignored:
      return map.is_ignored(path);
    case Fact::in_project:
      return map.in_project(path, history);
    case Fact::in_temp:
      return map.in_temp(path, history);
    case Fact::in_git:
      return map.in_git(path);
    case Fact::in_state:
      return map.in_state(path);
    case Fact::own_file:
      return map.is_own_file(path);
    case Fact::holds_project:
      return base::is_within(context_.project.root, path);
    case Fact::holds_home:
      return base::is_within(context_.project.home, path) || path == "/";
    case Fact::to_project:
      return !effect_.to.empty() && map.in_project(effect_.to, history);
    case Fact::to_temp:
      return !effect_.to.empty() && map.in_temp(effect_.to, history);
    case Fact::uncommitted: {
      auto lost = lost_work(context_, effect_);
      HARNESS_TRY(lost);
      lost_ = *std::move(lost);
      if (FactSupplier* checkpoints = supplier(FactSource::checkpoints)) {
        checkpoints->revise_lost_work(effect_, lost_);
      }
      return !lost_.empty();
    }
    default:
      return false;
  }
}

}  // namespace harness::guards
