#pragma once

#include "guards/names.hpp"
#include "workspace/seats.hpp"

namespace harness::guards {

// A call that starts a subagent, as the roster and the board see it.
struct Assignment {
  Assignment(const effects::Dispatch& dispatch, const policy::Policy& policy,
             const workspace::Project& project, workspace::Facts& facts);

  std::string seat_name;
  std::optional<workspace::Seat> seat;  // none if it is not on the roster
  std::string model;                    // that the call asks for, if it does
  std::vector<policy::Gate> gates;

  // From a `TASK:` line, else the brief's very start, else the first registered task that it
  // mentions.
  std::string task;
  bool task_is_registered = false;
  std::string brief;  // a checksum
};

// What the ledger knows a dispatch by: the host's id for the call, where it gives one.
std::string dispatch_id(const ToolCall& call);

}  // namespace harness::guards
