#pragma once

#include "guards/decide.hpp"

// Answering a host's own prompt. Everywhere else a doubt leaves a call alone; here it leaves the
// prompt. So this side trusts nothing that a project says, and takes only the plainest of shell.
namespace harness::guards {

struct Approval {
  Finding rule;      // the first that approves
  Strings commands;  // each with its words as the program gets them
  bool reads_files = false;
};

// Whether a rule that may approve is in force.
bool can_approve(const policy::Policy& policy);

// For a call that has no gap, only reads inside the project, meets a rule that approves and no
// other. The error says why the prompt stays. It writes nothing.
Result<Approval> approve(const ToolCall& call, const policy::Policy& policy,
                         workspace::Facts& facts);

}  // namespace harness::guards
