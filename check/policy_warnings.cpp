#include "check/policy_warnings.hpp"

#include "base/glob.hpp"
#include "ports/all_hosts.hpp"

namespace harness::check {
namespace {

using policy::Condition;
using policy::Field;

Strings usual_tools() {
  const ports::HostSpec& spec = ports::default_host().spec();
  Strings names(spec.inert_tools.begin(), spec.inert_tools.end());
  for (const ports::ToolSpec& tool : spec.tools) {
    names.emplace_back(tool.name);
  }
  return names;
}

// A newer host may have any tool, so only a name that is known to be another's is wrong.
std::string fault_in_tool(std::string_view name) {
  const Strings usual = usual_tools();
  if (base::has(usual, name) || name.starts_with("mcp__")) {
    return {};
  }
  if (base::contains_any(name, "|(, ")) {
    return "a tool is matched by its name alone; list several as `[Edit, Write]`";
  }
  for (const ports::HostSpec& spec : ports::host_specs()) {
    const ports::ToolSpec* own = base::find_by(spec.tools, &ports::ToolSpec::name, name);
    if (own != nullptr && !own->as.empty()) {
      return fmt::format("rules see that tool as `{}`, whatever the host", own->as);
    }
  }
  const auto is_close = [&](const auto& known) { return base::edit_distance(known, name) <= 1; };
  const std::string* meant = base::find_first(usual, is_close);
  return meant != nullptr ? fmt::format("the tool is called `{}`", *meant) : "";
}

std::string fault_in_command(std::string_view glob) {
  const Strings words = base::split_words(glob);
  const auto is_option = [](const std::string& word) { return word.starts_with('-'); };
  if (!words.empty() && base::contains(words.front(), '/')) {
    return "a program is matched by its name, without its folder";
  }
  if (!base::has_glob(base::first_or(words)) && base::contains_any(glob, "|;&")) {
    return "each command of a line is matched by itself";
  }
  if (std::ranges::any_of(words, is_option)) {
    return "options are not among a command's first words; put them under `flags`";
  }
  return glob.ends_with(":*") && words.size() == 1 ? "`:*` is Claude Code's way; leave it out" : "";
}

std::string fault_among(std::string_view glob, const Strings& names) {
  const auto matches = [&](const std::string& name) { return base::glob_matches(glob, name); };
  return std::ranges::any_of(names, matches) ? ""
                                             : "there is none such" + base::suggest(glob, names);
}

std::string fault_in_host(std::string_view glob) {
  Strings hosts;
  for (const ports::HostSpec& spec : ports::host_specs()) {
    hosts.emplace_back(spec.host);
  }
  return fault_among(glob, hosts);
}

// Empty if something can match it.
std::string fault_in(Field field, std::string_view glob) {
  switch (field) {
    case Field::tool:
      return base::has_glob(glob) && !base::contains(glob, '(') ? "" : fault_in_tool(glob);
    case Field::run:
    case Field::wrapper:
      return fault_in_command(glob);
    case Field::host:
      return fault_in_host(glob);
    case Field::gates:
      return fault_among(glob, {"pass", "fail", "stale", "none"});
    case Field::contacts:
      return base::contains(glob, '/') ? "it takes the name of a machine, and no URL" : "";
    case Field::prints:
      return glob.starts_with('$') ? "a variable is named without its `$`" : "";
    default:
      return policy::holds_paths(field) && (glob.starts_with("$") || glob.starts_with("../"))
                 ? "a path starts at the project's root, at `~` or at `/`"
                 : "";
  }
}

std::optional<policy::EffectKind> effect_needed_by(const Condition& condition) {
  const auto kind =
      condition.kind == Condition::Kind::test ? effect_of(condition.field) : std::nullopt;
  const bool stands_beside_any =
      kind == policy::EffectKind::tool || kind == policy::EffectKind::run;
  return stands_beside_any ? std::nullopt : kind;
}

void find_faults(const Condition& condition, const policy::Policy& policy, Strings& faults) {
  for (const policy::Pattern& pattern : condition.patterns) {
    if (pattern.kind != policy::Pattern::Kind::glob &&
        pattern.kind != policy::Pattern::Kind::globs) {
      continue;
    }
    any_glob(pattern, [&](std::string_view glob) {
      const bool is_folded = pattern.ignores_case && condition.field == Field::tool;
      if (const auto fault = is_folded ? "" : fault_in(condition.field, glob); !fault.empty()) {
        faults.push_back(
            fmt::format("`{}: {}` can never match: {}", name_of(condition.field), glob, fault));
      }
      return false;
    });
  }
  const auto gates = condition.field == Field::gates ? policy.gates() : std::vector<policy::Gate>();
  if (!gates.empty() && base::find_by(gates, &policy::Gate::name, condition.key) == nullptr) {
    faults.push_back(fmt::format("there is no gate `{}`", condition.key));
  }
  std::set<policy::EffectKind> needed;
  for (const Condition& child : condition.children) {
    find_faults(child, policy, faults);
    if (const auto kind = effect_needed_by(child); kind && condition.kind == Condition::Kind::all) {
      needed.insert(*kind);
    }
  }
  if (needed.size() > 1) {
    faults.emplace_back(
        "it can never match: a rule is tried on one effect at a time, so use `any`");
  }
}

}  // namespace

std::vector<PolicyWarning> policy_warnings(const policy::Policy& policy) {
  std::vector<PolicyWarning> warnings;
  for (const policy::ActiveRule* active : policy.all_rules()) {
    Strings faults;
    if (active->layer > 0) {
      find_faults(active->rule.when, policy, faults);
    }
    if (active->verdict == policy::Verdict::approve && active->layer >= policy.trusted_layers()) {
      faults.emplace_back("a project's rule approves nothing; it can turn on `approve-reads`");
    }
    for (const auto& fault : faults) {
      warnings.push_back({active->rule.origin, fmt::format("{}: {}", active->rule.id, fault)});
    }
  }
  for (const policy::Pack& pack : policy.packs()) {
    if (const auto layer = policy.lock_on(pack.name);
        layer && !policy.is_on(pack.name) &&
        base::has(policy.settings_of(*layer).locked, pack.name)) {
      warnings.push_back({policy.settings_of(*layer).file,
                          fmt::format("`{}` is locked, but off; add it to `packs`", pack.name)});
    }
  }
  return warnings;
}

}  // namespace harness::check
