#include "app/handlers.hpp"

#include "base/os/process.hpp"
#include "base/os/system.hpp"
#include "guards/briefing.hpp"
#include "guards/checkpoints/aftermath.hpp"
#include "guards/checkpoints/save.hpp"
#include "guards/enforce/conversation.hpp"
#include "guards/enforce/decision_log.hpp"
#include "guards/enforce/enforce.hpp"
#include "guards/enforce/output.hpp"
#include "guards/enforce/turn.hpp"
#include "guards/graph_stale.hpp"
#include "guards/repair.hpp"
#include "policy/load.hpp"
#include "ports/setup/checkup.hpp"
#include "sessions/learn/drafting.hpp"

namespace harness::app {
namespace {

using guards::Decision;
using ports::EventKind;
using ports::Response;

Decision decide_without_policy(HookContext& hook) {
  const Error& problem = hook.policy.error();
  if (const auto breakage = policy::find_breakage(hook.project)) {
    return guards::decide_while_broken(*hook.event.call, *breakage, problem, hook.facts);
  }
  return guards::cannot_judge(problem.message);
}

Result<Response> before_call(HookContext& hook) {
  effects::ToolCall& call = *hook.event.call;
  const bool is_probe = call.session == ports::probe_session;
  if (!hook.policy) {
    const Decision decision = decide_without_policy(hook);
    if (is_probe) {
      return Response{decision};
    }
    return Response{enforce(call, decision, policy::builtin_policy(), hook.project, hook.facts)};
  }
  if (is_probe) {
    return Response{guards::decide(call, *hook.policy, hook.facts)};
  }
  call.failures = guards::remember(call, *hook.policy, hook.project, hook.facts);
  call.has_run = guards::script_steps_run(call, hook.project);
  return Response{guards::decide_and_enforce(call, *hook.policy, hook.project, hook.facts)};
}

// Silence leaves the host's prompt.
Result<Response> permission(HookContext& hook) {
  if (!hook.policy || !guards::can_approve(*hook.policy)) {
    return Response();
  }
  const effects::ToolCall& call = *hook.event.call;
  const auto approval = guards::approve(call, *hook.policy, hook.facts);
  if (!approval || !hook.host.check_prompt_is_routine(hook.event, *approval, hook.project)) {
    return Response();
  }
  const Decision decision{guards::Verdict::approve, {approval->rule}};
  if (call.session != ports::probe_session) {
    (void)log_decision(call, decision, *hook.policy, hook.project);
  }
  return Response{decision};
}

Decision advice(HookContext& hook) {
  if (!hook.event.call || !hook.policy) {
    return {};
  }
  effects::ToolCall& call = *hook.event.call;
  if (call.tool.empty()) {
    guards::begin_turn(call, *hook.policy, hook.project, hook.facts);
  }
  call.failures = guards::remember(call, *hook.policy, hook.project, hook.facts);
  return enforce(call, guards::decide(call, *hook.policy, hook.facts), *hook.policy, hook.project,
                 hook.facts);
}

// In a process of its own: the viewer is no part of the hook, and cannot make it fail.
void refresh_graph(const std::string& root) {
  const std::string binary = base::or_else(base::executable_path(), "harness");
  (void)base::run_and_capture({.arguments = {binary, "view", "scan", root},
                               .input = "",
                               .timeout = std::chrono::seconds(15)});
}

// After a call or a subagent has ended, and after a prompt.
Result<Response> follow_up(HookContext& hook) {
  HARNESS_TRY(hook.policy);
  const ports::Event& event = hook.event;
  const Response response{advice(hook)};
  if (event.call &&
      guards::leaves_graph_stale(*event.call, *hook.policy, hook.project, hook.facts)) {
    refresh_graph(hook.project.policy_root);
  }
  if (event.news) {
    HARNESS_TRY(record_news(*event.news, *hook.policy, hook.project, hook.facts));
  }
  return response;
}

// If this fails, the host shows the output as it was. So nothing else stands in redaction's way.
Result<Response> after_call(HookContext& hook) {
  ports::Event& event = hook.event;
  if (!event.call) {
    return follow_up(hook);
  }
  const std::optional<policy::Policy> builtin =
      hook.policy ? std::nullopt : std::optional(policy::builtin_policy());
  const policy::Policy& policy = builtin ? *builtin : *hook.policy;
  guards::Screening screening = guards::screen_output(
      *event.call, event.output, event.can_replace_output, policy, hook.project, hook.facts);
  base::append_part(screening.warning, "\n",
                    guards::close_after(*event.call, policy, hook.project, hook.facts));
  Result<Response> rest = follow_up(hook);
  if (!screening.is_changed && screening.warning.empty()) {
    return rest;
  }
  Response response = std::move(rest).value_or({});
  for (guards::Finding& finding : screening.advice.findings) {
    response.decision.add(std::move(finding));
  }
  (policy.observes_all() ? response.notice : response.warning) = base::trim(screening.warning);
  if (screening.is_changed) {
    response.output = std::move(event.output);
  }
  return response;
}

Result<Response> session_start(HookContext& hook) {
  if (hook.policy && hook.event.session != ports::probe_session) {
    effects::CallContext context(hook.project, *hook.policy, hook.facts);
    guards::warm_up(context);
    guards::announce_log(hook.project);
  }
  Decision decision = advice(hook);
  if (auto line = hook.policy ? guards::briefing(*hook.policy) : std::nullopt) {
    decision.add(*std::move(line));
  }
  Response response{std::move(decision),
                    ports::check_at_session_start(hook.host, hook.project, hook.policy)};
  if (hook.policy && hook.policy->observes_all()) {
    response.notice = std::exchange(response.warning, "");
  }
  if (const auto off = hook.policy ? guards::switched_off_by_project(*hook.policy) : "";
      !off.empty()) {
    base::append_part(response.notice, "\n", fmt::format("harness: {}.", off));
  }
  return response;
}

Result<Response> settings_change(HookContext& hook) {
  // A policy that does not load cannot have switched the veto off.
  const policy::Policy policy = std::move(hook.policy).value_or(policy::builtin_policy());
  const ports::Event& event = hook.event;
  const Decision decision = hook.host.judge_settings_change(event.file, policy, hook.project);
  if (stops(decision.verdict)) {
    const effects::ToolCall change{.cwd = event.cwd,
                                   .tool = event.name,
                                   .input = Json::object({{"file_path", event.file}}),
                                   .host = std::string(hook.host.name())};
    (void)log_decision(change, decision, policy, hook.project);
  }
  return Response{decision};
}

Result<Response> turn_end(HookContext& hook) {
  HARNESS_TRY(hook.policy);
  auto [decision, notice] =
      guards::end_turn(*hook.event.call, *hook.policy, hook.project, hook.facts);
  if (!stops(decision.verdict) && hook.host.spec().transcripts.can_be_forked) {
    HARNESS_TRY(sessions::learn::drain_at_stop(*hook.policy, hook.project, hook.event.session));
  }
  return Response{.decision = std::move(decision), .notice = std::move(notice)};
}

struct Handler {
  EventKind kind;
  Result<Response> (*run)(HookContext&);
};

constexpr auto handlers = std::to_array<Handler>({
    {EventKind::before_call, before_call},
    {EventKind::permission, permission},
    {EventKind::after_call, after_call},
    {EventKind::call_failed, after_call},
    {EventKind::call_denied, follow_up},
    {EventKind::subagent_stop, follow_up},
    {EventKind::prompt, follow_up},
    {EventKind::session_start, session_start},
    {EventKind::settings_change, settings_change},
    {EventKind::turn_end, turn_end},
});

}  // namespace

Result<Response> handle(HookContext& context) {
  const ports::Event& event = context.event;
  const Handler* handler = base::find_by(handlers, &Handler::kind, event.kind);
  const bool comes_again = event.kind == EventKind::before_call && !event.call;
  if (handler == nullptr || comes_again) {
    return Response();
  }
  context.project = workspace::locate_project(event.cwd, context.facts);
  context.policy = policy::load_policy(context.project, {.only_packs = context.only_packs});
  return handler->run(context);
}

}  // namespace harness::app
