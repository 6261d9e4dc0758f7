#include "effects/programs/windows/outputs.hpp"

#include <fmt/core.h>

#include "base/hash.hpp"
#include "base/path.hpp"
#include "effects/verbs/verbs.hpp"
#include "shell/escapes.hpp"
#include "shell/unknown.hpp"

namespace harness::effects {
namespace {

using policy::Output;
using shell::hole;

// The label of a credential that a program prints. Rules see it as a variable of this name.
constexpr const char* credential = "CREDENTIAL";

Findings printing(std::string text) { return {.output = Stream(std::move(text))}; }

// For a command that cannot fail.
Findings surely_printing(std::string text) {
  return {.output = Stream(std::move(text)), .status = shell::Status::succeeded};
}

// A listing of files holds no file's text, so a filter need not have it produced.
bool filters_a_listing(const CommandView& command) {
  return command.input != nullptr && command.input->is_deferred() && command.taken.empty();
}

// With no file to read, or with `-`, a filter reads its input.
std::string all_taken(const CommandView& command) {
  if (filters_a_listing(command)) {
    return {};
  }
  if (command.taken.empty() || base::has(command.call.words, "-")) {
    return command.input_or("") + command.taken;
  }
  return command.taken;
}

std::string value_of(const CommandView& command, const std::string& name) {
  if (const Strings* values = command.place.world.find(name)) {
    return base::join(*values, " ");
  }
  if (!base::is_identifier(name)) {
    return hole();
  }
  return command.place.variable(name).value_or(hole(name));
}

// The agent's shell has variables that we cannot see, so typical secret ones are assumed.
std::string environment(const CommandView& command) {
  Strings names = command.context.policy.list_entries("assumed_variables");
  base::append(names, command.context.facts.variable_names());
  base::append(names, command.context.outside_variables);
  base::append(names, command.place.world.exported_names());
  std::string text = command.place.is_remote ? remote_environment() : "";
  for (const auto& name : names) {
    text += fmt::format("{}={}\n", name, value_of(command, name));
  }
  return text;
}

std::string named_variables(const CommandView& command) {
  std::string text;
  for (const auto& name : command.call.operands) {
    text += value_of(command, name) + "\n";
  }
  return text;
}

// Which name it is never decides what a command touches.
std::string unique_name(const CommandView& command) {
  return base::checksum(std::to_string(command.place.world.history)).substr(0, 6);
}

// mktemp
Findings trace_temp_path(const CommandView& command) {
  const auto& call = command.call;
  std::string folder;
  if (const auto parent = call.last_value("parent")) {
    folder = *parent;
  } else if (call.operands.empty() || call.has("in_temp") || call.has("parent")) {
    folder = command.context.map.temp_folder();
  }
  const std::string pattern = base::first_or(call.operands, "tmp.XXXXXX");
  const std::string path =
      base::child_path(folder, pattern.substr(0, pattern.find("XXX")) + unique_name(command));

  Findings found = surely_printing(path + "\n");
  if (!command.place.is_remote) {
    const auto kind = call.has("directory") ? Change::Kind::made_folder : Change::Kind::wrote;
    found.add(Change{kind, command.absolute(path)});
  }
  return found;
}

// ls
std::string list_operand(const policy::Invocation& call, const Place& place,
                         const std::string& operand) {
  const std::string path = place.absolute(operand);
  if (call.has("itself") || !place.is_folder(path)) {
    return operand + "\n";
  }
  std::string text;
  for (const auto& entry : place.context->timeline.list(path, place.world.history)) {
    if (call.has("all") || !entry.name.starts_with('.')) {
      place.mark_swept(base::child_path(operand, entry.name));
      place.mark_swept(entry.name);
      text += entry.name + "\n";
    }
  }
  return text;
}

Stream listing(const CommandView& command) {
  if (command.call.has("long") || command.place.is_remote) {
    return Stream(hole());
  }
  return Stream::deferred([call = command.invocation, place = command.place] {
    if (call->operands.empty()) {
      return list_operand(*call, place, ".");
    }
    std::string text;
    for (const auto& operand : call->operands) {
      text += list_operand(*call, place, operand);
    }
    return text;
  });
}

// realpath, dirname and basename
std::string path_part(const CommandView& command, Output kind) {
  const Strings& operands = command.call.operands;
  std::string word = base::first_or(operands, hole());
  while (word.size() > 1 && word.ends_with('/')) {
    word.pop_back();
  }
  if (kind == Output::full_path) {
    return command.absolute(word);
  }
  if (word.ends_with('\0')) {  // the hole may hold slashes
    return hole();
  }
  if (kind == Output::folder_name) {
    return base::contains(word, '/') ? std::string(base::parent_path(word)) : ".";
  }
  if (operands.size() == 2) {  // basename a.txt .txt
    return std::string(base::file_name(base::without_suffix(word, operands[1])));
  }
  return std::string(base::file_name(word));
}

}  // namespace

Findings trace_output(const CommandView& command) {
  const Output kind = command.output_kind();
  if (command.call.has("environment_drive") && (kind == Output::content || kind == Output::items)) {
    return printing(environment_items(command, environment(command)));
  }
  const auto arguments = std::span(command.call.words).subspan(1);
  switch (kind) {
    case Output::content:
      if (filters_a_listing(command)) {
        return {.output = *command.input};
      }
      return printing(all_taken(command));
    case Output::derived:
      return printing(shell::only_holes(all_taken(command) + hole()));
    case Output::names:
      return printing(hole()).add(step::Expose{.text = all_taken(command), .names_only = true});
    case Output::summary:
      return printing(hole()).add(
          step::Absorb{all_taken(command) + base::join(command.call.words, " ")});
    case Output::environment:
      return printing(environment(command));
    case Output::variables:
      return printing(named_variables(command));
    case Output::secret:
      return printing(hole(credential));
    case Output::download:
      return printing(downloaded_text());
    case Output::values:
      return printing(given_values(command));
    case Output::items:
      return {.output = found_items(command)};
    case Output::listing:
      return {.output = listing(command)};
    case Output::arguments:
      return surely_printing(shell::echo_output(arguments));
    case Output::formatted:
      return surely_printing(shell::printf_output(arguments));
    case Output::temp_path:
      return trace_temp_path(command);
    case Output::unique_name:
      return surely_printing(unique_name(command) + "\n");
    case Output::joined_path:
      return surely_printing(joined_path(command) + "\n");
    case Output::cwd:
      return surely_printing(command.place.world.cwd + "\n");
    case Output::full_path:
    case Output::folder_name:
    case Output::file_name:
      return surely_printing(path_part(command, kind) + "\n");
    case Output::unknown:
      break;
  }
  return printing(hole());
}

}  // namespace harness::effects
