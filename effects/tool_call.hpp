#pragma once

#include <functional>

#include "base/formats/json.hpp"
#include "effects/action.hpp"
#include "policy/vocabulary.hpp"

namespace harness::effects {

inline constexpr std::size_t max_command_size = std::size_t{4} << 20U;

// A tool call, or another moment at which rules are tried. `ports/` makes one from a payload.
struct ToolCall {
  std::string cwd;  // absolute
  Action action = {};
  std::optional<Error> fault = {};  // the input lacks what the action needs

  // Only for `tool:` and `input:` rules, and to tell calls apart. A prompt or a session's start has
  // no tool.
  std::string tool = {};
  Json input = Json::object();

  // Where one call of the host's stands for several of one tool, such as a read of three files.
  struct Part {
    Action action;
    std::optional<Error> fault;
    Json input;
  };
  std::vector<Part> parts = {};

  std::string seat = "main";
  std::string host = {};             // its name
  std::string permission_mode = {};  // in the host's words
  std::string session = {};
  std::string id = {};  // the host's, for this one call
  // The same each time that the host starts a hook for this one event, as it does for each
  // registration. Empty where nothing tells that from a new try of the same call.
  std::string delivery = {};
  std::string agent = {};  // the id of the subagent that makes it, if one does

  policy::Trigger trigger = policy::Trigger::before_call;
  std::string trigger_text = {};  // the output, the prompt or the source
  std::uint32_t failures = 0;     // of this same call, in a row

  bool has_changed_content = false;  // in this turn; known only at its end

  // A name that the session shares with the one that it was forked from. It takes a look at the
  // transcript, and is empty where that does not tell.
  std::function<std::string()> lineage = {};
  // Whether this step of a script has been asked about in this conversation, and has then run.
  std::function<bool(const std::string& step)> has_run = {};
};

// Each of its `parts`, as a call of its own.
std::vector<ToolCall> parts_of(const ToolCall& call);

// The shell line of a call that runs one; empty for any other.
std::string_view command_of(const ToolCall& call);

// The command that does the same.
std::string as_command(const DeleteFile& deletion);

// What the call would put somewhere: a command, a file's new text, or all of another tool's input.
std::vector<std::string_view> contents_of(const ToolCall& call);

// One line that tells a person which call this is. It never holds a file's content.
std::string summary_of(const ToolCall& call);

}  // namespace harness::effects
