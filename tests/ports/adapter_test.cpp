#include "base/os/system.hpp"
#include "ports/all_hosts.hpp"
#include "ports/setup/registration.hpp"
#include "ports/tools.hpp"
#include "tests/support/catch.hpp"

namespace harness::ports {
namespace {

using guards::Verdict;

Json json(std::string_view text) { return *base::parse_json(text); }

std::string describe(const effects::Action& action) {
  const auto edits = [](const effects::EditFile& it) {
    std::string text = "edit " + it.path;
    for (const auto& [from, to, everywhere] : it.replacements) {
      text += fmt::format(" {}>{}{}", from, to, everywhere ? "*" : "");
    }
    return text;
  };
  return std::visit(
      base::Overloaded{
          [](const effects::RunShell& it) {
            return (it.dialect == shell::Dialect::bash ? "bash " : "pwsh ") + it.command;
          },
          [](const effects::ReadFile& it) { return "read " + it.path; },
          [](const effects::WriteFile& it) {
            return fmt::format("write {} {}", it.path, it.content);
          },
          edits,
          [](const effects::DeleteFile& it) { return "delete " + it.path; },
          [](const effects::Search& it) {
            return fmt::format("search {} in {} {} lines={}", it.pattern, it.path,
                               base::join(it.globs, "+"), it.shows_lines);
          },
          [](const effects::Patch& it) { return "patch " + it.text; },
          [](const effects::Dispatch& it) {
            return fmt::format("dispatch {} {}", it.seat, it.brief);
          },
          [](const effects::Fetch& it) { return "fetch " + it.url; },
          [](const effects::Other& it) { return std::string(it.is_known ? "inert" : "unmapped"); },
      },
      action);
}

Result<Event> decode(std::string_view host, const Json& payload, bool names_host = false) {
  return host_named(host)->decode(payload, {payload["hook_event_name"].text(), names_host});
}

TEST_CASE("a host's tool becomes an action, under the name that rules use") {
  struct Row {
    const char* host;
    const char* tool;
    const char* input;
    const char* name;
    const char* action;
  };
  const Row row = GENERATE(values<Row>({
      {"claude", "Bash", R"({"command": "ls"})", "Bash", "bash ls"},
      {"claude", "PowerShell", R"({"command": "ls"})", "PowerShell", "pwsh ls"},
      {"claude", "Monitor", R"({"ws": {"url": "ws://localhost"}})", "Monitor", "inert"},
      {"claude", "Write", R"({"file_path": "a", "content": "x"})", "Write", "write a x"},
      {"claude", "Edit",
       R"({"file_path": "a", "old_string": "x", "new_string": "y", "replace_all": true})", "Edit",
       "edit a x>y*"},
      {"claude", "MultiEdit",
       R"({"file_path": "a", "edits": [{"old_string": "x"}, {"new_string": "y"}]})", "MultiEdit",
       "edit a x> >y"},
      {"claude", "NotebookEdit", R"({"notebook_path": "a", "new_source": "x"})", "NotebookEdit",
       "edit a >x"},
      {"claude", "Grep", R"({"pattern": "x", "path": "src", "glob": "*.js,*.ts *.{c,h}"})", "Grep",
       "search x in src *.js+*.ts+*.{c,h} lines=false"},
      {"claude", "Task", R"({"prompt": "Look"})", "Task", "dispatch general-purpose Look"},
      {"claude", "Glob", R"({"pattern": "*"})", "Glob", "inert"},
      {"claude", "mcp__db__query", R"({"sql": "SELECT 1"})", "mcp__db__query", "unmapped"},
      {"codex", "Bash", R"({"command": "ls"})", "Bash", "bash ls"},
      {"codex", "apply_patch", R"({"command": "text"})", "apply_patch", "patch text"},
      {"codex", "view_image", R"({"path": "a.png"})", "Read", "read a.png"},
      {"codex", "spawn_agent", R"({"agent_type": "explorer", "message": "Look"})", "Agent",
       "dispatch Explore Look"},
      {"codex", "collaborationspawn_agent", R"({"task_name": "code_reviewer"})", "Agent",
       "dispatch code-reviewer "},
      {"cursor", "Shell", R"({"command": "ls"})", "Bash", "bash ls"},
      {"cursor", "Write", R"({"path": "a", "contents": "x"})", "Write", "write a x"},
      {"cursor", "StrReplace", R"({"path": "a", "old_string": "x", "new_string": "y"})", "Edit",
       "edit a x>y"},
      {"cursor", "StrReplace", R"({"path": "a", "contents": "y"})", "Edit", "edit a >y"},
      {"cursor", "Delete", R"({"path": "a b"})", "Bash", "delete a b"},
  }));
  CAPTURE(row.host, row.tool);
  const auto event = decode(
      row.host,
      Json::object({{"cwd", "/shop"}, {"tool_name", row.tool}, {"tool_input", json(row.input)}}));
  REQUIRE(event);
  CHECK(event->kind == EventKind::before_call);
  CHECK(event->call->tool == row.name);
  CHECK(describe(event->call->action) == row.action);
  CHECK(!event->call->fault);
}

TEST_CASE("an input that lacks what its action needs is a fault") {
  const auto [tool, input, fault] = GENERATE(table<const char*, const char*, const char*>({
      {"Bash", "{}", "the Bash call has no `command` text in its input"},
      {"Read", R"({"file_path": 1})", "the Read call has no `file_path` text in its input"},
      {"NotebookEdit", "{}", "the NotebookEdit call has no `notebook_path` text in its input"},
      {"Bash", R"({"command": "a\u0000b"})", "the `command` of the call has a NUL character"},
  }));
  CHECK(make_call("/shop", tool, json(input)).fault.value_or(Error()).message == fault);
}

TEST_CASE("a payload is told by its mark") {
  CHECK(host_of(json("{}")).name() == "claude");
  CHECK(host_of(json(R"({"turn_id": "1"})")).name() == "codex");
  CHECK(host_of(json(R"({"cursor_version": "2"})")).name() == "cursor");
  CHECK(host_named("claude-code") == &default_host());
  CHECK(host_named("nobody") == nullptr);
}

TEST_CASE("a slip in an event's name does not switch the guard off") {
  const auto [event, blocks] = GENERATE(table<const char*, bool>({
      {"", true},
      {"PreToolUse", true},
      {"pre_tool_use", true},
      {"PreTooUse", true},
      {"beforeReadFile", true},
      {"PostToolUse", false},
      {"Stop", false},
      {"Notification", false},
      {"afterShellExecution", false},
  }));
  CAPTURE(event);
  CHECK(may_come_before_call(event) == blocks);
}

TEST_CASE("an event after a call carries its trigger") {
  using policy::Trigger;
  const auto [fields, trigger, text] = GENERATE(table<const char*, Trigger, const char*>({
      {R"("hook_event_name": "PostToolUse", "tool_response": {"stdout": "a", "stderr": "b"})",
       Trigger::after_call, "a\nb"},
      {R"("hook_event_name": "PostToolUseFailure", "error": "no")", Trigger::failure, "no"},
      {R"("hook_event_name": "UserPromptSubmit", "prompt": "Go")", Trigger::prompt, "Go"},
      {R"("hook_event_name": "SessionStart", "source": "compact")", Trigger::session_start,
       "compact"},
  }));
  const auto event = decode(
      "claude",
      json(fmt::format(
          R"({{"cwd": "/shop", "tool_name": "Bash", "tool_input": {{"command": "ls"}}, {}}})",
          fields)));
  REQUIRE((event && event->call));
  CHECK(event->call->trigger == trigger);
  CHECK(event->call->trigger_text == text);
}

TEST_CASE("under Cursor's own registration, a shell call is judged at its own event alone") {
  const Json payload = json(R"({"hook_event_name": "preToolUse", "workspace_roots": ["/shop"],
                                "tool_name": "Shell", "tool_input": {"command": "ls"}})");
  CHECK(!decode("cursor", payload, true)->call);
  CHECK(decode("cursor", payload, false)->call->cwd == "/shop");
}

TEST_CASE("a verdict is put as the host honours it") {
  struct Row {
    const char* host;
    const char* event;
    Verdict verdict;
    int status;
    std::string out;  // a part of it
  };
  const Row row = GENERATE(values<Row>({
      {"claude", "PreToolUse", Verdict::allow, 0, ""},
      {"claude", "PreToolUse", Verdict::advise, 0, "additionalContext"},
      {"claude", "PreToolUse", Verdict::ask, 0, R"("permissionDecision":"ask")"},
      {"claude", "PreToolUse", Verdict::deny, 2, ""},
      {"codex", "PreToolUse", Verdict::ask, 2, ""},
      {"cursor", "preToolUse", Verdict::allow, 0, R"({"permission":"allow"})"},
      {"cursor", "preToolUse", Verdict::ask, 2, R"("permission":"deny")"},
      {"cursor", "beforeShellExecution", Verdict::ask, 2, R"("permission":"deny")"},
      {"cursor", "beforeShellExecution", Verdict::deny, 2, R"("permission":"deny")"},
  }));
  CAPTURE(row.host, row.event, name_of(row.verdict));
  Response response;
  if (row.verdict != Verdict::allow) {
    response.decision.add({"a.rule", "pack", row.verdict, "A reason."});
  }
  const Reply reply = host_named(row.host)->encode({EventKind::before_call, row.event}, response);
  if (base::on_windows && !host_named(row.host)->spec().replies.deny_on_windows.empty()) {
    CHECK(reply.status == 0);
    CHECK(base::contains(reply.out, R"("deny")") == stops(row.verdict));
    return;
  }
  CHECK(reply.status == row.status);
  CHECK(base::contains(reply.out, row.out));
  CHECK(reply.out.empty() == row.out.empty());
  CHECK(base::contains(reply.err, "A reason.") == (row.status != 0));
}

TEST_CASE("a host that is only a description works") {
  static constexpr std::string_view command[] = {"cmd"};  // NOLINT(*-avoid-c-arrays)
  static constexpr std::array<std::string_view, 4> keys = {"event", "at", "call.name", "call.args"};
  static constexpr Names names = keys;
  static constexpr std::array events = {EventSpec{"BeforeTool", EventKind::before_call}};
  static constexpr std::array tools = {ToolSpec{.name = "run", .action = ShellKeys{command}}};
  static constexpr std::array subscriptions = {KeyValue{"BeforeTool", "*"}};
  static constexpr HostSpec spec{.host = "plain",
                                 .entries = {.fail_closed = {"closed", "true"}},
                                 .payload = {.event = names.subspan(0, 1),
                                             .cwd = names.subspan(1, 1),
                                             .tool = names.subspan(2, 1),
                                             .input = names.subspan(3, 1)},
                                 .events = events,
                                 .subscriptions = subscriptions,
                                 .tools = tools};
  const HostAdapter host(spec);
  const auto event = host.decode(host.sample_payload("/shop", "run", json(R"({"cmd": "ls"})")), {});
  REQUIRE(event);
  CHECK(describe(event->call->action) == "bash ls");

  Json settings = Json::object();
  REQUIRE(subscribe(spec, settings));
  const Json& handler = settings["hooks"]["BeforeTool"].items().at(0)["hooks"].items().at(0);
  CHECK(handler["command"].text().ends_with("harness hook --host plain || exit 2"));
  CHECK(handler["closed"].is_true());
}

TEST_CASE("every description is whole") {
  for (const HostAdapter* host : all_hosts()) {
    const HostSpec& spec = host->spec();
    CAPTURE(std::string(spec.host));
    CHECK(
        (spec.entries.fail_closed.key.empty() || base::parse_json(spec.entries.fail_closed.value)));
    CHECK((spec.asks_at.empty() || !spec.replies.ask.empty()));
    CHECK(!spec.guarded.empty());
    for (const auto& [event, matcher] : spec.subscriptions) {
      CHECK(base::find_by(spec.events, &EventSpec::name, event) != nullptr);
    }
    for (const ToolSpec& tool : spec.tools) {
      CAPTURE(std::string(tool.name));
      CHECK((tool.as.empty() || describes(default_host().spec(), tool.as)));
    }
  }
}

}  // namespace
}  // namespace harness::ports
