#include "guards/enforce/passes.hpp"

#include "base/hash.hpp"
#include "base/os/system.hpp"
#include "base/path.hpp"
#include "guards/enforce/decision_log.hpp"
#include "ledger/rotation.hpp"

namespace harness::guards {
namespace {

constexpr const char* spent_ending = ".spent-";

workspace::StateFiles passes_of(const workspace::Project& project) {
  return {project.state_folder, "passes"};
}

// The file holds the time at which it was granted.
bool is_fresh(const std::string& path) {
  const auto granted =
      base::parse_time(base::trim(base::read_file(path, base::mebibyte).value_or("")));
  return granted && *granted <= base::now() && base::now() - *granted <= pass_minutes * 60;
}

}  // namespace

Result<std::vector<Json>> latest_refusals(const workspace::Project& project,
                                          const std::string& id) {
  constexpr std::size_t most = 5;
  std::vector<Json> refusals;
  HARNESS_TRY(read_decisions(project, [&](const Json& entry) {
    if (base::is_one_of(entry["verdict"].text(), {"deny", "ask"}) &&
        entry["id"].text().starts_with(id)) {
      std::erase_if(refusals,
                    [&](const Json& old) { return old["fingerprint"] == entry["fingerprint"]; });
      refusals.insert(refusals.begin(), entry);
      refusals.resize(std::min(refusals.size(), most));
    }
  }));
  if (!refusals.empty()) {
    return refusals;
  }
  if (id.empty()) {
    return Error{"no call has been refused in this project"};
  }
  return Error{fmt::format("no refused call in this project has the id {}", id)};
}

Result<> check_passable(const Json& refusal) {
  if (refusal["no_allow"].is_true()) {
    return Error{
        fmt::format("the organisation's policy gives no pass for {}; whoever manages this "
                    "machine can change that",
                    base::printable(refusal["rule"].text()))};
  }
  return {};
}

Result<> grant_pass(const workspace::Project& project, Json refusal) {
  const std::string fingerprint = refusal["fingerprint"].text();
  if (!base::is_checksum(fingerprint)) {
    return Error{"that line of the log names no call"};
  }
  HARNESS_TRY(check_passable(refusal));
  const workspace::StateFiles passes = passes_of(project);
  HARNESS_TRY(passes.prepare());

  // The ledger gives each line its own of these.
  for (const char* key : {"v", "time", "prev", "event"}) {
    refusal.erase(key);
  }
  refusal.set("verdict", "override");
  refusal.set("step", "granted");
  HARNESS_TRY(ledger::append_rotating(decision_log_path(project), refusal));
  passes.remove_if({"", spent_ending}, std::not_fn(is_fresh));
  return base::write_file(passes.path_of(fingerprint), base::format_time(base::now()) + "\n",
                          base::Access::owner_only);
}

bool spend_pass(const workspace::Project& project, const ToolCall& call) {
  const workspace::StateFiles passes = passes_of(project);
  if (!passes.exists()) {
    return false;
  }
  const std::string pass = passes.path_of(fingerprint(call, project));
  const std::string spent = pass + spent_ending + base::checksum(call.delivery);
  const bool took_it = static_cast<bool>(base::rename_file(pass, spent));
  return (took_it || !call.delivery.empty()) && is_fresh(spent);
}

}  // namespace harness::guards
