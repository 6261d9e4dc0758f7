#include "effects/place.hpp"

#include <fmt/core.h>

#include "base/path.hpp"
#include "effects/walk.hpp"
#include "shell/unknown.hpp"

namespace harness::effects {

Effect Place::effect(EffectKind kind, std::string subject) const {
  return {.kind = kind, .subject = std::move(subject), .world = world, .origin = origin};
}

Effect Place::on_path(EffectKind kind, std::string_view word) const {
  Effect made = effect(kind);
  if (base::has_drive_letter(word)) {
    made.spelled = base::resolve_path("/", base::from_windows_path(word));
  } else if (word.starts_with('\0')) {  // `$dir/a` may lie anywhere
    made.spelled = base::resolve_path("/", word);
  } else {
    made.spelled = base::resolve_path(world.cwd, word);
  }
  made.facts.set(Fact::unknown, !shell::is_known(made.spelled) || !shell::is_known(word));
  made.facts.set(Fact::swept, context->swept.contains(made.spelled));

  const Timeline& timeline = context->timeline;
  if (is_remote) {
    made.subject = made.spelled;
  } else if (kind == EffectKind::reads || kind == EffectKind::writes || word.ends_with('/')) {
    made.subject = timeline.follow_links(made.spelled, world.history);
  } else {
    const std::string folder(base::parent_path(made.spelled));
    made.subject = base::child_path(timeline.follow_links(folder, world.history),
                                    base::file_name(made.spelled));
  }
  if (!is_remote) {
    made.subject = context->facts.as_stored(std::move(made.subject));
  }
  return made;
}

std::string Place::absolute(std::string_view word) const {
  return on_path(EffectKind::reads, word).subject;
}

bool Place::may_name_folder(std::string_view word) const {
  return is_remote || is_folder(base::resolve_path(world.cwd, word));
}

std::optional<std::string> Place::variable(std::string_view name) const {
  if (is_remote) {
    return std::nullopt;
  }
  if (name == "HOME" && !context->project.home.empty()) {
    return context->project.home;
  }
  if (name == "TMPDIR") {
    return context->map.temp_folder();
  }
  if (context->matcher.in_list("place_variables", name)) {
    return context->facts.variable(std::string(name));
  }
  return std::nullopt;
}

Strings Place::glob(const std::string& pattern) const {
  if (is_remote) {
    return {};
  }
  Strings matches = expand_glob(*this, pattern);
  for (const auto& match : matches) {
    mark_swept(match);
  }
  return matches;
}

void Place::mark_swept(std::string_view word) const {
  context->swept.insert(base::resolve_path(world.cwd, word));
}

void Place::mark_unfinished(std::string_view folder) const {
  context->gaps.add(
      {Gap::Kind::limit, fmt::format("too many files to look at in {}", folder), origin, false});
}

}  // namespace harness::effects
