#pragma once

#include "guards/decide.hpp"
#include "workspace/project.hpp"

// What is remembered of a conversation from one hook call to the next, in a few small files of the
// state folder. Where they cannot be written, advice is repeated and failures are not counted.
namespace harness::guards {

// Takes out the advice that this agent has had in this conversation, and notes the rest as given.
void drop_advice_given(Decision& decision, const ToolCall& call, const workspace::Project& project);

// For `ToolCall::has_run`.
std::function<bool(const std::string&)> script_steps_run(const ToolCall& call,
                                                         const workspace::Project& project);
// Keeps the steps of scripts that this call is asked about, until an event shows that it ran.
void note_script_steps(const Strings& steps, const ToolCall& call,
                       const workspace::Project& project);

// Brings the memory up to date with a trigger, and gives how often in a row this call has failed.
// Another call, a success, a prompt or a change to the working tree ends a row of failures. A
// compaction forgets the advice that was given.
std::uint32_t remember(const ToolCall& call, const policy::Policy& policy,
                       const workspace::Project& project, workspace::Facts& facts);

// What `turn.hpp` keeps of the conversation's present turn. Null before there is any.
Json read_turn(const ToolCall& call, const workspace::Project& project);
Result<> write_turn(const ToolCall& call, const workspace::Project& project, const Json& turn);

}  // namespace harness::guards
