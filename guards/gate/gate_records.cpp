#include "guards/gate/gate_records.hpp"

#include "base/formats/markdown.hpp"

namespace harness::guards {
namespace {

Result<> record_results(ledger::Writer& writer, const Json& dispatch, const std::string& verdict,
                        const policy::Policy& policy) {
  for (const policy::Gate& gate : policy.gates()) {
    // A gate that is tied to a command passes only by running it.
    if (base::has(dispatch["gates"].items(), Json(gate.name)) &&
        (gate.command.value_or("").empty() || verdict == "fail")) {
      Json line = Json::object(
          {{"kind", "result"}, {"gate", gate.name}, {"result", verdict}, {"source", "seat"}});
      for (const char* key : {"seat", "content", "task", "unit", "tool_use_id"}) {
        line.set(key, dispatch[key]);
      }
      HARNESS_TRY(append_durably(writer, line));
    }
  }
  return {};
}

// The dispatch that an agent came from: by the ledger, or else the only one that it can be.
std::string call_of(const AgentNews& news, const VerifyLedger& ledger) {
  if (const auto launch = ledger.of_agent(news.agent_id, "launch")) {
    return launch->fields["tool_use_id"].text();
  }
  const auto waiting = ledger.waiting_dispatches(news.session, news.seat);
  if (waiting.size() != 1) {
    return {};
  }
  return waiting[0].fields["tool_use_id"].text();
}

Result<> append_line(ledger::Writer& writer, std::vector<Json::Member> fields) {
  return append_durably(writer, Json::object(std::move(fields)));
}

}  // namespace

std::string verdict_in(std::string_view message) {
  std::string verdict;
  for (const base::MarkdownLine& line : base::markdown_lines(message)) {
    const Strings words = base::split_words(base::lower(line.text.substr(0, 200)), " \t*_`#:.,!-");
    if (line.is_fenced || words.size() < 2 || words[0] != "verdict") {
      continue;
    }
    // "VERDICT: pass or fail" repeats the instruction.
    if (base::is_one_of(words[1], {"pass", "fail"}) &&
        !base::is_one_of(base::at_or(words, 2), {"or", "|", "/", "if"})) {
      verdict = words[1];
    }
  }
  return verdict;
}

Result<Json> dispatch_line(const ToolCall& call, const policy::Policy& policy,
                           const workspace::Project& project, workspace::Facts& facts) {
  const auto* dispatch = std::get_if<effects::Dispatch>(&call.action);
  if (dispatch == nullptr || !policy.has(policy::Feature::gate)) {
    return Json();
  }
  const Assignment assignment(*dispatch, policy, project, facts);
  if (!assignment.seat) {
    return Json();
  }
  const auto content = content_id(project, facts);
  HARNESS_TRY(content);
  Strings gates;
  std::ranges::transform(assignment.gates, std::back_inserter(gates), &policy::Gate::name);
  return Json::object({{"kind", "dispatch"},
                       {"seat", assignment.seat_name},
                       {"gates", gates},
                       {"content", *content},
                       {"task", base::text_or_null(assignment.task)},
                       {"unit", unit_of(assignment.task, project, facts)},
                       {"brief", assignment.brief},
                       {"session", call.session},
                       {"tool_use_id", dispatch_id(call)}});
}

Result<> record_news(AgentNews news, const policy::Policy& policy,
                     const workspace::Project& project, workspace::Facts& facts) {
  if (!policy.has(policy::Feature::gate) || !base::exists(verify_ledger_path(project, facts))) {
    return {};
  }
  auto writer = open_verify_ledger(project, facts);
  HARNESS_TRY(writer);
  const auto ledger = VerifyLedger::read(project, facts);
  HARNESS_TRY(ledger);
  std::string verdict = verdict_in(news.final_message);
  if (news.call_id.empty()) {
    news.call_id = call_of(news, *ledger);
  }
  const auto dispatch = ledger->of_call(news.call_id, "dispatch");
  const auto early_report = ledger->of_agent(news.agent_id, "report");
  if (!dispatch) {
    // The event that ties this agent to its dispatch may still be on the way.
    if (news.call_id.empty() && !news.agent_id.empty() && !verdict.empty() && !early_report) {
      return append_line(*writer,
                         {{"kind", "report"}, {"agent_id", news.agent_id}, {"verdict", verdict}});
    }
    return {};
  }
  // A resumed agent stops again, but then it has seen other content.
  if (ledger->of_call(news.call_id, "result") || ledger->of_call(news.call_id, "abort")) {
    return {};
  }
  if (news.failed) {
    return append_line(*writer, {{"kind", "abort"}, {"tool_use_id", news.call_id}});
  }
  if (verdict.empty() && early_report) {
    verdict = early_report->fields["verdict"].text();
  }
  if (!verdict.empty()) {
    return record_results(*writer, dispatch->fields, verdict, policy);
  }
  // It runs in the background, and its verdict will come with its id alone.
  if (!news.agent_id.empty() && !dispatch->fields["gates"].items().empty() &&
      !ledger->of_call(news.call_id, "launch")) {
    return append_line(
        *writer, {{"kind", "launch"}, {"tool_use_id", news.call_id}, {"agent_id", news.agent_id}});
  }
  return {};
}

}  // namespace harness::guards
