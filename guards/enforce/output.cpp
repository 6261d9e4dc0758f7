#include "guards/enforce/output.hpp"

#include "guards/enforce/conversation.hpp"
#include "guards/enforce/decision_log.hpp"
#include "guards/secrets/redactor.hpp"

namespace harness::guards {
namespace {

// A picture in base64 may look like a key by chance, and would be ruined.
bool holds_media(const Json& object, std::string_view key) {
  const bool is_media = base::is_one_of(object["type"].text(), {"image", "audio", "base64"}) ||
                        object["isImage"].is_true();
  return key == "base64" || key == "blob" || (is_media && (key == "data" || key == "stdout"));
}

void hide_in(Json& value, const Redactor& redactor, std::set<std::string>& hidden) {
  if (value.is_string()) {
    redactor.hide(value.text(), hidden);
  }
  for (Json& item : value.items()) {
    hide_in(item, redactor, hidden);
  }
  for (auto& [key, member] : value.members()) {
    if (!holds_media(value, key)) {
      hide_in(member, redactor, hidden);
    }
  }
}

}  // namespace

Screening screen_output(const ToolCall& call, Json& output, bool can_replace,
                        const policy::Policy& policy, const workspace::Project& project,
                        workspace::Facts& facts) {
  constexpr auto trigger = policy::Trigger::secret_output;
  if (policy.rules_under(policy::index_key(trigger)).empty()) {
    return {};
  }
  std::set<std::string> hidden;
  hide_in(output, Redactor({policy, project, facts, call.cwd, true}), hidden);
  for (const policy::Policy* as_locked : policy.as_locked()) {
    const auto& rules = as_locked->rules_under(policy::index_key(trigger));
    if (std::ranges::any_of(rules, [](const auto* it) { return it->locked_by.has_value(); })) {
      hide_in(output, Redactor({*as_locked, project, facts, call.cwd, true}), hidden);
    }
  }
  if (hidden.empty()) {
    return {};
  }
  ToolCall shown = call;
  shown.trigger = trigger;
  Decision decision = decide(shown, policy, facts);
  // An observed rule still has the secrets taken out, but says nothing.
  const bool is_silent = decision.findings.empty();
  base::append(decision.findings, std::exchange(decision.observed, {}));
  if (decision.findings.empty()) {
    return {};
  }
  // The call has run, so an override that would stop it can only advise.
  decision.verdict = Verdict::advise;
  for (Finding& finding : decision.findings) {
    finding.verdict = Verdict::advise;
  }

  const Strings labels(hidden.begin(), hidden.end());
  if (!can_replace) {
    const std::string warning = fmt::format(
        "harness: the output of this call showed {} to the model, and the host does not let that "
        "output be redacted. Rotate {}.",
        base::join(labels, ", "), labels.size() == 1 ? "that secret" : "those secrets");
    decision.findings.front().reason = base::after(warning, " ");
    (void)log_decision(call, decision, policy, project, Json::object({{"leaked", labels}}));
    return {.warning = warning};
  }
  (void)log_decision(call, decision, policy, project, Json::object({{"redacted", labels}}));
  if (is_silent) {
    return {.is_changed = true};
  }
  drop_advice_given(decision, call, project);
  return {.is_changed = true, .advice = std::move(decision)};
}

}  // namespace harness::guards
