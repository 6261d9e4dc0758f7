#include "app/cli/command_context.hpp"
#include "app/cli/command_table.hpp"
#include "app/cli/console.hpp"
#include "guards/approve/approval.hpp"
#include "guards/judge/finding.hpp"
#include "ports/all_hosts.hpp"

namespace harness::app {
namespace {

using guards::Observation;
using policy::EffectKind;

struct ExplainOptions {
  std::optional<std::string> command;
  std::string tool = "Bash";
  std::optional<std::string> input;
  std::string seat = "main";
  std::string host;
  std::string permission_mode = "default";
  std::string policy;
  bool json = false;
};

// Its texts are safe to print.
struct Explanation {
  guards::Decision decision;
  std::vector<Observation> observations;
  std::optional<Result<guards::Approval>> approval;  // where a rule could give one
};

std::string_view word_for(policy::Truth truth) {
  switch (truth) {
    case policy::Truth::yes:
      return "yes";
    case policy::Truth::no:
      return "no";
    default:
      return "unknown";
  }
}

Json to_json(const shell::Origin& origin, const CommandContext& context) {
  if (origin.line == 0) {
    return {};
  }
  return Json::object(
      {{"file", base::text_or_null(context.shown(origin.file))}, {"line", origin.line}});
}

Json to_json(const Observation& seen, const CommandContext& context) {
  Json facts = Json::object();
  for (const auto& [fact, truth] : seen.facts) {
    facts.set(name_of(fact), word_for(truth));
  }
  return Json::object({{"effect", name_of(seen.kind)},
                       {"subject", seen.subject},
                       {"command", seen.command},
                       {"origin", to_json(seen.origin, context)},
                       {"facts", facts},
                       {"rules", seen.rules}});
}

Json to_json(const std::vector<guards::Finding>& met) {
  Json rules = Json::array();
  for (const guards::Finding& finding : met) {
    rules.push(Json::object({{"id", finding.rule},
                             {"pack", finding.pack},
                             {"verdict", name_of(finding.verdict)},
                             {"layer", name_of(finding.decided_by)},
                             {"reason", finding.reason},
                             {"instead", finding.instead}}));
  }
  return rules;
}

Json to_json(const Explanation& explanation, const CommandContext& context) {
  const guards::Decision& decision = explanation.decision;
  Strings commands;
  Json effects = Json::array();
  for (const Observation& seen : explanation.observations) {
    if (seen.kind == EffectKind::run) {
      commands.push_back(seen.command);
    }
    effects.push(to_json(seen, context));
  }
  Json gaps = Json::array();
  for (const auto& [kind, subject, origin, may_write] : decision.gaps) {
    gaps.push(Json::object({{"gap", name_of(kind)},
                            {"subject", subject},
                            {"origin", to_json(origin, context)},
                            {"may_write", may_write}}));
  }
  Json all = Json::object({{"verdict", name_of(decision.verdict)},
                           {"commands", commands},
                           {"effects", effects},
                           {"gaps", gaps},
                           {"rules", to_json(decision.findings)},
                           {"observed", to_json(decision.observed)},
                           {"message", decision.message()}});
  if (const auto& approval = explanation.approval) {
    all.set("approved", static_cast<bool>(*approval));
    all.set("not_approved_because", *approval ? Json() : Json(approval->error().message));
  }
  return all;
}

// The first line of the call's own command goes without saying.
std::string origin_note(const shell::Origin& origin, const CommandContext& context) {
  if (!origin.file.empty()) {
    return fmt::format("  ({}:{})", context.shown(origin.file), origin.line);
  }
  if (origin.line > 1) {
    return fmt::format("  (line {})", origin.line);
  }
  return {};
}

std::string paragraph_of(const Observation& seen, const CommandContext& context) {
  const std::string& what = seen.kind == EffectKind::run ? seen.command : seen.subject;
  std::string text =
      fmt::format("{:8} {}{}", name_of(seen.kind), what, origin_note(seen.origin, context));
  Strings facts;
  for (const auto& [fact, truth] : seen.facts) {
    facts.push_back(fmt::format("{}: {}", name_of(fact), word_for(truth)));
  }
  if (!facts.empty()) {
    text += fmt::format("\n           facts: {}", base::join(facts, ", "));
  }
  if (!seen.rules.empty()) {
    text += fmt::format("\n           rules: {}", base::join(seen.rules, ", "));
  }
  return text;
}

void print_explanation(const Explanation& explanation, const CommandContext& context) {
  Strings paragraphs;
  for (const Observation& seen : explanation.observations) {
    if (seen.kind != EffectKind::tool || !seen.rules.empty()) {
      paragraphs.push_back(paragraph_of(seen, context));
    }
  }
  // Several ways that the line may go can have the same effect.
  paragraphs.erase(std::unique(paragraphs.begin(), paragraphs.end()), paragraphs.end());
  for (const effects::Gap& gap : explanation.decision.gaps) {
    paragraphs.push_back(fmt::format("{:8} {}: {}{}", "gap", name_of(gap.kind), gap.subject,
                                     origin_note(gap.origin, context)));
  }
  if (!paragraphs.empty()) {
    print("{}\n", base::join(paragraphs, "\n"));
  }
  print("Verdict: {}", painted_verdict(name_of(explanation.decision.verdict)));
  for (const auto* met : {&explanation.decision.findings, &explanation.decision.observed}) {
    for (const guards::Finding& finding : *met) {
      print("  {}: {}{}, by the {} layer{}", finding.rule, name_of(finding.verdict),
            finding.is_observed ? " but only observed" : "", name_of(finding.decided_by),
            finding.is_locked && finding.rule != guards::unreadable_rule ? ", locked" : "");
    }
  }
  write_result(explanation.decision.message());
  if (const auto& approval = explanation.approval; approval && *approval) {
    print("The host's own prompt would be answered by {}.", (*approval)->rule.rule);
  } else if (approval) {
    print("The host's own prompt would stay: {}.", base::printable(approval->error().message));
  }
}

Result<int> explain(const ExplainOptions& options) {
  if (!options.command && !options.input) {
    return bad_usage("give a command in quotes, or --tool and --input");
  }
  auto input = base::parse_json(options.input.value_or("{}"));
  if (!input || !input->is_object()) {
    return bad_usage("--input takes a JSON object");
  }
  if (options.command) {
    input->set("command", *options.command);
  }
  CommandContext context;
  const auto policy = context.policy(options.policy);
  HARNESS_TRY(policy);

  effects::ToolCall call = ports::make_call(context.cwd, options.tool, *input);
  call.seat = options.seat;
  call.host = base::or_else(options.host, call.host);
  call.permission_mode = options.permission_mode;
  Explanation explanation;
  if (guards::can_approve(*policy)) {
    explanation.approval = guards::approve(call, *policy, context.facts);
  }
  explanation.decision = guards::decide(call, *policy, context.facts, &explanation.observations);
  for (effects::Gap& gap : explanation.decision.gaps) {
    gap.subject = guards::safe_text(guards::Redactor(*policy), gap.subject);
  }
  if (options.json) {
    print_json(to_json(explanation, context));
  } else {
    print_explanation(explanation, context);
  }
  return success;
}

}  // namespace

Commands explain_commands() {
  const auto options = std::make_shared<ExplainOptions>();
  return {{"explain",
           "Show the effects, gaps, rules and verdict for one call, without running it",
           {{"COMMAND", "A shell line, in quotes", &options->command},
            {"--tool", "The tool; Bash by default", &options->tool},
            {"--input", "The tool's input, as JSON", &options->input},
            {"--seat", "The kind of agent that makes the call", &options->seat},
            {"--host", "The host that it is made in", &options->host},
            {"--permission-mode", "That host's mode", &options->permission_mode},
            {"--policy", "A file to use as the project's policy", &options->policy},
            json_flag(&options->json)},
           run_with(options, explain)}};
}

}  // namespace harness::app
