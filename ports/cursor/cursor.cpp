#include "ports/cursor/cursor.hpp"

#include "ports/fields.hpp"

namespace harness::ports {
namespace {

// An event that stands for one tool, and has that tool's one input at the top of its payload.
struct ToolEvent {
  std::string_view event;
  std::string_view tool;
  std::string_view key;
};

constexpr auto tool_events = std::to_array<ToolEvent>({
    {"beforeShellExecution", "Shell", "command"},
    {"beforeReadFile", "Read", "file_path"},
});
constexpr std::string_view mcp_event = "beforeMCPExecution";

constexpr std::string_view mcp_prefix = "MCP:";

bool has_event_of_its_own(std::string_view tool) {
  return base::find_by(tool_events, &ToolEvent::tool, tool) != nullptr ||
         tool.starts_with(mcp_prefix);
}

// Gives every payload a tool and an input, where the other hosts have them.
void complete(Json& payload, const PayloadKeys& keys) {
  const std::string event = field(payload, keys.event).text();
  if (const ToolEvent* own = base::find_by(tool_events, &ToolEvent::event, event)) {
    set_field(payload, keys.tool, own->tool);
    set_field(payload, keys.input, Json::object({{std::string(own->key), payload[own->key]}}));
  } else if (event == mcp_event) {
    set_field(payload, keys.tool,
              fmt::format("{}{}", mcp_prefix, field(payload, keys.tool).text()));
  } else if (field(payload, keys.tool).text() == "Shell") {
    // At its own event the command's folder is the `cwd`, and the two have to be the same call.
    for (const char* key : {"cwd", "working_directory"}) {
      if (const Json folder = field(payload, keys.input)[key]; !folder.text().empty()) {
        set_field(payload, keys.cwd, folder);
      }
    }
  }
}

}  // namespace

Result<Event> Cursor::decode(Json payload, const Arrival& arrival) const {
  const PayloadKeys& keys = spec().payload;
  const std::string tool = field(payload, keys.tool).text();
  // Only a registration that was made for Cursor is sure to have the other events too.
  if (const auto main_event = event_for(EventKind::before_call);
      arrival.names_host && field(payload, keys.event).text() == main_event &&
      has_event_of_its_own(tool)) {
    return Event{EventKind::before_call, std::string(main_event)};
  }
  complete(payload, keys);
  auto event = HostAdapter::decode(std::move(payload), arrival);
  HARNESS_TRY(event);
  // It takes a new output only for an MCP tool, and as an object, though it gave a text.
  event->can_replace_output = event->can_replace_output && tool.starts_with(mcp_prefix);
  if (event->can_replace_output && event->output.is_string()) {
    event->output = base::parse_json(event->output.text()).value_or(event->output);
  }
  return event;
}

// Rules see a delete as the command that does the same.
void Cursor::interpret(effects::ToolCall& call) const {
  HostAdapter::interpret(call);
  if (const auto* deletion = std::get_if<effects::DeleteFile>(&call.action)) {
    call.input = Json::object({{"command", as_command(*deletion)}});
  }
}

SettingsFaults Cursor::faults_in(const std::string& /*path*/, const Json& content) const {
  if (!content["version"].integer()) {
    return {{"version", "`version` is not a number", R"(Set "version": 1.)"}};
  }
  return {};
}

Json Cursor::sample_payload(const std::string& cwd, std::string_view tool, Json input) const {
  const PayloadKeys& keys = spec().payload;
  Json payload = HostAdapter::sample_payload(cwd, tool, std::move(input));
  if (const ToolEvent* own =
          base::find_by(tool_events, &ToolEvent::tool, field(payload, keys.tool).text())) {
    set_field(payload, keys.event, own->event);
    payload.set(own->key, take_field(payload, keys.input)[own->key]);
    payload.erase(keys.tool.front());
    payload.erase(keys.input.front());
  }
  return payload;
}

}  // namespace harness::ports
