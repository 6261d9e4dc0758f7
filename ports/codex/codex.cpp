#include "ports/codex/codex.hpp"

#include "base/os/file.hpp"
#include "base/os/system.hpp"
#include "base/path.hpp"
#include "ports/claude_code/settings_validity.hpp"
#include "ports/codex/transcript_rows.hpp"
#include "ports/codex/trust.hpp"
#include "ports/fields.hpp"
#include "ports/transcript_peek.hpp"

namespace harness::ports {
namespace {

constexpr std::string_view no_role = "default";
constexpr std::string_view spawn_tool = "spawn_agent";
constexpr std::string_view sealed_spawn_tool = "collaborationspawn_agent";  // encrypts its brief

// With no role, a task's name stands for the seat. Such a name cannot hold a hyphen.
std::string seat_named(const std::string& role, std::string_view task) {
  if (role == "explorer") {
    return "Explore";
  }
  if (!role.empty() && role != no_role) {
    return role;
  }
  return base::or_else(base::replace_all(task, "_", "-"), no_role);
}

// The model is left out: a seat names one of Claude's.
Json as_agent_input(const Json& spawn) {
  std::string brief = spawn["message"].text();
  for (const Json& item : spawn["items"].items()) {
    brief += "\n" + item["text"].text();
  }
  return Json::object(
      {{"subagent_type", seat_named(spawn["agent_type"].text(), spawn["task_name"].text())},
       {"prompt", brief}});
}

Json header_of(const std::string& transcript) {
  const auto any_row = [](const Json& /*row*/) { return true; };
  return peek_at_transcript(transcript, End::first, "", any_row)["payload"];
}

}  // namespace

std::string codex_seat_of(const std::string& role, const std::string& transcript) {
  const Json header = header_of(transcript);
  return seat_named(role, base::file_name(header["agent_path"].text()));
}

void Codex::interpret(effects::ToolCall& call) const {
  if (call.tool == spawn_tool || call.tool == sealed_spawn_tool) {
    call.input = as_agent_input(call.input);
    if (call.tool == sealed_spawn_tool) {
      call.input.set("sealed", true);
    }
    call.tool = "Agent";
  }
  HostAdapter::interpret(call);
}

// It has one event for both outcomes, and tells a command's status only in its transcript.
bool Codex::has_failed(EventKind kind, const Json& payload) const {
  const PayloadKeys& keys = spec().payload;
  if (field(payload, keys.tool).text() != "Bash") {
    return HostAdapter::has_failed(kind, payload);
  }
  const std::string& id = field(payload, keys.call_id).text();
  const auto ends_call = [&](const Json& row) {
    const Json& item = row["payload"]["item"];
    return item["id"].text() == id && !item["exit_code"].is_null();
  };
  const Json row =
      peek_at_transcript(field(payload, keys.transcript).text(), End::last, id, ends_call);
  return row["payload"]["item"]["exit_code"].integer().value_or(0) != 0;
}

std::optional<guards::AgentNews> Codex::news_in(EventKind kind, const Json& payload,
                                                const effects::ToolCall* /*call*/) const {
  const PayloadKeys& keys = spec().payload;
  guards::AgentNews news{.session = field(payload, keys.session).text()};
  if (kind == EventKind::subagent_stop) {
    news.agent_id = field(payload, keys.agent).text();
    news.seat =
        codex_seat_of(field(payload, keys.seat).text(), payload["agent_transcript_path"].text());
    news.final_message = payload["last_assistant_message"].text();
    return news;
  }
  if (kind == EventKind::after_call && field(payload, keys.tool).text() == spawn_tool) {
    const Json response = base::parse_json(payload["tool_response"].text()).value_or({});
    news.call_id = field(payload, keys.call_id).text();
    news.agent_id = response["agent_id"].text();
    return news;
  }
  return std::nullopt;
}

// It follows the links in its variable before it names a hook by its file.
std::string Codex::user_folder(const std::string& home) const {
  if (const auto chosen = base::variable(std::string(spec().settings.folder_variable).c_str())) {
    return base::real_path(*chosen);
  }
  return HostAdapter::user_folder(home);
}

// In a linked worktree, it takes the hooks of the main checkout.
std::string Codex::file_in_force(const std::string& path, const workspace::Project& project) const {
  if (path == settings_file(Scope::project, project) && project.git_folder.ends_with("/.git") &&
      base::exists(std::string(base::parent_path(path)))) {
    return base::child_path(base::parent_path(project.git_folder), spec().settings.project);
  }
  return path;
}

// It is as strict as Claude Code about a handler's shape, and also refuses unknown keys.
SettingsFaults Codex::faults_in(const std::string& path, const Json& content) const {
  if (!path.ends_with(".json")) {
    return {};
  }
  auto faults = hook_faults(content, spec().entries.all_events);
  for (const auto& [key, value] : content.members()) {
    if (!base::is_one_of(key, {"hooks", "description"})) {
      faults.push_back({key, fmt::format("`{}` is an unknown key", key), "Take it out."});
    }
  }
  return faults;
}

Problems Codex::diagnose(const Installation& installation,
                         const workspace::Project& project) const {
  return codex_trust_problems(installation, project);
}

std::unique_ptr<RowReader> Codex::row_reader(const std::string& path, Detail detail) const {
  return std::make_unique<CodexRows>(path, detail);
}

std::string Codex::lineage_in(const std::string& transcript) const {
  return header_of(transcript)["forked_from_id"].text();
}

}  // namespace harness::ports
