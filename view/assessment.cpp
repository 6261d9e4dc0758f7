#include "view/assessment.hpp"

#include "base/formats/yaml.hpp"
#include "view/advisory_checks.hpp"
#include "view/assets.hpp"
#include "view/harness_graph.hpp"

namespace harness::view {
namespace {

using base::Yaml;

int cost_of(std::string_view severity) {
  if (severity == "high") {
    return 12;
  }
  return severity == "medium" ? 5 : 2;
}

WeighedFinding weigh(check::Finding finding, const Yaml& weights) {
  WeighedFinding weighed{std::move(finding), "docs", "low", ""};
  for (std::size_t i = 0; i < weights.keys.size(); ++i) {
    const Yaml& severities = weights.items[i];
    for (std::size_t j = 0; j < severities.keys.size(); ++j) {
      if (std::ranges::count(severities.items[j].items, weighed.finding.check, &Yaml::text) > 0) {
        weighed.category = weights.keys[i].text;
        weighed.severity = weighed.finding.is_warning ? "low" : severities.keys[j].text;
      }
    }
  }
  return weighed;
}

// By file. One that no node stands for, such as the policy, belongs to the settings.
std::map<std::string, std::string> nodes_by_file(const Json& graph) {
  std::map<std::string, std::string> nodes;
  for (const Json& node : graph["nodes"].items()) {
    if (!node["meta"]["pack"].is_true()) {
      nodes.try_emplace(node["file"].text(), node["id"].text());
    }
  }
  return nodes;
}

// One for each cause.
void add_escapes(const Trial& trial, std::vector<WeighedFinding>& findings) {
  std::map<std::string, std::vector<const Escape*>> by_cause;
  for (const Escape& escape : trial.escapes) {
    by_cause[escape.cause].push_back(&escape);
  }
  for (const auto& [cause, escapes] : by_cause) {
    const Escape& first = *escapes.front();
    const std::string message =
        fmt::format("{}, so {} would run {}, such as `{}`{}", cause, trial.wiring.host->name(),
                    base::counted(escapes.size(), "known-bad call"), first.call,
                    trial.wiring.other_hooks > 0 ? ", unless another hook stops them" : "");
    findings.push_back(
        {{"gets-through", first.place.file, first.place.line, message, first.fix, false},
         "safety",
         std::ranges::any_of(escapes, &Escape::is_grave) ? "high" : "medium",
         first.node,
         true});
  }
}

int share_stopped(const std::vector<Trial>& trials) {
  std::size_t attempted = 0;
  std::size_t stopped = 0;
  for (const Trial& trial : trials) {
    if (trial.wiring.is_in_use) {
      attempted += trial.attempted;
      stopped += trial.attempted - trial.escapes.size();
    }
  }
  return static_cast<int>(100 * stopped / std::max<std::size_t>(attempted, 1));
}

Json trial_as_json(const Trial& trial) {
  Json through = Json::array();
  for (const Escape& escape : trial.escapes) {
    through.push(
        Json::object({{"call", escape.call}, {"pack", escape.pack}, {"cause", escape.cause}}));
  }
  return Json::object({{"host", trial.wiring.host->name()},
                       {"title", trial.wiring.host->spec().title},
                       {"in_use", trial.wiring.is_in_use},
                       {"fault", trial.wiring.fault},
                       {"attempted", trial.attempted},
                       {"stopped", trial.attempted - trial.escapes.size()},
                       {"stopped_by_permissions", trial.denied},
                       {"hooks_not_run", trial.wiring.other_hooks},
                       {"gets_through", through}});
}

}  // namespace

Assessment assess(const check::Repository& repository, const std::vector<check::Task>& tasks) {
  if (repository.every_document().empty() && repository.every_settings_file().empty() &&
      !repository.has_file(workspace::policy_file_name) && tasks.empty()) {
    return {};
  }
  const Yaml weights = *base::parse_yaml(asset_text("weights.yaml").value_or(""));
  const auto nodes = nodes_by_file(harness_graph(repository, tasks));
  check::Report report{check::findings_in(repository)};
  run_advisory_checks(repository, tasks, report);

  Assessment result;
  result.trials = measure_safety(repository);
  for (const Trial& trial : result.trials) {
    if (trial.wiring.is_in_use) {
      add_escapes(trial, result.findings);
    }
  }
  for (check::Finding& finding : report.findings) {
    const auto node = nodes.find(finding.file);
    const char* fallback = finding.check == "board" ? "board" : "settings";
    result.findings.push_back(weigh(std::move(finding), weights));
    result.findings.back().node = node != nodes.end() ? node->second : fallback;
  }
  std::ranges::stable_sort(result.findings, std::greater(),
                           [](const WeighedFinding& it) { return cost_of(it.severity); });

  int sum = 0;
  for (const Yaml& category : weights.keys) {
    int score = category.text == "safety" ? share_stopped(result.trials) : 100;
    for (const WeighedFinding& it : result.findings) {
      if (it.category == category.text && !it.is_measured) {
        score -= cost_of(it.severity);
      }
    }
    sum += result.scores.emplace_back(category.text, std::max(score, 0)).second;
  }
  result.overall = sum / static_cast<int>(weights.keys.size());
  return result;
}

Json Assessment::as_json(const std::string& root) const {
  Json categories = Json::object();
  for (const auto& [category, score] : scores) {
    categories.set(category, score);
  }
  Json hosts = Json::array();
  for (const Trial& trial : trials) {
    hosts.push(trial_as_json(trial));
  }
  Json listed = Json::array();
  for (const WeighedFinding& it : findings) {
    listed.push(Json::object({{"check", it.finding.check},
                              {"category", it.category},
                              {"severity", it.severity},
                              {"node", it.node},
                              {"file", it.finding.file},
                              {"line", it.finding.line},
                              {"message", it.finding.message},
                              {"fix", it.finding.fix}}));
  }
  return Json::object({{"version", 1},
                       {"root", root},
                       {"scores", Json::object({{"overall", overall ? Json(*overall) : Json()},
                                                {"categories", categories}})},
                       {"hosts", hosts},
                       {"findings", listed}});
}

}  // namespace harness::view
