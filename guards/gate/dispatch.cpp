#include "guards/gate/dispatch.hpp"

#include "base/hash.hpp"
#include "guards/board/board.hpp"

namespace harness::guards {
namespace {

// The task that the brief says it is for, if it says.
std::string declared_task(std::string_view brief) {
  for (auto line : base::split_lines(brief)) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t*#-"), line.size()));
    if (base::equal_ignoring_case(line.substr(0, 5), "task:") && !task_ids_in(line).empty()) {
      return task_ids_in(line).front();
    }
  }
  const auto start = base::trim(brief);
  return base::first_or(task_ids_in(start.substr(0, start.find_first_of(" \n"))));
}

}  // namespace

Assignment::Assignment(const effects::Dispatch& dispatch, const policy::Policy& policy,
                       const workspace::Project& project, workspace::Facts& facts)
    : seat_name(dispatch.seat),
      seat(workspace::find_seat(project.policy_root, seat_name, facts)),
      model(dispatch.model),
      gates(policy.gates()),
      task(declared_task(dispatch.brief)),
      brief(base::checksum(base::join(base::split_words(dispatch.brief), " "))) {
  std::erase_if(gates, [&](const policy::Gate& gate) {
    return !gate.seats || !base::has(*gate.seats, seat_name);
  });

  const Strings named = task.empty() ? task_ids_in(dispatch.brief) : Strings{task};
  if (named.empty()) {
    return;
  }
  const auto files = task_files(project.policy_root, facts);
  const auto registered = std::ranges::find_first_of(named, files, {}, {}, &TaskFile::id);
  if (registered != named.end()) {
    task = *registered;
    task_is_registered = true;
  }
}

std::string dispatch_id(const ToolCall& call) {
  if (!call.id.empty() || call.delivery.empty()) {
    return call.id;
  }
  return base::checksum(fmt::format("{} {} {}", call.session, call.delivery, call.input.dump()));
}

}  // namespace harness::guards
