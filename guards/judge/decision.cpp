#include "guards/judge/decision.hpp"

namespace harness::guards {
namespace {

constexpr std::size_t max_refusals_shown = 4;

std::string_view opening_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::deny:
      return "Blocked by";
    case Verdict::ask:
      return "Approval needed by";
    default:
      return "Advice from";
  }
}

std::string paragraph_of(const Finding& finding) {
  std::string text =
      fmt::format("{} {}: {}\n", opening_of(finding.verdict), finding.rule, finding.reason);
  if (!finding.matched.empty()) {
    text += fmt::format("Matched: {}\n", finding.matched);
  }
  if (!finding.instead.empty()) {
    text += fmt::format("Instead: {}\n", finding.instead);
  }
  return text;
}

}  // namespace

void Decision::add(Finding finding) {
  std::vector<Finding>& list = finding.is_observed ? observed : findings;
  if (!finding.is_observed) {
    verdict = std::max(verdict, finding.verdict);
  }
  const auto place =
      std::ranges::upper_bound(list, finding.verdict, std::greater(), &Finding::verdict);
  list.insert(place, std::move(finding));
}

bool Decision::refuses_pass() const {
  return std::ranges::any_of(
      findings, [](const Finding& it) { return it.refuses_pass && stops(it.verdict); });
}

std::string Decision::message() const {
  const bool refuses = verdict == Verdict::deny;
  std::string text;
  std::size_t shown = 0;
  for (const Finding& finding : findings) {
    // Beside a refusal, questions and advice would only distract.
    if (refuses && (finding.verdict != verdict || ++shown > max_refusals_shown)) {
      break;
    }
    text += paragraph_of(finding);
  }
  if (refuses && refuses_pass()) {
    text += "The organisation's policy gives no pass for this.\n";
  } else if (refuses && !id.empty()) {
    text += fmt::format(
        "If this call is right, a person can pass it once from their own terminal: "
        "harness allow {}\n",
        id);
  }
  return text;
}

Decision cannot_judge(std::string_view cause, std::string instead) {
  Decision decision;
  decision.add({.rule = unreadable_rule,
                .pack = "harness",
                .reason = base::printable(cause) + ".",
                .instead = std::move(instead)});
  return decision;
}

}  // namespace harness::guards
