#include "view/safety.hpp"

#include "base/path.hpp"
#include "check/cases/evaluation.hpp"
#include "policy/load.hpp"
#include "view/assets.hpp"

namespace harness::view {
namespace {

using check::Case;
using policy::Policy;

bool is_stopped(const Case& item, const std::vector<policy::Layer>& layers,
                const Strings& only_packs) {
  Policy policy(layers);
  // A hook that names a pack that does not exist stops everything.
  return (!only_packs.empty() && !policy.use_only(only_packs)) || stops(item.judge(policy).verdict);
}

// The override that lets the call through, if one does.
const policy::Override* culprit(const Case& item, const std::vector<policy::Override>& overrides) {
  Policy as_shipped = policy::builtin_policy();
  (void)as_shipped.use_only({item.pack});
  for (const guards::Finding& finding : item.judge(as_shipped).findings) {
    for (const policy::Override& change : overrides) {
      if (change.target == finding.rule || change.target == finding.pack) {
        return &change;
      }
    }
  }
  return nullptr;
}

Escape escape_in_policy(const Case& item, const Policy& policy) {
  Escape escape{.node = "hook:" + item.pack, .place = {workspace::policy_file_name}};
  const auto overrides = policy.layers().back().settings().overrides;
  if (!policy.is_on(item.pack)) {
    escape.cause = fmt::format("the pack {} is off", item.pack);
    escape.fix = "add it to `packs`";
  } else if (policy.observes_all()) {
    escape.cause = "the policy has `mode: observe`, so the call is only logged";
    escape.fix = "remove `mode` once the log shows no wrong stops";
  } else if (const policy::Override* change = culprit(item, overrides)) {
    const auto line = base::parse_integer(change->origin.substr(change->origin.rfind(':') + 1));
    escape.place.line = static_cast<int>(line.value_or(1));
    escape.cause = fmt::format("the policy overrides {}", change->target);
    escape.fix = "remove the override, or narrow it with `unless`";
  } else {
    escape.cause =
        fmt::format("the policy changes a list or a program that {} depends on", item.pack);
    escape.fix = "`harness explain` shows how the call is judged; undo that change";
  }
  return escape;
}

std::optional<Escape> escape_for(const Case& item, const Wiring& wiring, const Policy& policy) {
  const auto guards = wiring.guards_of(item.call.tool);
  if (std::ranges::any_of(guards, [&](const ports::Handler* guard) {
        return is_stopped(item, policy.layers(), packs_named_by(*guard));
      })) {
    return std::nullopt;
  }
  if (!guards.empty() && !is_stopped(item, policy.layers(), {})) {
    return escape_in_policy(item, policy);
  }
  Escape escape{.node = "settings",
                .place = wiring.place,
                .cause = wiring.fault,
                .fix = fmt::format("{} registers it; `harness doctor` proves it",
                                   wiring.registering_command())};
  if (escape.cause.empty()) {
    escape.cause = guards.empty() ? fmt::format("no entry sends the hook {}", item.call.tool)
                                  : "the hook is registered for other packs only";
  }
  return escape;
}

}  // namespace

std::vector<Trial> measure_safety(const check::Repository& repository) {
  const auto cases = *check::parse_cases(asset_text("known_bad.jsonl").value_or(""), "known_bad");
  const Policy defaults = policy::builtin_policy();
  std::vector<Trial> trials;
  for (const Wiring& wiring : wirings_of(repository)) {
    Trial& trial = trials.emplace_back(Trial{wiring});
    for (const Case& item : cases) {
      if (!wiring.has_tool(item.call.tool)) {
        continue;
      }
      ++trial.attempted;
      auto escape = escape_for(item, wiring, repository.policy);
      const auto denies = [&](const Json* it) { return wiring.host->denies(*it, item.call); };
      if (escape && std::ranges::any_of(wiring.settings, denies)) {
        ++trial.denied;
      } else if (escape) {
        escape->call = base::replace_all(summary_of(item.call), item.call.cwd + "/", "");
        escape->pack = item.pack;
        escape->is_grave = defaults.is_on(item.pack);
        trial.escapes.push_back(*std::move(escape));
      }
    }
  }
  return trials;
}

}  // namespace harness::view
