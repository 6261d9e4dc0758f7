#include "ports/tools.hpp"

#include "ports/actions.hpp"

namespace harness::ports {
namespace {

using effects::ToolCall;

constexpr std::string_view mcp_prefix = "mcp__";

const HostSpec& default_spec() { return host_specs().front(); }

bool holds(const KeyValue& condition, const Json& input) {
  if (condition.key.empty()) {
    return true;
  }
  const Json& value = input[condition.key];
  if (condition.value.empty()) {
    return !value.is_null() && !(value == Json(false));
  }
  return value.text() == condition.value;
}

const ToolSpec* tool_for(const HostSpec& spec, const ToolCall& call) {
  return base::find_first(spec.tools, [&](const ToolSpec& tool) {
    return tool.name == call.tool && holds(tool.when, call.input);
  });
}

std::string mcp_name(const HostSpec& spec, std::string_view tool) {
  const auto& [prefix, separator, splits_at_last] = spec.mcp;
  if ((prefix.empty() && separator.empty()) || !tool.starts_with(prefix) ||
      tool.starts_with(mcp_prefix)) {
    return std::string(tool);
  }
  const std::string_view name = tool.substr(prefix.size());
  if (separator.empty()) {
    return fmt::format("{}{}__{}", mcp_prefix, spec.host, name);
  }
  const auto at = splits_at_last ? name.rfind(separator) : name.find(separator);
  if (at == std::string_view::npos) {
    return std::string(tool);
  }
  return fmt::format("{}{}__{}", mcp_prefix, name.substr(0, at),
                     name.substr(at + separator.size()));
}

// A line, a list of words, or `{command, args}`. Anything else is left for the action to refuse.
Json as_line(const Json& command) {
  if (command.is_object() && command["args"].is_null()) {
    return command["command"];
  }
  if (!command.is_array() && !command.is_object()) {
    return command;
  }
  std::string line;
  if (command.is_object()) {
    line = base::shell_quote(command["command"].text());
  }
  for (const Json& word : command.is_array() ? command.items() : command["args"].items()) {
    base::append_part(line, " ", base::shell_quote(word.text()));
  }
  return line;
}

// One script, so that what an earlier command writes is known to a later one.
Json as_script(const Json& commands) {
  if (!commands.is_array()) {
    return as_line(commands);
  }
  if (commands.items().size() == 1) {
    return as_line(commands.items().front());
  }
  std::string script;
  for (const Json& command : commands.items()) {
    const Json line = as_line(command);
    if (!line.is_string()) {
      return {};
    }
    script += fmt::format("( :; {}\n)\n", line.text());
  }
  return script;
}

void rename_keys(std::span<const Renaming> renamings, Json& fields) {
  for (const auto& [ours, theirs] : renamings) {
    const auto* key = base::find_first(theirs, [&](auto it) { return !fields[it].is_null(); });
    if (key != nullptr && *key != ours) {
      fields.erase(ours);
      base::find_by(fields.members(), &Json::Member::key, *key)->key = ours;
    }
  }
  for (auto& [key, value] : fields.members()) {
    for (Json& item : value.items()) {
      rename_keys(renamings, item);
    }
  }
}

void reshape_input(const HostSpec& spec, const ToolSpec& tool, Json& input) {
  if (!tool.commands.empty() && !input[tool.commands].is_null()) {
    input.set("command", as_script(input[tool.commands]));
    input.erase(tool.commands);
  }
  rename_keys(tool.input, input);
  for (const auto key : tool.drops) {
    input.erase(key);
  }
  for (const auto& [key, text] : tool.adds) {
    if (input[key].is_null()) {
      input.set(key, text);
    }
  }
  for (const auto prefix : spec.path_prefixes) {
    for (const char* key : {"file_path", "path"}) {
      if (input[key].text().starts_with(prefix)) {
        input.find(key)->text().erase(0, prefix.size());
      }
    }
  }
  if (const auto* seat = base::find_by(spec.seats, &KeyValue::key, input["subagent_type"].text())) {
    input.set("subagent_type", seat->value);
  }
}

void start_in_folder(Names keys, ToolCall& call) {
  const auto* key = base::find_first(keys, [&](auto it) { return call.input[it].is_string(); });
  auto* shell = std::get_if<effects::RunShell>(&call.action);
  if (key == nullptr || shell == nullptr) {
    return;
  }
  shell->folder = call.input[*key].text();
  if (base::contains(shell->folder, '\0')) {
    call.fault = Error{fmt::format("the `{}` of the call has a NUL character", *key)};
  }
}

// Some editing tools have a `command` too, such as `create`.
bool runs_command(const ToolCall& call, const Json& command) {
  const bool names_file = !call.input["path"].is_null() || !call.input["file_path"].is_null();
  return !call.tool.starts_with(mcp_prefix) && !(names_file && base::is_identifier(command.text()));
}

void interpret_undescribed(ToolCall& call) {
  const Json* command = command_in(call.input);
  if (command == nullptr || !runs_command(call, *command)) {
    call.action = effects::Other();
    return;
  }
  const bool is_list = command == &call.input["commands"];
  const Json line = is_list ? as_script(*command) : as_line(*command);
  call.action = effects::RunShell{.command = line.text(), .is_guessed = true};
  if (!line.is_string() || base::contains(line.text(), '\0')) {
    call.fault = Error{fmt::format("the command of the {} call is no text", call.tool)};
  }
  start_in_folder(default_spec().folder_keys, call);
}

// The input for each of the calls that one call stands for; none if it is just the one.
std::vector<Json> inputs_of_parts(const ToolSpec& tool, const Json& input) {
  std::vector<Json> parts;
  if (!tool.each_url.empty()) {
    for (const auto& word : base::split_words(input[tool.each_url].text(), " \t\r\n<>\"'`(),")) {
      if (base::contains(word, "://")) {
        parts.emplace_back(input).set("url", word);
      }
    }
    return parts;
  }
  const auto* key = base::find_first(tool.each, [&](auto it) { return input[it].is_array(); });
  if (key == nullptr) {
    return parts;
  }
  Json rest = input;
  rest.erase(*key);
  for (const Json& item : input[*key].items()) {
    Json& part = parts.emplace_back(rest);
    if (!item.is_object()) {
      part.set(*key, item);
    }
    for (const auto& [name, value] : item.members()) {
      part.set(name, value);
    }
  }
  return parts;
}

void interpret_one(const HostSpec& spec, const ToolSpec& tool, ToolCall& call) {
  reshape_input(spec, tool, call.input);
  if (!tool.as.empty() && std::holds_alternative<std::monostate>(tool.action)) {
    call.tool = tool.as;
    interpret_by_spec(default_spec(), call);
  } else {
    read_action(tool.action, call);
    call.tool = base::or_else(tool.as, call.tool);
  }
  start_in_folder(tool.folder, call);
}

const Json* command_within(const Json& fields, int depth) {
  for (const auto key : default_spec().command_keys) {
    if (const Json& value = fields[key]; value.is_string() || value.is_array()) {
      return &value;
    }
  }
  for (const auto& [key, value] : fields.members()) {
    if (const Json* inner = depth > 0 ? command_within(value, depth - 1) : nullptr) {
      return inner;
    }
  }
  return nullptr;
}

}  // namespace

void interpret_by_spec(const HostSpec& spec, ToolCall& call) {
  const ToolSpec* tool = tool_for(spec, call);
  if (tool == nullptr && base::has(spec.inert_tools, call.tool)) {
    call.action = effects::Other{.is_known = true};
    return;
  }
  if (tool == nullptr && &spec == &default_spec()) {
    interpret_undescribed(call);
    return;
  }
  if (tool == nullptr) {
    if (!describes(default_spec(), call.tool)) {
      call.tool = mcp_name(spec, call.tool);
    }
    interpret_by_spec(default_spec(), call);
    return;
  }

  std::vector<Json> inputs = inputs_of_parts(*tool, call.input);
  if (inputs.size() == 1) {
    call.input = std::move(inputs.front());
  }
  if (inputs.size() <= 1) {
    interpret_one(spec, *tool, call);
    return;
  }
  for (Json& input : inputs) {
    ToolCall part{.cwd = {}, .tool = call.tool, .input = std::move(input)};
    interpret_one(spec, *tool, part);
    call.parts.push_back({std::move(part.action), std::move(part.fault), std::move(part.input)});
  }
  call.tool = tool->as;
  call.action = effects::Other{.is_known = true};
}

bool describes(const HostSpec& spec, std::string_view tool) {
  return base::find_by(spec.tools, &ToolSpec::name, tool) != nullptr ||
         base::has(spec.inert_tools, tool);
}

const Json* command_in(const Json& fields) { return command_within(fields, 2); }

std::pair<std::string, Json> in_hosts_terms(const HostSpec& spec, std::string_view tool,
                                            Json input) {
  const ToolSpec* own = base::find_first(spec.tools, [&](const ToolSpec& it) {
    return it.as == tool && it.when.key.empty() &&
           std::holds_alternative<std::monostate>(it.action);
  });
  if (own == nullptr) {
    return {std::string(tool), std::move(input)};
  }
  for (auto& [key, value] : input.members()) {
    if (const Renaming* renaming = base::find_by(own->input, &Renaming::ours, key)) {
      key = renaming->theirs.front();
    } else if (key == "command" && !own->commands.empty()) {
      key = own->commands;
    }
  }
  return {std::string(own->name), std::move(input)};
}

}  // namespace harness::ports
