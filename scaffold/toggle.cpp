#include "scaffold/toggle.hpp"

#include "base/hash.hpp"
#include "base/os/file.hpp"
#include "base/path.hpp"
#include "policy/load.hpp"
#include "scaffold/park_hook.hpp"
#include "scaffold/park_policy.hpp"
#include "scaffold/parked.hpp"
#include "scaffold/parts.hpp"

namespace harness::scaffold {
namespace {

using base::child_path;
using workspace::JsonFile;
using workspace::Project;

constexpr std::chrono::seconds patience(20);
constexpr std::string_view shared_settings = ".claude/settings.json";

std::string id_of(const std::string& kind, const std::string& name) {
  return fmt::format("{}/{}", kind == "agent" ? "seat" : kind, name);
}
std::string id_of(const Json& entry) { return id_of(entry["kind"].text(), entry["name"].text()); }

Result<std::size_t> choose(const Strings& ids, std::string wanted, std::string_view adjective) {
  if (wanted.starts_with("agent/")) {
    wanted.replace(0, wanted.find('/'), "seat");
  }
  Strings fitting;
  for (const auto& id : ids) {
    if (id == wanted || id.substr(id.find('/') + 1) == wanted) {
      base::append_once(fitting, id);
    }
  }
  if (fitting.size() > 1) {
    return Error{fmt::format("say which: {}", base::printable(base::join(fitting, " or ")))};
  }
  if (fitting.empty()) {
    return Error{fmt::format("no {}part is named `{}`; `harness toggle list` shows them all",
                             adjective, base::printable(wanted))};
  }
  return static_cast<std::size_t>(std::ranges::find(ids, fitting.front()) - ids.begin());
}

Strings ids_of(const Json& entries) {
  Strings ids;
  for (const Json& entry : entries.items()) {
    ids.push_back(id_of(entry));
  }
  return ids;
}

std::string own_folder(const Project& project) {
  return fmt::format("{}/toggle-{}", project.user_state_folder,
                     base::checksum(project.policy_root));
}

Result<base::File> lock(const Project& project) {
  if (project.user_state_folder.empty()) {
    return Error{"HOME is not set"};
  }
  HARNESS_TRY(base::make_folders(own_folder(project), base::Access::owner_only));
  auto file = base::File::open_to_append(own_folder(project) + "/lock");
  HARNESS_TRY(file);
  HARNESS_TRY(file->lock(patience));
  return file;
}

// Writing JSON loses a person's own layout. So a file's bytes are set aside under a checksum of
// their meaning, and come back when the file means the same again. No bytes stand for no file.
std::string layout_path(const Project& project, const JsonFile& file) {
  return child_path(own_folder(project), base::checksum(file.path() + file.content.dump()));
}

Result<> set_layout_aside(const Project& project, const JsonFile& file) {
  const auto bytes = base::exists(file.path()) ? base::read_file(file.path()) : std::string();
  HARNESS_TRY(bytes);
  return base::write_file(layout_path(project, file), *bytes, base::Access::owner_only);
}

Result<> save_in_old_layout(const Project& project, const JsonFile& file) {
  const auto bytes = base::read_file(layout_path(project, file));
  if (!bytes) {
    return file.save();
  }
  HARNESS_TRY(bytes->empty() ? base::remove_file(file.path())
                             : base::write_file(file.path(), *bytes));
  return base::remove_file(layout_path(project, file));
}

struct Move {
  std::string from;
  std::string to;
};

// All that one toggle changes beside disabled.json, worked out before any of it is written.
struct Change {
  std::vector<Move> moves;
  std::vector<JsonFile> settings;
  std::optional<std::string> policy;
};

Result<> plan_move(Change& change, const Project& project, const std::string& from,
                   const std::string& to) {
  Move move{child_path(project.policy_root, from), child_path(project.policy_root, to)};
  if (base::exists(move.to)) {
    return Error{
        fmt::format("{} exists already; move it out of the way first", base::printable(to))};
  }
  change.moves.push_back(std::move(move));
  return {};
}

Result<> move_all(const std::vector<Move>& moves) {
  for (const auto& [from, to] : moves) {
    HARNESS_TRY(base::make_folders(std::string(base::parent_path(to))));
    HARNESS_TRY(base::rename_file(from, to));
  }
  return {};
}

Strings settings_files() {
  return {std::string(shared_settings), ".claude/settings.local.json", ".codex/hooks.json"};
}

Result<Change> plan_parking_files(const Project& project, const Part& part, Json& entry) {
  Change change;
  for (const auto& path : part.paths) {
    HARNESS_TRY(plan_move(change, project, path, parked_path(path)));
  }
  if (part.kind != "hook") {
    return change;
  }
  Json& registrations = entry.set("registration", Json::array());
  for (const auto& name : settings_files()) {
    auto file = JsonFile::load(child_path(project.policy_root, name));
    HARNESS_TRY(file);
    const JsonFile before = *file;
    for (Json& registration : take_registrations(file->content, part.name)) {
      if (name != shared_settings) {
        registration.set("file", name);
      }
      registrations.push(std::move(registration));
    }
    if (file->changed()) {
      HARNESS_TRY(set_layout_aside(project, before));
    }
    change.settings.push_back(*std::move(file));
  }
  return change;
}

// The loader has the last word on whether the edit works.
Result<> confirm_off(const Project& project, const std::string& text, const Part& part) {
  const auto policy = policy::load_policy(project, {.nearest_text = text});
  if (!policy || std::ranges::any_of(
                     part.kind == "pack" ? packs_of(*policy) : rules_of(*policy),
                     [&](const Part& after) { return after.name == part.name && after.is_on; })) {
    return Error{
        fmt::format("`{}` cannot be parked: an earlier policy locks it, or `overrides` names it "
                    "inside braces, where it must be changed by hand",
                    part.name)};
  }
  return {};
}

Result<Change> plan_parking_policy(const Project& project, const policy::Policy& policy,
                                   const Part& part) {
  if (!part.is_on) {
    return Error{fmt::format("`{}` is off already", part.name)};
  }
  if (project.policy_file != child_path(project.policy_root, workspace::policy_file_name)) {
    return Error{"this project has no policy of its own; `harness install` writes one"};
  }
  Strings rules;
  for (const policy::ActiveRule* active : policy.all_rules()) {
    if (active->rule.pack == part.name) {
      rules.push_back(active->rule.id);
    }
  }
  const auto before = base::read_file(project.policy_file);
  HARNESS_TRY(before);
  const auto after = with_parked(*before, part.name, rules);
  HARNESS_TRY(after);
  HARNESS_TRY(confirm_off(project, *after, part));
  return Change{.policy = *after};
}

Result<> plan_registering(Change& change, const Project& project, const Json& registrations) {
  for (const auto& name : settings_files()) {
    for (const Json& registration : registrations.items()) {
      if (name !=
          (registration["file"].is_null() ? shared_settings : registration["file"].text())) {
        continue;
      }
      const std::string path = child_path(project.policy_root, name);
      if (change.settings.empty() || change.settings.back().path() != path) {
        auto file = JsonFile::load(path);
        HARNESS_TRY(file);
        change.settings.push_back(*std::move(file));
      }
      if (const auto put = restore_registration(change.settings.back().content, registration);
          !put) {
        return Error{fmt::format("{}: {}", name, put.error().message)};
      }
    }
  }
  return {};
}

Result<Change> plan_restoring(const Project& project, const Json& entry) {
  const std::string& root = project.policy_root;
  const std::string& from = entry["from"].text();
  Change change;
  if (is_in_policy(entry)) {
    const auto text = base::read_file(child_path(root, from));
    HARNESS_TRY(text);
    change.policy = without_parked(*text, entry["name"].text());
    return change;
  }
  const std::string folder = ".claude/disabled";
  for (const Part& part : parts_in_files(root, folder)) {
    for (const auto& path : id_of(part.kind, part.name) == id_of(entry) ? part.paths : Strings()) {
      HARNESS_TRY(plan_move(change, project, path, ".claude" + path.substr(folder.size())));
    }
  }
  if (change.moves.empty() && base::exists(child_path(root, parked_path(from)))) {
    HARNESS_TRY(plan_move(change, project, parked_path(from), from));
  }
  if (change.moves.empty() && !base::exists(child_path(root, from))) {
    return Error{
        fmt::format("{} is missing; restore it from git", base::printable(parked_path(from)))};
  }
  HARNESS_TRY(plan_registering(change, project, entry["registration"]));
  return change;
}

Result<> write_policy(const Project& project, const Change& change) {
  const std::string path = child_path(project.policy_root, workspace::policy_file_name);
  if (change.policy) {
    return base::write_file(path, *change.policy);
  }
  return {};
}

std::vector<Part> listed_parts(const Project& project, const policy::Policy& policy) {
  std::vector<Part> parts = packs_of(policy);
  base::append(parts, parts_in_files(project.policy_root, ".claude"));
  return parts;
}

}  // namespace

Result<std::vector<PartState>> list_parts(const Project& project) {
  const auto parked = load_parked(project.policy_root);
  HARNESS_TRY(parked);
  const auto policy = policy::load_policy(project, {.use_cache = false});
  HARNESS_TRY(policy);
  const Strings parked_ids = ids_of(parked->content["disabled"]);
  std::vector<PartState> states;
  for (const Part& part : listed_parts(project, *policy)) {
    if (const std::string id = id_of(part.kind, part.name);
        part.is_on || !base::has(parked_ids, id)) {
      states.push_back({id, part.is_on ? "on" : "off"});
    }
  }
  for (const Json& entry : parked->content["disabled"].items()) {
    states.push_back({id_of(entry), "parked", entry["reason"].text()});
  }
  return states;
}

Result<std::string> disable(const Project& project, const std::string& id,
                            const std::string& reason) {
  const auto held = lock(project);
  HARNESS_TRY(held);
  auto parked = load_parked(project.policy_root);
  HARNESS_TRY(parked);
  const auto policy = policy::load_policy(project, {.use_cache = false});
  HARNESS_TRY(policy);
  std::vector<Part> parts = listed_parts(project, *policy);
  base::append(parts, rules_of(*policy));
  Strings ids;
  for (const Part& part : parts) {
    ids.push_back(id_of(part.kind, part.name));
  }
  const Strings parked_ids = ids_of(parked->content["disabled"]);
  base::append(ids, parked_ids);
  const auto index = choose(ids, id, "");
  HARNESS_TRY(index);
  if (base::has(parked_ids, ids[*index])) {
    return Error{fmt::format("{} is parked already", base::printable(ids[*index]))};
  }

  const Part& part = parts[*index];
  Json entry = Json::object(
      {{"from", part.paths.front()}, {"kind", part.kind}, {"name", part.name}, {"reason", reason}});
  const auto change = is_in_policy(entry) ? plan_parking_policy(project, *policy, part)
                                          : plan_parking_files(project, part, entry);
  HARNESS_TRY(change);
  HARNESS_TRY(set_layout_aside(project, *parked));
  parked->content.find("disabled")->push(std::move(entry));
  HARNESS_TRY(parked->save());
  for (const JsonFile& file : change->settings) {
    HARNESS_TRY(file.save());
  }
  HARNESS_TRY(write_policy(project, *change));
  HARNESS_TRY(move_all(change->moves));
  return ids[*index];
}

Result<std::string> enable(const Project& project, const std::string& id) {
  const auto held = lock(project);
  HARNESS_TRY(held);
  auto parked = load_parked(project.policy_root);
  HARNESS_TRY(parked);
  Json& entries = *parked->content.find("disabled");
  const Strings ids = ids_of(entries);
  const auto index = choose(ids, id, "parked ");
  HARNESS_TRY(index);
  const auto change = plan_restoring(project, entries.items()[*index]);
  HARNESS_TRY(change);
  HARNESS_TRY(move_all(change->moves));
  HARNESS_TRY(write_policy(project, *change));
  for (const JsonFile& file : change->settings) {
    HARNESS_TRY(save_in_old_layout(project, file));
  }
  entries.items().erase(entries.items().begin() + static_cast<std::ptrdiff_t>(*index));
  HARNESS_TRY(save_in_old_layout(project, *parked));
  return ids[*index];
}

}  // namespace harness::scaffold
