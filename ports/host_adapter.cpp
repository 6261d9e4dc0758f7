// The adapter's part in a hook call. Its part in setting up is in setup/host_settings.cpp.

#include "ports/host_adapter.hpp"

#include "base/os/file.hpp"
#include "base/os/system.hpp"
#include "base/path.hpp"
#include "ports/all_hosts.hpp"
#include "ports/fields.hpp"
#include "ports/replies.hpp"
#include "ports/tools.hpp"

namespace harness::ports {
namespace {

using effects::ToolCall;

using policy::Trigger;

bool ends_a_call(EventKind kind) {
  return kind == EventKind::after_call || kind == EventKind::call_failed;
}

// What a reminder's `output` is matched against.
std::string output_in(const Json& payload, Names keys) {
  constexpr std::size_t max_matched = 4 * base::mebibyte;
  std::string output;
  for (const auto key : keys) {
    for (const auto text : base::strings_in(field(payload, key))) {
      if (!text.empty()) {
        base::append_part(output, "\n",
                          text.substr(0, max_matched - std::min(max_matched, output.size())));
      }
    }
  }
  return output;
}

// A transcript has the same shape under whichever registration the hook is started.
std::string lineage_of(const std::string& transcript) {
  for (const HostAdapter* host : all_hosts()) {
    if (std::string lineage = host->lineage_in(transcript); !lineage.empty()) {
      return lineage;
    }
  }
  return {};
}

// An event that no host is known to have, and that may be about to run a command.
bool may_run_command(std::string_view event, const Json& payload) {
  const std::string name = base::lower(event);
  const auto is_in_name = [&](const char* word) { return base::contains(name, word); };
  const std::array afterwards = {"post", "after", "result", "complete", "fail", "denied", "finish"};
  return !is_known_event(event) && std::ranges::none_of(afterwards, is_in_name) &&
         command_in(payload) != nullptr;
}

// Older clients of some hosts send the input as JSON inside a text.
Json as_input(Json given, std::string_view text_key) {
  if (!given.is_string() || text_key.empty()) {
    return given;
  }
  if (auto inner = base::parse_json(given.text()); inner && inner->is_object()) {
    return *std::move(inner);
  }
  return Json::object({{std::string(text_key), std::move(given)}});
}

// A subagent may have to give its answer as an object.
std::string final_message_in(const Json& output) {
  std::string message = as_text(output);
  const auto start = std::min(message.find('{'), message.size());
  const Json answer = base::parse_json(std::string_view(message).substr(start)).value_or({});
  for (const auto text : base::strings_in(answer)) {
    base::append_part(message, "\n", text);
  }
  return message;
}

}  // namespace

std::string_view HostAdapter::event_for(EventKind kind) const {
  if (const EventSpec* event = base::find_by(spec_.events, &EventSpec::kind, kind)) {
    return event->name;
  }
  return {};
}

Event HostAdapter::classify(const std::string& name, const Json& payload) const {
  if (const EventSpec* known = base::find_by(spec_.events, &EventSpec::name, name)) {
    // A registration that was converted from another host's still names that host's event.
    const std::string& own_name = field(payload, spec_.payload.event).text();
    const EventSpec* own = base::find_by(spec_.events, &EventSpec::name, own_name);
    return {known->kind, own != nullptr && own->kind == known->kind ? own_name : name};
  }
  if (may_come_before_call(name) || may_run_command(name, payload)) {
    return {EventKind::before_call, std::string(event_for(EventKind::before_call))};
  }
  return {EventKind::ignored, name};
}

Result<Event> HostAdapter::decode(Json payload, const Arrival& arrival) const {
  const PayloadKeys& keys = spec_.payload;
  Event event = classify(arrival.event, payload);
  if (event.kind == EventKind::before_call) {
    auto call = take_call(payload);
    HARNESS_TRY(call);
    // A host that we do not know may pass over a question in silence.
    const auto* shell = std::get_if<effects::RunShell>(&call->action);
    const bool is_stranger = (shell != nullptr && shell->is_guessed) ||
                             (!arrival.event.empty() && !may_come_before_call(arrival.event));
    event.can_ask =
        !is_stranger && (keys.can_ask.empty() || field(payload, keys.can_ask).is_true());
    event.cwd = call->cwd;
    event.call = *std::move(call);
    return event;
  }

  if (event.kind == EventKind::ignored) {
    return Event();
  }
  const auto cwd = cwd_in(payload);
  HARNESS_TRY(cwd);
  event.call = take_trigger(event.kind, payload);
  event.news = news_in(event.kind, payload, event.call ? &*event.call : nullptr);
  if (!event.news && !event.call && event.kind != EventKind::settings_change) {
    return Event();
  }
  event.cwd = *cwd;
  event.session = field(payload, keys.session).text();
  event.file = field(payload, keys.file).text();
  if (ends_a_call(event.kind)) {
    event.output = take_field(payload, keys.output);
  }
  event.offers_to_remember = !payload["permission_suggestions"].items().empty();
  event.can_replace_output = base::has(spec_.replaces_output_at, event.name);
  return event;
}

// Our own if the payload has none, unless that lies outside the host's workspace.
Result<std::string> HostAdapter::cwd_in(const Json& payload) const {
  const Json& given = field(payload, spec_.payload.cwd);
  if ((!given.is_null() && !given.is_string()) || base::contains(given.text(), '\0')) {
    return Error{fmt::format("the payload's `{}` is not a path", spec_.payload.cwd.front())};
  }
  const auto in_our_terms = [](const std::string& path) {
    return base::on_windows || base::has_drive_letter(path) ? base::from_windows_path(path) : path;
  };
  const std::string cwd = in_our_terms(given.text());
  if (cwd.starts_with('/')) {
    return base::resolve_path("/", cwd);
  }
  const auto ours = base::current_folder();
  HARNESS_TRY(ours);
  Strings roots;
  for (const auto root : base::strings_in(field(payload, spec_.payload.roots))) {
    roots.push_back(base::resolve_path(*ours, in_our_terms(std::string(root))));
  }
  const auto holds_us = [&](const std::string& root) {
    return base::is_within(*ours, base::real_path(root));
  };
  if (!roots.empty() && std::ranges::none_of(roots, holds_us)) {
    return base::resolve_path(roots.front(), cwd);
  }
  return base::resolve_path(*ours, cwd);
}

// For want of anything in the payload, the transcript's size: it grows from one call to the next.
std::string HostAdapter::delivery_in(const Json& payload) const {
  const PayloadKeys& keys = spec_.payload;
  for (const Names names : {keys.call_id, keys.moment}) {
    if (const std::string& text = field(payload, names).text(); !text.empty()) {
      return text;
    }
  }
  const std::string& transcript = field(payload, keys.transcript).text();
  if (keys.call_id.empty() && !transcript.empty() && base::exists(transcript)) {
    return std::to_string(base::file_info(transcript).size);
  }
  return {};
}

// Who is acting, and where: a call with no tool.
Result<ToolCall> HostAdapter::caller_in(const Json& payload) const {
  const PayloadKeys& keys = spec_.payload;
  const auto cwd = cwd_in(payload);
  HARNESS_TRY(cwd);
  std::string seat = base::or_else(field(payload, keys.seat).text(), "main");
  if (const KeyValue* builtin = base::find_by(spec_.seats, &KeyValue::key, seat)) {
    seat = builtin->value;
  }
  return ToolCall{
      .cwd = *cwd,
      .seat = std::move(seat),
      .host = std::string(spec_.host),
      .permission_mode = field(payload, keys.permission_mode).text(),
      .session = field(payload, keys.session).text(),
      .id = field(payload, keys.call_id).text(),
      .delivery = delivery_in(payload),
      .agent = field(payload, keys.agent).text(),
      .lineage = [path = field(payload, keys.transcript).text()] { return lineage_of(path); }};
}

// Moves the input out of the payload.
Result<ToolCall> HostAdapter::take_call(Json& payload) const {
  const PayloadKeys& keys = spec_.payload;
  const Json& tool = field(payload, keys.tool);
  if (!tool.is_string() || tool.text().empty()) {
    return Error{fmt::format("the payload has no `{}`", keys.tool.front())};
  }
  Json input = as_input(take_field(payload, keys.input), keys.text_input);
  if (!input.is_object()) {
    return Error{fmt::format("the payload has no `{}` object", keys.input.front())};
  }
  auto call = caller_in(payload);
  HARNESS_TRY(call);
  call->tool = base::trim(tool.text());
  call->input = std::move(input);
  interpret(*call);
  return call;
}

std::optional<ToolCall> HostAdapter::take_trigger(EventKind kind, Json& payload) const {
  const PayloadKeys& keys = spec_.payload;
  const auto as_trigger = [](Result<ToolCall> call, Trigger trigger,
                             std::string text) -> std::optional<ToolCall> {
    if (!call) {
      return std::nullopt;
    }
    call->trigger = trigger;
    call->trigger_text = std::move(text);
    return *std::move(call);
  };

  if (kind == EventKind::session_start) {
    return as_trigger(caller_in(payload), Trigger::session_start,
                      field(payload, keys.source).text());
  }
  if (kind == EventKind::turn_end) {
    return as_trigger(caller_in(payload), Trigger::stop, "");
  }
  if (kind == EventKind::permission) {
    return as_trigger(take_call(payload), Trigger::before_call, "");
  }
  // One host tells of an empty prompt after every call.
  if (const Json& prompt = field(payload, keys.prompt);
      kind == EventKind::prompt && !(prompt == Json(""))) {
    return as_trigger(caller_in(payload), Trigger::prompt, as_text(prompt));
  }
  if (!ends_a_call(kind) || field(payload, keys.is_interrupt).is_true()) {
    return std::nullopt;
  }
  const Trigger trigger = has_failed(kind, payload) ? Trigger::failure : Trigger::after_call;
  std::string output = output_in(payload, keys.output);
  return as_trigger(take_call(payload), trigger, std::move(output));
}

void HostAdapter::interpret(ToolCall& call) const { interpret_by_spec(spec_, call); }

bool HostAdapter::has_failed(EventKind kind, const Json& payload) const {
  const PayloadKeys& keys = spec_.payload;
  const Json& sign = field(payload, keys.failure);
  if (kind == EventKind::call_failed || sign.is_true() || sign.is_object() ||
      sign.integer().value_or(0) != 0) {
    return true;
  }
  const auto tells_of_failure = [&](std::string_view text) {
    const auto at = text.rfind(keys.status_text);
    const char digit = base::char_at(text, at + keys.status_text.size());
    return at != std::string_view::npos && base::is_digit(digit) && digit != '0';
  };
  return !keys.status_text.empty() &&
         std::ranges::any_of(base::strings_in(field(payload, keys.output)), tells_of_failure);
}

std::optional<guards::AgentNews> HostAdapter::news_in(EventKind kind, const Json& payload,
                                                      const ToolCall* call) const {
  const PayloadKeys& keys = spec_.payload;
  guards::AgentNews news{.session = field(payload, keys.session).text()};
  if (kind == EventKind::subagent_stop) {
    news.agent_id = field(payload, keys.agent).text();
    news.seat = field(payload, keys.seat).text();
    news.final_message = field(payload, keys.final_message).text();
    if (news.seat.empty()) {  // a compaction stops like a subagent of no type
      return std::nullopt;
    }
    return news;
  }
  if (!ends_a_call(kind) && kind != EventKind::call_denied) {
    return std::nullopt;
  }

  // A call that was denied or interrupted is not read for the rules.
  ToolCall unread{.cwd = {}, .tool = field(payload, keys.tool).text()};
  if (call == nullptr) {
    interpret(unread);
    call = &unread;
  }
  const auto* dispatch = std::get_if<effects::Dispatch>(&call->action);
  if (dispatch == nullptr) {
    return std::nullopt;
  }
  const Json& output = field(payload, keys.output);
  news.call_id = field(payload, keys.call_id).text();
  news.seat = dispatch->seat;
  news.failed = kind != EventKind::after_call;
  news.agent_id = output["agentId"].text();
  // The default host's object repeats the brief, which may say how to word a verdict.
  if (!output.is_object() || output["content"].is_array()) {
    news.final_message = final_message_in(output);
  }
  return news;
}

Reply HostAdapter::encode(const Event& event, const Response& response) const {
  return reply_in(spec_, event, response);
}

guards::Decision HostAdapter::judge_settings_change(const std::string& /*file*/,
                                                    const policy::Policy& /*policy*/,
                                                    const workspace::Project& /*project*/) const {
  return {};
}

Result<> HostAdapter::check_prompt_is_routine(const Event& /*event*/,
                                              const guards::Approval& /*approval*/,
                                              const workspace::Project& /*project*/) const {
  return Error{fmt::format("{} does not tell why it asks", spec_.title)};
}

std::unique_ptr<RowReader> HostAdapter::row_reader(const std::string& /*path*/,
                                                   Detail /*detail*/) const {
  return nullptr;
}

std::string HostAdapter::lineage_in(const std::string& /*transcript*/) const { return {}; }

}  // namespace harness::ports
