#include "scaffold/plan.hpp"

#include <array>

#include "base/diff.hpp"
#include "base/formats/front_matter.hpp"
#include "base/os/file.hpp"
#include "base/path.hpp"
#include "guards/board/board.hpp"
#include "policy/load.hpp"
#include "ports/all_hosts.hpp"
#include "ports/setup/registration.hpp"
#include "scaffold/fitting.hpp"
#include "scaffold/park_policy.hpp"
#include "scaffold/parked.hpp"
#include "scaffold/validate.hpp"
#include "workspace/seats.hpp"

namespace harness::scaffold {
namespace {

using base::child_path;

// The seats and the board are written all the same, and would look guarded.
std::string packs_left_off(const std::string& present, const std::string& wanted) {
  const auto theirs = policy::policy_from_text(present);
  const auto ours = policy::policy_from_text(wanted);
  Strings off;
  for (const policy::Pack& pack : theirs&& ours ? ours->packs() : std::vector<policy::Pack>()) {
    if (ours->is_on(pack.name) && !theirs->is_on(pack.name)) {
      off.push_back(pack.name);
    }
  }
  return off.empty() ? ""
                     : fmt::format("off until you add them to `packs`: {}", base::join(off, ", "));
}

bool has_file_for_a_folder(const std::string& path) {
  std::string folder(base::parent_path(path));
  while (!base::exists(folder) && folder != "/") {
    folder = std::string(base::parent_path(folder));
  }
  return base::file_info(base::real_path(folder)).kind != base::FileKind::folder;
}

bool is_parked(const std::string& path, const Json& parked) {
  return std::ranges::any_of(parked.items(), [&](const Json& entry) {
    return !is_in_policy(entry) && entry["from"].text() == path;
  });
}

// The packs and rules that are parked in the file at `path`.
Strings parked_in(const std::string& path, const Json& parked) {
  Strings names;
  for (const Json& entry : parked.items()) {
    if (is_in_policy(entry) && entry["from"].text() == path) {
      names.push_back(entry["name"].text());
    }
  }
  return names;
}

// Parking is no change of the user's: it is left out of each comparison, and kept in what is
// written.
Result<Step> step_for(const Rendered& file, const Plan& plan, const Json& parked, Mode mode) {
  const auto& [path, text] = file;
  const std::string place = child_path(plan.root, path);
  const bool was_installed = base::has(plan.record.paths(), path);
  if (is_parked(path, parked)) {
    return Step{path, Outcome::disabled};
  }
  const auto found = base::read_file(place);
  if (!found && (base::exists(place) || has_file_for_a_folder(place))) {
    return Step{path, Outcome::conflict, "something that is no readable file is in the way"};
  }
  std::string present = found ? *found : "";
  std::string wanted = text;
  for (const auto& name : parked_in(path, parked)) {
    present = without_parked(present, name);
    const auto with = with_parked(wanted, name);
    HARNESS_TRY(with);
    wanted = *with;
  }
  if (!found) {
    return mode == Mode::update && was_installed
               ? Step{path, Outcome::deleted, "`harness scaffold` brings it back"}
               : Step{.path = path, .outcome = Outcome::added, .text = wanted};
  }
  if (base::replace_all(present, "\r\n", "\n") == text) {
    return Step{path, Outcome::kept};
  }
  if (mode == Mode::update && plan.record.matches(path, present)) {
    return Step{.path = path,
                .outcome = Outcome::updated,
                .text = base::replace_all(wanted, "\n", base::line_ending_of(present))};
  }
  if (mode == Mode::update && path == guards::plan_file_name) {
    return Step{path, Outcome::kept, "it holds your tasks"};
  }
  const std::string note =
      path == workspace::policy_file_name ? packs_left_off(present, wanted) : "";
  return Step{path, Outcome::conflict, note, base::unified_diff(path, *found, wanted)};
}

Result<> plan_files(Plan& plan, const std::vector<Rendered>& files, Mode mode) {
  const auto parked = load_parked(plan.root);
  HARNESS_TRY(parked);
  const Json& entries = parked->content["disabled"];
  for (const Rendered& file : files) {
    auto step = step_for(file, plan, entries, mode);
    HARNESS_TRY(step);
    if (step->text || (step->outcome == Outcome::kept && step->note.empty())) {
      plan.record.note(file.path, file.text);
    }
    plan.steps.push_back(*std::move(step));
  }
  for (const auto& path : plan.record.paths()) {
    if (std::ranges::count(files, path, &Rendered::path) == 0 &&
        base::exists(child_path(plan.root, path))) {
      plan.steps.push_back({path, Outcome::obsolete, "no longer asked for; delete or park it"});
    }
  }
  return {};
}

Result<> plan_registration(Plan& plan, const ports::HostAdapter& host) {
  const std::string path(host.spec().settings.project);
  auto file = workspace::JsonFile::load(child_path(plan.root, path));
  HARNESS_TRY(file);
  if (has_file_for_a_folder(file->path())) {
    return Error{fmt::format("{}: a file stands where its folder should be", path)};
  }
  HARNESS_TRY(
      ports::subscribe(host.spec(), file->content, ports::if_missing_in(file->content.dump()))
          .with_context(path + ": "));
  if (const auto key = host.spec().settings.off_switch.key; file->content[key].is_true()) {
    return Error{fmt::format("{}: `{}` is true, so no guard would run; take it out", path, key)};
  }
  const bool merges = file->changed() && base::exists(file->path());
  plan.steps.push_back({path, file->changed() ? Outcome::added : Outcome::kept,
                        merges ? "our hooks, beside all that was there" : ""});
  plan.settings.push_back(*std::move(file));
  return {};
}

Result<> validate_plan(const Plan& plan, std::vector<Rendered> files, const Vars& vars) {
  for (const ports::HostAdapter* host : hosts_of(vars)) {
    Json settings = Json::object();
    HARNESS_TRY(ports::subscribe(host->spec(), settings));
    files.push_back({std::string(host->spec().settings.project), settings.dump("  ")});
  }
  HARNESS_TRY(validate(files));
  std::vector<Rendered> new_seats;
  for (const Step& step : plan.steps) {
    if (step.text && step.path.starts_with(workspace::seats_folder_name)) {
      new_seats.push_back({step.path, *step.text});
    }
  }
  return validate_beside_seats(new_seats, plan.root);
}

}  // namespace

std::string_view name_of(Outcome outcome) {
  constexpr auto names = std::to_array<std::string_view>(
      {"ADDED", "KEPT", "CONFLICT", "UPDATED", "DISABLED", "DELETED", "OBSOLETE"});
  return names.at(static_cast<std::size_t>(outcome));
}

Result<Plan> make_plan(const std::string& root, const Vars& vars, Record record, Mode mode) {
  const auto files = render_files(vars);
  HARNESS_TRY(files);
  Plan plan{root, std::move(record)};
  HARNESS_TRY(plan_files(plan, *files, mode));
  for (const ports::HostAdapter* host : hosts_of(vars)) {
    HARNESS_TRY(plan_registration(plan, *host));
  }
  // Our files are checked by themselves, where the project's own seats are missing.
  const auto alone = render_files(without_own_seats(vars));
  HARNESS_TRY(alone);
  HARNESS_TRY(validate_plan(plan, *alone, vars));
  return plan;
}

Result<PlanWithVars> plan_project(const std::string& root,
                                  const std::optional<std::string>& vars_file, Mode mode,
                                  workspace::Project project) {
  auto record = Record::load(root);
  HARNESS_TRY(record);
  auto vars = vars_file ? load_vars(*vars_file) : record->vars();
  HARNESS_TRY(vars);
  record->note_vars(*vars, vars_file ? base::real_path(*vars_file) : "");

  project.policy_file = child_path(root, workspace::policy_file_name);
  const auto fitted = fit_to_project(*vars, root, project);
  HARNESS_TRY(fitted);
  auto plan = make_plan(root, *fitted, *std::move(record), mode);
  HARNESS_TRY(plan);
  return PlanWithVars{*std::move(plan), *std::move(vars)};
}

Result<> carry_out(const Plan& plan) {
  for (const Step& step : plan.steps) {
    if (step.text) {
      HARNESS_TRY(base::write_file(child_path(plan.root, step.path), *step.text));
    }
  }
  for (const auto& file : plan.settings) {
    HARNESS_TRY(file.save());
  }
  return plan.record.save();
}

}  // namespace harness::scaffold
