#include "effects/tool_call.hpp"

#include <fmt/core.h>

#include "effects/programs/patch.hpp"

namespace harness::effects {

std::vector<ToolCall> parts_of(const ToolCall& call) {
  if (call.parts.empty()) {
    return {};
  }
  ToolCall caller = call;
  caller.parts.clear();
  caller.input = {};
  std::vector<ToolCall> parts;
  for (const auto& [action, fault, input] : call.parts) {
    ToolCall& part = parts.emplace_back(caller);
    part.action = action;
    part.fault = fault;
    part.input = input;
  }
  return parts;
}

std::string_view command_of(const ToolCall& call) {
  if (const auto* shell = std::get_if<RunShell>(&call.action)) {
    return shell->command;
  }
  return {};
}

std::string as_command(const DeleteFile& deletion) {
  return "rm -r -- " + base::shell_quote(deletion.path);
}

std::vector<std::string_view> contents_of(const ToolCall& call) {
  using Texts = std::vector<std::string_view>;
  if (call.trigger == policy::Trigger::prompt) {
    return {call.trigger_text};
  }
  if (call.fault && std::holds_alternative<Other>(call.action)) {
    return {};
  }
  return std::visit(base::Overloaded{
                        [](const RunShell& shell) { return Texts{shell.command}; },
                        [](const WriteFile& write) { return Texts{write.content}; },
                        [](const EditFile& edit) {
                          Texts texts;
                          for (const auto& replacement : edit.replacements) {
                            texts.emplace_back(replacement.to);
                          }
                          return texts;
                        },
                        [&](const auto& /*other*/) { return base::strings_in(call.input); },
                    },
                    call.action);
}

std::string summary_of(const ToolCall& call) {
  if (call.tool.empty()) {  // a prompt is the user's own, and goes into no log
    return std::string(name_of(call.trigger));
  }
  if (!call.parts.empty()) {
    Strings lines;
    std::ranges::transform(parts_of(call), std::back_inserter(lines), summary_of);
    return base::join(lines, "; ");
  }
  const auto with = [&](std::string_view detail) {
    return fmt::format("{} {}", call.tool, detail);
  };
  return std::visit(base::Overloaded{
                        [](const RunShell& shell) {
                          if (shell.folder.empty()) {
                            return shell.command;
                          }
                          return fmt::format("cd {}; {}", base::shell_quote(shell.folder),
                                             shell.command);
                        },
                        [](const DeleteFile& deletion) { return as_command(deletion); },
                        [&](const ReadFile& read) { return with(read.path); },
                        [&](const WriteFile& write) { return with(write.path); },
                        [&](const EditFile& edit) { return with(edit.path); },
                        [&](const Patch& patch) {
                          std::string words = call.tool;
                          for (const FilePatch& file : parse_patch(patch.text).value_or({})) {
                            words += " " + file.path;
                          }
                          return words;
                        },
                        [&](const auto& /*other*/) { return with(call.input.dump()); },
                    },
                    call.action);
}

}  // namespace harness::effects
