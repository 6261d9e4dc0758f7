#include "app/commands/view.hpp"

#include "app/cli/command_context.hpp"
#include "app/cli/command_table.hpp"
#include "app/cli/console.hpp"
#include "base/path.hpp"
#include "view/assessment.hpp"
#include "view/graph.hpp"
#include "view/harness_graph.hpp"
#include "view/page.hpp"

namespace harness::app {
namespace {

constexpr const char* page_file_name = ".claude/state/harness.html";

struct ViewOptions {
  std::optional<std::string> folder;
  std::optional<std::string> output;
  bool json = false;
};

Result<int> scan(const ViewOptions& options) {
  const std::string root = repository_root(options.folder);
  if (!base::exists(root)) {
    return bad_usage(root + ": no such folder");
  }
  const auto graph = view::store_harness_graph(root);
  HARNESS_TRY(graph);
  if (options.json) {
    write_result(view::canonical_text(*graph));
  } else {
    print("{} and {} in {}", base::counted((*graph)["nodes"].items().size(), "node"),
          base::counted((*graph)["edges"].items().size(), "edge"), workspace::graph_file_name);
  }
  return success;
}

void print_trial(const view::Trial& trial) {
  const std::string_view host = trial.wiring.host->name();
  if (!trial.wiring.is_in_use) {
    print("{}: not in use here, so not scored; it would stop no call", host);
    return;
  }
  print("{}: stops {} of {}", host, trial.attempted - trial.escapes.size(),
        base::counted(trial.attempted, "known-bad call"));
  if (trial.denied > 0) {
    print("  {} of those by its own deny rules", trial.denied);
  }
  if (trial.wiring.other_hooks > 0) {
    print("  not run, and so not counted: {}",
          base::counted(trial.wiring.other_hooks, "other hook"));
  }
  for (const view::Escape& escape : trial.escapes) {
    print("  gets through: {}", escape.call);
  }
}

void print_assessment(const view::Assessment& assessment) {
  if (!assessment.overall) {
    print("No score: this folder has no set-up for any agent. `harness install` starts one.");
    return;
  }
  std::vector<Strings> rows = {{"overall", std::to_string(*assessment.overall)}};
  for (const auto& [category, score] : assessment.scores) {
    rows.push_back({base::replace_all(category, "_", " "), std::to_string(score)});
  }
  print_table(rows);
  print("");
  std::ranges::for_each(assessment.trials, print_trial);
  print("");
  if (assessment.findings.empty()) {
    print("No findings.");
  }
  for (const view::WeighedFinding& it : assessment.findings) {
    const check::Finding& finding = it.finding;
    print_line(base::printable(fmt::format("{}:{}: {}: {} [{}, {}]", finding.file, finding.line,
                                           it.severity, finding.message, finding.check, it.node)));
    print("  Fix: {}", base::printable(finding.fix));
  }
}

Result<int> assess(const ViewOptions& options) {
  const auto repository = check::read_repository(repository_root(options.folder));
  if (!repository) {
    return bad_usage(repository.error().message);
  }
  const auto assessment = view::assess(*repository, read_tasks(*repository));
  if (options.json) {
    print_json(assessment.as_json(repository->root));
  } else {
    print_assessment(assessment);
  }
  return status_for(!assessment.has_high_finding());
}

Result<int> write_page(const ViewOptions& options) {
  const auto repository = check::read_repository(repository_root(options.folder));
  if (!repository) {
    return bad_usage(repository.error().message);
  }
  const CommandContext context;
  const std::string page = view::page_of(*repository);
  std::string path = base::child_path(repository->root, page_file_name);
  if (options.output) {
    path = base::resolve_path(context.cwd, *options.output);
    HARNESS_TRY(base::write_file(path, page));
  } else {
    HARNESS_TRY(view::store_derived(repository->root, page_file_name, page));
  }
  print("Wrote {}", context.shown(path));
  return success;
}

}  // namespace

Parameter folder_parameter(std::optional<std::string>* folder) {
  return {"DIR", "The repository; the current project by default", folder};
}

std::string repository_root(const std::optional<std::string>& named) {
  if (named) {
    return *named;
  }
  const CommandContext context;
  std::string folder = base::real_path(context.cwd);
  while (base::is_below(folder, context.project.root) && !base::exists(folder + "/.claude")) {
    folder = std::string(base::parent_path(folder));
  }
  return folder;
}

void refresh_graph(const std::string& root) {
  if (const auto stored = view::store_harness_graph(root); !stored) {
    complain("the graph is out of date: " + stored.error().message);
  }
}

Commands view_commands() {
  const auto options = std::make_shared<ViewOptions>();
  const Parameter folder = folder_parameter(&options->folder);
  const Parameter json = json_flag(&options->json);
  const Parameter output{"--output", "The file; .claude/state/harness.html by default",
                         &options->output};
  return {{"view", "See the harness, the code and the docs (also: harness-view)"},
          {"view scan", "Write the graph of the harness", {folder, json}, run_with(options, scan)},
          {"view assess",
           "Score the harness, and put known-bad calls to its policy",
           {folder, json},
           run_with(options, assess)},
          {"view html",
           "Write one page that shows it all",
           {folder, output},
           run_with(options, write_page)}};
}

}  // namespace harness::app
