#include "guards/lost_work.hpp"

#include "base/path.hpp"
#include "shell/unknown.hpp"

namespace harness::guards {
namespace {

using base::is_within;
using workspace::Change;

Result<Strings> discarded(Scene& scene, const Effect& effect) {
  const History history = effect.world.history;
  const auto checkout = scene.checkout_at(effect.subject, history);
  Strings lost;
  if (!checkout || checkout->is_new) {
    return lost;
  }
  const auto& changes = scene.timeline.changes(*checkout->repository, history);
  HARNESS_TRY(changes);
  for (const Change& change : *changes) {
    if (is_within(change.path, effect.subject) && !change.deleted &&
        (change.unstaged || (change.staged && !effect.spares_staged))) {
      lost.push_back(change.path);
    }
  }
  return lost;
}

Result<Strings> deleted_in_place(Scene& scene, const std::string& path, History history,
                                 bool counts_itself) {
  Strings lost;
  const auto add_untracked = [&](const std::string& untracked) {
    if (!scene.in_list("disposable", untracked)) {
      lost.push_back(untracked);
    }
  };
  const bool is_link = scene.facts.info(path).kind == base::FileKind::link;
  workspace::Repository* repository =
      scene.facts.repository_at(is_link ? std::string(base::parent_path(path)) : path);
  if (repository == nullptr) {
    if (counts_itself) {
      add_untracked(path);
    }
    return lost;
  }
  const auto& changes = scene.timeline.changes(*repository, history);
  HARNESS_TRY(changes);
  for (const Change& change : *changes) {
    if (change.ignored && is_within(path, change.path)) {
      return Strings();
    }
    if (change.untracked && is_within(path, change.path)) {
      if (counts_itself) {
        add_untracked(path);
      }
    } else if (!change.ignored && is_within(change.path, path) &&
               scene.timeline.exists(change.path, history)) {
      change.untracked ? add_untracked(change.path) : lost.push_back(change.path);
    }
  }
  return lost;
}

Result<Strings> deleted(Scene& scene, const std::string& path, History history,
                        bool counts_itself) {
  Result<Strings> lost;
  if (scene.facts.info(path).kind != base::FileKind::missing &&
      scene.timeline.exists(path, history) && scene.in_project(path, history)) {
    lost = deleted_in_place(scene, path, history, counts_itself);
  }
  // Work that the line moved here goes too.
  scene.timeline.find(history, [&](const Note& note) {
    if (lost && note.kind == Note::Kind::moved && is_within(note.path, path) &&
        scene.timeline.exists(note.path, history)) {
      const auto moved = deleted(scene, note.text, note.before, counts_itself || note.path != path);
      moved ? base::append(*lost, *moved) : void(lost = moved.error());
    }
    return !lost;
  });
  return lost;
}

}  // namespace

Result<Strings> lost_work(Scene& scene, const Effect& effect, Named named) {
  if (!shell::is_known(effect.subject) || effect.facts.has(Fact::moved)) {
    return Strings();
  }
  if (effect.kind == EffectKind::discards) {
    return discarded(scene, effect);
  }
  const bool counts_itself = named == Named::counted || effect.facts.has(Fact::swept);
  return deleted(scene, effect.subject, effect.world.history, counts_itself);
}

}  // namespace harness::guards
