#include <thread>

#include "app/cli/command_context.hpp"
#include "app/cli/command_table.hpp"
#include "app/cli/console.hpp"
#include "base/os/process.hpp"
#include "base/os/system.hpp"
#include "base/path.hpp"
#include "guards/fleet/otlp.hpp"
#include "guards/fleet/rule_summary.hpp"
#include "guards/fleet/shipper.hpp"

namespace harness::app {
namespace {

struct LogOptions {
  guards::LogQuery query;
  Since since;
  std::optional<std::size_t> limit;
  bool json = false;
  bool summary = false;
  std::string format;
  bool follow = false;
  bool all = false;
  std::string cursor;
  std::string send;
};

Strings row_of(const Json& decision, std::size_t max_call) {
  std::string verdict = decision["verdict"].text();
  if (decision["would"].is_string()) {
    verdict += fmt::format(" ({})", decision["would"].text());
  }
  return {decision["time"].text(), decision["id"].text(), verdict, decision["rule"].text(),
          base::shorten(decision["call"].text(), max_call)};
}

void print_in_brief(const std::deque<Json>& decisions) {
  std::vector<Strings> rows;
  for (const Json& decision : decisions) {
    rows.push_back(row_of(decision, 80));
  }
  print_table(rows);
}

void print_in_full(const Json& decision) {
  print_table({row_of(decision, 4096)});
  print_table({{"why", decision["reason"].text()}, {"in", decision["cwd"].text()}}, "  ");
}

Result<int> show_summary(const LogOptions& options, const guards::LogQuery& query) {
  const CommandContext context;
  const auto policy = context.policy();
  HARNESS_TRY(policy);
  const auto extract = find_decisions(context.project, query);
  HARNESS_TRY(extract);
  Json rules = Json::array();
  std::vector<Strings> rows = {{"RULE", "STOPS", "OBSERVED", "OVERRIDES", "TO QUIET IT"}};
  for (const guards::RuleTally& it : guards::tally_rules(extract->decisions, *policy)) {
    rules.push(Json::object({{"rule", it.rule},
                             {"stops", it.stops},
                             {"observed", it.observed},
                             {"overrides", it.overrides},
                             {"last_call", it.last_call},
                             {"quiet", base::text_or_null(it.quiet)}}));
    rows.push_back({it.rule, std::to_string(it.stops), std::to_string(it.observed),
                    std::to_string(it.overrides), base::or_else(it.quiet, it.remark)});
  }
  if (options.json) {
    print_json(Json::object({{"rules", rules}}));
  } else if (rules.items().empty()) {
    complain("no rule has stopped a call");
  } else {
    print_table(rows);
  }
  return success;
}

Result<> hand_over(const LogOptions& options, std::span<const Json> decisions) {
  std::string text = options.format == "otlp" ? guards::as_otlp(decisions).dump() + "\n" : "";
  for (const Json& decision : text.empty() ? decisions : std::span<const Json>()) {
    text += options.format == "jsonl" ? decision.dump()
                                      : base::printable(base::join(row_of(decision, 80), "  "));
    text += '\n';
  }
  if (options.send.empty()) {
    return base::write_stdout(text) ? Result<>() : Error{"the output is closed"};
  }
  const auto sent = base::run_and_capture({.arguments = {"/bin/sh", "-c", options.send},
                                           .input = std::move(text),
                                           .timeout = std::chrono::minutes(2)});
  HARNESS_TRY(sent);
  if (sent->status != 0) {
    return Error{fmt::format("the command of --send exited with {}, so those lines are kept: {}",
                             sent->status, base::trim(sent->err))};
  }
  return {};
}

Result<int> stream_log(const LogOptions& options, const guards::LogQuery& query) {
  constexpr std::chrono::seconds longest_pause(60);
  const CommandContext context;
  auto shipper = guards::Shipper::open(
      options.cursor.empty() ? "" : base::resolve_path(context.cwd, options.cursor));
  HARNESS_TRY(shipper);
  const auto deliver = [&](std::span<const Json> lines) { return hand_over(options, lines); };
  for (std::chrono::seconds pause(1);; std::this_thread::sleep_for(pause)) {
    Strings logs = options.all ? guards::known_logs(context.project) : Strings();
    base::append_once(logs, guards::decision_log_path(context.project));
    Result<> all_went;
    for (const auto& log : logs) {
      if (auto shipped = shipper->ship(log, query, deliver); !shipped) {
        all_went = std::move(shipped);
      }
    }
    // A collector that is down comes back, but a closed pipe does not.
    if (!options.follow || (!all_went && options.send.empty())) {
      HARNESS_TRY(all_went);
      return success;
    }
    pause = all_went ? std::chrono::seconds(1) : std::min(pause * 2, longest_pause);
    if (!all_went) {
      complain(all_went.error().message);
    }
  }
}

Result<int> show_log(const LogOptions& options) {
  guards::LogQuery query = options.query;
  query.since = options.since.seconds;
  const bool streams = !options.format.empty() || options.follow || options.all ||
                       !options.cursor.empty() || !options.send.empty();
  if (streams && (options.summary || options.json || options.limit)) {
    return bad_usage(
        "--summary, --json and --limit do not go with the options that stream the log");
  }
  if (streams) {
    return stream_log(options, query);
  }
  if (options.summary) {
    query.limit = options.limit.value_or(0);
    return show_summary(options, query);
  }
  query.limit = options.limit.value_or(options.json ? 0 : 50);
  const auto extract = find_decisions(CommandContext().project, query);
  HARNESS_TRY(extract);

  const auto& [decisions, torn] = *extract;
  if (torn > 0) {
    complain(fmt::format("passed over {}", base::counted(torn, "torn line")));
  }
  if (options.json) {
    print_json(Json::object(
        {{"decisions", Json::array({decisions.begin(), decisions.end()})}, {"torn", torn}}));
  } else if (decisions.empty()) {
    complain("no decisions to show");
  } else if (query.id.empty()) {
    print_in_brief(decisions);
  } else {
    std::ranges::for_each(decisions, print_in_full);
  }
  return success;
}

}  // namespace

Commands log_commands() {
  const auto options = std::make_shared<LogOptions>();
  guards::LogQuery& query = options->query;
  return {
      {"log",
       "Show what was stopped, asked, advised and overridden, oldest first",
       {{"ID", "Show this decision in full", &query.id},
        one_of({"deny", "ask", "advise", "allow", "override", "observe", "approve"},
               {"--verdict", "Only this verdict", &query.verdict}),
        {"--rule", "Only this rule or pack; may be a glob", &query.rule},
        {"--tool", "Only this tool", &query.tool},
        {"--session", "Only this session", &query.session},
        {"--grep", "Only calls that hold this text", &query.text},
        since_option(&options->since),
        {"-n,--limit", "The last so many: 50 by default, all with --json or 0", &options->limit},
        {"--summary", "Rank the rules by stops and overrides", &options->summary},
        one_of({"otlp", "jsonl"},
               {"--format", "Stream it as OTLP/JSON requests, or as it is", &options->format}),
        {"--follow", "Go on with each new line", &options->follow},
        {"--all", "Stream the logs of all your projects", &options->all},
        {"--cursor", "A file that remembers how far earlier runs got", &options->cursor},
        {"--send", "A command to give each batch to; one that fails is kept", &options->send},
        json_flag(&options->json)},
       run_with(options, show_log)}};
}

}  // namespace harness::app
