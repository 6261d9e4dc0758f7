#include "app/cli/command_context.hpp"
#include "app/cli/command_table.hpp"
#include "app/cli/console.hpp"
#include "app/commands/view.hpp"
#include "base/path.hpp"
#include "base/version.hpp"
#include "check/adoption/baseline.hpp"
#include "check/adoption/manual.hpp"
#include "check/adoption/mending.hpp"
#include "check/formats.hpp"

namespace harness::app {
namespace {

struct CheckOptions {
  std::optional<std::string> target;
  std::optional<std::string> format;
  std::optional<std::string> baseline;
  std::optional<std::string> explain;
  bool write_baseline = false;
  bool no_baseline = false;
  bool fix = false;
  bool dry_run = false;
  bool figures = false;
  bool json = false;
};

// A program may be reading the findings, so what is done is told on stderr unless they are text.
Result<> mend(const check::Repository& repository, bool is_dry, bool is_text) {
  const auto plan = check::plan_mends(repository.root);
  HARNESS_TRY(plan);
  const std::string changes = base::or_else(describe(*plan, repository), "Nothing to fix.");
  if (!is_dry) {
    HARNESS_TRY(carry_out(*plan, repository));
  }
  for (const auto line : base::split_lines(changes)) {
    if (is_text) {
      print_line(base::printable(line));
    } else {
      complain(base::printable(line));
    }
  }
  for (const std::string& cause : plan->left) {
    complain(base::printable("not fixed: " + cause));
  }
  return {};
}

void print_findings(const std::string& format, check::Findings found, const std::string& root,
                    const check::BaselineUse& baseline) {
  if (format == "json") {
    Json report = check::as_json(found, root);
    report.set("in_baseline", baseline.known);
    print_json(report);
  } else if (format == "sarif") {
    print_json(check::as_sarif(found, base::version()));
  } else if (format == "github") {
    write_result(check::as_github(found));
  } else {
    write_result(check::as_text(found));
    if (baseline.known + baseline.gone > 0) {
      print("Not shown: {} in the baseline.{}", baseline.known,
            baseline.gone == 0
                ? ""
                : fmt::format(" `--write-baseline` would drop {} that it no longer needs.",
                              baseline.gone));
    }
  }
}

Result<int> lint(const CheckOptions& options) {
  const std::string format = options.format.value_or(options.json ? "json" : "text");
  if (options.json && format != "json") {
    return bad_usage("--json and --format disagree");
  }
  if (options.dry_run && (!options.fix || options.write_baseline)) {
    return bad_usage("--dry-run goes with --fix alone");
  }
  const std::string root = repository_root(options.target);
  auto repository = check::read_repository(root);
  if (repository && options.fix) {
    HARNESS_TRY(mend(*repository, options.dry_run, format == "text"));
    repository = check::read_repository(root);
  }
  if (!repository) {
    return bad_usage(repository.error().message);
  }
  auto found =
      findings_in(*repository, options.figures ? check::Figures::checked : check::Figures::skipped);
  const CommandContext context;
  const std::string file = options.baseline
                               ? base::resolve_path(context.cwd, *options.baseline)
                               : base::child_path(repository->root, check::baseline_file_name);
  if (options.write_baseline) {
    HARNESS_TRY(base::write_file(file, as_baseline(*repository, found).dump("  ") + "\n"));
    print("Wrote {} to {}; commit it.", base::counted(found.size(), "finding"),
          context.shown(file));
    return success;
  }
  Result<check::BaselineUse> baseline = check::BaselineUse();
  if (!options.no_baseline && (options.baseline || base::exists(file))) {
    baseline = drop_known(*repository, file, found);
  }
  if (!baseline) {
    return bad_usage(baseline.error().message);
  }
  print_findings(format, found, repository->root, *baseline);
  return status_for(check::passes(found));
}

Result<int> lint_or_explain(const CheckOptions& options) {
  if (!options.explain) {
    return lint(options);
  }
  const auto text = check::explain_check(*options.explain);
  if (!text) {
    return bad_usage(text.error().message);
  }
  write_result(*text);
  return success;
}

}  // namespace

Commands check_commands() {
  const auto options = std::make_shared<CheckOptions>();
  return {
      {"check",
       "Lint a repository's hooks, settings, subagents, skills and plugins (also: harness-check)",
       {{"--target", "The repository; the current project by default", &options->target},
        one_of({"text", "json", "sarif", "github"},
               {"--format", "text by default", &options->format}),
        {"--fix", "Mend what is mechanical, and show the changes", &options->fix},
        {"--dry-run", "With --fix: only show them", &options->dry_run},
        {"--write-baseline", "Record today's findings, so that only new ones count",
         &options->write_baseline},
        {"--baseline", "That file; .claude/check-baseline.json by default", &options->baseline},
        {"--no-baseline", "Show what is in the baseline too", &options->no_baseline},
        {"--explain", "Say what this check reports, and how to quiet it", &options->explain},
        {"--figures", "Also run the policy's `figures:` commands, and compare the documents",
         &options->figures},
        json_flag(&options->json)},
       run_with(options, lint_or_explain)}};
}

}  // namespace harness::app
