#include "sessions/learn/proposal.hpp"

#include "base/encoding.hpp"
#include "base/os/file.hpp"
#include "base/path.hpp"
#include "check/cases/examples.hpp"
#include "guards/secrets/redactor.hpp"
#include "policy/compiler/compile.hpp"
#include "policy/load.hpp"
#include "sessions/learn/policy_edit.hpp"
#include "sessions/learn/rule_text.hpp"

namespace harness::sessions::learn {
namespace {

using base::Yaml;
using policy::Policy;
using policy::Verdict;

bool holds_secret(const Yaml& node, const Policy& policy) {
  const auto below = [&](const Yaml& inner) { return holds_secret(inner, policy); };
  return guards::redact(policy, node.text, node.text.size() + 1) != node.text ||
         std::ranges::any_of(node.keys, below) || std::ranges::any_of(node.items, below);
}

// The rule as a layer of its own, where no override of the project's can excuse an example.
Result<Policy> on_top_of(const Policy& present, const Yaml& rule) {
  std::vector<policy::Layer> layers = present.layers();
  auto layer = policy::compile({"the draft", fmt::format("rules: [{}]", flow_text(rule))},
                               policy::Owner::project, layers);
  HARNESS_TRY(layer);
  layers.push_back(*std::move(layer));
  return Policy(std::move(layers));
}

Result<> check_it_only_adds(const policy::Layer& draft, const Policy& present) {
  const policy::Rule rule = draft.rule(0);
  if (rule.verdict <= Verdict::allow || !draft.settings().locked.empty()) {
    return Error{"a draft may advise, ask or deny; it may not allow or lock"};
  }
  const auto is_taken = [&](const auto* other) { return other->rule.id == rule.id; };
  if (std::ranges::any_of(present.all_rules(), is_taken) || present.is_on(rule.id) ||
      rule.id == "project" || rule.id == guards::unreadable_rule) {
    return Error{fmt::format("the id `{}` is taken", rule.id)};
  }
  return {};
}

Result<> check_examples(const Policy& drafted) {
  const policy::Layer& draft = drafted.layers().back();
  const auto examples = draft.examples(0);
  for (const Verdict side : {draft.rule(0).verdict, Verdict::allow}) {
    if (std::ranges::count(examples, side, &policy::Example::expected) == 0) {
      return Error{fmt::format("the rule has no example under `{}`", name_of(side))};
    }
  }
  const auto report = check::run_examples(drafted, drafted.layers().size() - 1);
  if (!report.failures.empty()) {
    const auto& failure = report.failures.front();
    return Error{fmt::format("the example `{}` fails: {}", failure.call, failure.problem)};
  }
  return {};
}

Result<Proposal> place(const Yaml& rule, workspace::Project project) {
  const bool is_new = project.policy_file.empty();
  const std::string file =
      is_new ? base::child_path(project.root, workspace::policy_file_name) : project.policy_file;
  const auto before = is_new ? std::string("version: 1\n") : base::read_file(file);
  HARNESS_TRY(before);
  const auto after = with_rule(*before, rule);
  if (!after) {
    return Error{fmt::format("cannot add a rule to {}: {}", file, after.error().message)};
  }
  project.policy_file = file;
  auto policy = policy::load_policy(project, {.nearest_text = *after});
  HARNESS_TRY(policy);
  return Proposal{rule.find("id")->text, file, *after, *std::move(policy)};
}

}  // namespace

Result<Proposal> propose(const std::string& rule, const workspace::Project& project) {
  const auto present = policy::load_policy(project, {.use_cache = false});
  HARNESS_TRY(present);
  const auto node = rule_in_answer(rule);
  HARNESS_TRY(node);
  if (holds_secret(*node, *present)) {
    return Error{"the rule holds what looks like a secret"};
  }
  const auto drafted = on_top_of(*present, *node);
  HARNESS_TRY(drafted);
  HARNESS_TRY(check_it_only_adds(drafted->layers().back(), *present));
  HARNESS_TRY(check_examples(*drafted));
  return place(*node, project);
}

}  // namespace harness::sessions::learn
