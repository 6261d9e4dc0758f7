#include "guards/briefing.hpp"

#include "guards/judge/finding.hpp"

namespace harness::guards {

std::optional<Finding> briefing(const policy::Policy& policy) {
  std::string line;
  for (const policy::ActiveRule* active : policy.all_rules()) {
    if (policy.is_in_force(*active) && !active->is_observed && !active->rule.brief.empty()) {
      base::append_part(line, "; ", with_lists_filled(active->rule.brief, policy));
    }
  }
  if (line.empty()) {
    return std::nullopt;
  }
  return Finding{.rule = "harness.briefing",
                 .pack = "harness",
                 .verdict = Verdict::advise,
                 .reason = base::printable(fmt::format("In this project, {}.", line))};
}

std::string switched_off_by_project(const policy::Policy& policy) {
  const auto trusted = std::span(policy.layers()).first(policy.trusted_layers());
  const policy::Policy without({trusted.begin(), trusted.end()});
  const auto strength = [](const policy::ActiveRule& active) {
    // A question still stops the call.
    return active.is_observed ? Verdict::allow : std::min(active.verdict, Verdict::ask);
  };
  struct Tally {
    std::size_t in_force = 0;
    Strings off;
  };
  std::map<std::string, Tally> by_pack;
  const auto now = policy.all_rules();
  const auto before = without.all_rules();
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (without.is_in_force(*before[i]) && strength(*before[i]) > Verdict::allow) {
      Tally& tally = by_pack[before[i]->rule.pack];
      ++tally.in_force;
      if (strength(*now[i]) < strength(*before[i])) {
        tally.off.push_back(before[i]->rule.id);
      }
    }
  }
  Strings names;
  for (const auto& [pack, tally] : by_pack) {
    const bool is_whole = tally.off.size() == tally.in_force && tally.in_force > 1;
    base::append(names, is_whole ? Strings{fmt::format("all of `{}`", pack)} : tally.off);
  }
  if (names.empty()) {
    return {};
  }
  return fmt::format("the project's policy switches off {}", base::join(names, ", "));
}

}  // namespace harness::guards
