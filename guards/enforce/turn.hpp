#pragma once

#include "guards/decide.hpp"
#include "workspace/project.hpp"

// The rules with `on: stop`, which send an agent back before its turn ends. Some hosts would let
// that go on for ever, so it happens once for the same content, and three times in a row at most.
namespace harness::guards {

// At a prompt or a session's start: notes the content that `changed` is measured against.
void begin_turn(const ToolCall& call, const policy::Policy& policy,
                const workspace::Project& project, workspace::Facts& facts);

struct TurnEnd {
  Decision decision;        // `deny` sends the agent back
  std::string notice = {};  // for the person, where the limit let it stop in spite of a rule
};

TurnEnd end_turn(ToolCall call, const policy::Policy& policy, const workspace::Project& project,
                 workspace::Facts& facts);

}  // namespace harness::guards
