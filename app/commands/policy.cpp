#include "app/cli/command_context.hpp"
#include "app/cli/command_table.hpp"
#include "app/cli/console.hpp"
#include "base/path.hpp"
#include "check/cases/examples.hpp"
#include "check/policy_warnings.hpp"
#include "policy/compiler/schema.hpp"
#include "sessions/learn/import.hpp"

namespace harness::app {
namespace {

struct PolicyOptions {
  std::string file;
  bool json = false;
  Strings sources;  // to import from
  bool user = false;
  bool write = false;
};

std::size_t rules_in_force(const policy::Policy& policy) {
  return static_cast<std::size_t>(std::ranges::count_if(
      policy.all_rules(), [&](const auto* active) { return policy.is_in_force(*active); }));
}

Result<int> check_policy(const PolicyOptions& options) {
  const CommandContext context;
  const auto policy = context.policy(options.file);
  const Strings errors = policy ? policy->refused_changes() : Strings{policy.error().message};
  Strings files;
  Strings warnings;
  if (policy) {
    for (std::size_t layer = 1; layer < policy->layers().size(); ++layer) {
      files.push_back(policy->settings_of(layer).file);
    }
    for (const auto& [origin, message] : check::policy_warnings(*policy)) {
      warnings.push_back(fmt::format("{}: {}", origin, message));
    }
  } else if (const std::string file = base::or_else(options.file, context.project.policy_file);
             base::exists(file)) {
    files.push_back(file);
  }
  for (const auto& warning : options.json ? Strings() : warnings) {
    print("warning: {}", context.shown(warning));
  }

  if (options.json) {
    print_json(Json::object(
        {{"ok", errors.empty()}, {"files", files}, {"errors", errors}, {"warnings", warnings}}));
  } else if (errors.empty()) {
    for (const auto& file : files) {
      print("{}: ok", context.shown(file));
    }
    print("{}{} in force.", files.empty() ? "No policy file; the defaults apply. " : "",
          base::counted(rules_in_force(*policy), "rule"));
  } else {
    std::ranges::for_each(errors, complain);
  }
  return status_for(errors.empty());
}

Json to_json(const check::ExampleReport& report) {
  Json failures = Json::array();
  for (const auto& [rule, origin, call, problem] : report.failures) {
    failures.push(
        Json::object({{"rule", rule}, {"origin", origin}, {"call", call}, {"problem", problem}}));
  }
  return Json::object({{"ok", report.failures.empty()},
                       {"rules", report.rules},
                       {"examples", report.examples},
                       {"failures", failures}});
}

Result<int> test_policy(const PolicyOptions& options) {
  const auto policy = CommandContext().policy(options.file);
  HARNESS_TRY(policy);
  const check::ExampleReport report = check::run_examples(*policy);
  if (options.json) {
    print_json(to_json(report));
  } else {
    for (const auto& [rule, origin, call, problem] : report.failures) {
      print_line(base::printable(fmt::format("{}: {}: {}: {}", origin, rule, problem, call)));
    }
    print("{} of {}: {} failed", base::counted(report.examples, "example"),
          base::counted(report.rules, "rule"), report.failures.size());
  }
  return status_for(report.failures.empty());
}

Json describe_pack(const policy::Policy& policy, const policy::Pack& pack) {
  Json rules = Json::array();
  for (const policy::ActiveRule* active : policy.all_rules()) {
    if (active->rule.pack == pack.name) {
      const policy::Settings& decider = policy.settings_of(active->decided_by);
      rules.push(Json::object({{"id", active->rule.id},
                               {"observed", active->is_observed},
                               {"layer", name_of(decider.owner)},
                               {"layer_file", base::text_or_null(decider.file)},
                               {"verdict", name_of(active->verdict)},
                               {"enabled", policy.is_in_force(*active)},
                               {"locked", active->locked_by.has_value()},
                               {"reason", active->rule.reason},
                               {"origin", active->rule.origin}}));
    }
  }
  return Json::object({{"name", pack.name},
                       {"enabled", policy.does_anything(pack.name)},
                       {"description", pack.description},
                       {"rules", rules}});
}

void print_pack(const Json& pack) {
  std::vector<Strings> rows;
  for (const Json& rule : pack["rules"].items()) {
    std::string verdict = rule["verdict"].text();
    for (const char* state : {"observed", "locked"}) {
      verdict += rule[state].is_true() ? fmt::format(", {}", state) : "";
    }
    rows.push_back({rule["id"].text(), verdict, rule["layer"].text(),
                    base::shorten(rule["reason"].text(), 80)});
  }
  // A layer's own pack is there even when it has no rule.
  if (!rows.empty() || !policy::from_name<policy::Owner>(pack["name"].text())) {
    print("{} ({}): {}", pack["name"].text(), pack["enabled"].is_true() ? "on" : "off",
          pack["description"].text());
    print_table(rows, "  ");
  }
}

Result<int> list_policy(const PolicyOptions& options) {
  const auto policy = CommandContext().policy(options.file);
  HARNESS_TRY(policy);
  Json packs = Json::array();
  for (const policy::Pack& pack : policy->packs()) {
    packs.push(describe_pack(*policy, pack));
  }
  if (options.json) {
    print_json(Json::object({{"packs", packs}}));
  } else {
    std::ranges::for_each(packs.items(), print_pack);
  }
  return success;
}

Result<> add_to_policy(const std::string& file, const std::vector<Json>& rules) {
  const auto before = base::exists(file) ? base::read_file(file) : std::string("version: 1\n");
  HARNESS_TRY(before);
  const auto after = sessions::learn::with_rules(*before, rules).with_context(file + ": ");
  HARNESS_TRY(after);
  return rules.empty() ? Result<>() : base::write_file(file, *after);
}

Result<int> import_policy(const PolicyOptions& options) {
  const CommandContext context;
  const workspace::Project& project = context.project;
  const auto policy = context.policy();
  HARNESS_TRY(policy);
  const auto scope = options.user ? ports::Scope::user : ports::Scope::project;
  const auto done = sessions::learn::import_rules(
      options.sources.empty() ? ports::native_rule_files(scope, project) : options.sources,
      *policy);
  HARNESS_TRY(done);

  const std::string own = base::or_else(
      project.policy_file, base::child_path(project.root, workspace::policy_file_name));
  const std::string file = options.user ? base::last_or(project.user_policy_files) : own;
  HARNESS_TRY(options.write ? add_to_policy(file, done->rules) : Result<>());
  Json left = Json::array();
  for (const auto& [place, text, cause] : done->left) {
    left.push(Json::object({{"place", place}, {"entry", text}, {"cause", cause}}));
  }
  if (options.json) {
    print_json(Json::object({{"rules", Json::array(done->rules)}, {"not_imported", left}}));
    return success;
  }
  if (!options.write && !done->rules.empty()) {
    write_result("rules:\n" + sessions::learn::rules_text(done->rules));
  }
  // As comments, so that the output is a policy.
  for (const auto& [place, text, cause] : done->left) {
    print("# Not imported: {}: {}: {}", context.shown(place), base::printable(text),
          base::printable(cause));
  }
  print("# {} {} {}; {} there already.", base::counted(done->rules.size(), "rule"),
        options.write ? "added to" : "that --write would add to", context.shown(file),
        done->already_there);
  return success;
}

Result<int> print_schema(const PolicyOptions& /*options*/) {
  print_json(policy::policy_schema(policy::builtin_layer()));
  return success;
}

}  // namespace

Commands policy_commands() {
  const auto options = std::make_shared<PolicyOptions>();
  const Parameter file{"FILE", "A file to use as the project's policy", &options->file};
  const Parameter json = json_flag(&options->json);
  return {
      {"policy", "Work on the policy"},
      {"policy check",
       "Load the policy, and report what is wrong with it",
       {file, json},
       run_with(options, check_policy)},
      {"policy test", "Run every rule's examples", {file, json}, run_with(options, test_policy)},
      {"policy list",
       "List the packs and their rules",
       {file, json},
       run_with(options, list_policy)},
      {"policy import",
       "Turn the deny and ask rules of Claude Code and Codex into rules with examples",
       {{"FILE", "Settings or a .rules file; by default the project's", &options->sources},
        {"--user", "From your own settings, and for your own policy", &options->user},
        {"--write", "Add them to the policy, and do not print them", &options->write},
        json},
       run_with(options, import_policy)},
      {"policy schema",
       "Print a JSON Schema of the policy file, for editors",
       {json},
       run_with(options, print_schema)}};
}

}  // namespace harness::app
