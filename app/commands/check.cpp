#include "app/cli/command_table.hpp"
#include "app/cli/console.hpp"
#include "app/commands/view.hpp"
#include "base/version.hpp"
#include "check/formats.hpp"

namespace harness::app {
namespace {

struct CheckOptions {
  std::optional<std::string> target;
  std::optional<std::string> format;
  bool figures = false;
  bool json = false;
};

Result<int> lint(const CheckOptions& options) {
  const std::string format = options.format.value_or(options.json ? "json" : "text");
  if (options.json && format != "json") {
    return bad_usage("--json and --format disagree");
  }
  const auto repository = check::read_repository(repository_root(options.target));
  if (!repository) {
    return bad_usage(repository.error().message);
  }
  const auto found =
      findings_in(*repository, options.figures ? check::Figures::checked : check::Figures::skipped);
  if (format == "json") {
    print_json(check::as_json(found, repository->root));
  } else if (format == "sarif") {
    print_json(check::as_sarif(found, base::version()));
  } else if (format == "github") {
    write_result(check::as_github(found));
  } else {
    write_result(check::as_text(found));
  }
  return status_for(check::passes(found));
}

}  // namespace

Commands check_commands() {
  const auto options = std::make_shared<CheckOptions>();
  return {{"check",
           "Lint a repository's hooks, seats, rules, policy and board (also: harness-check)",
           {{"--target", "The repository; the current project by default", &options->target},
            one_of({"text", "json", "sarif", "github"},
                   {"--format", "text by default", &options->format}),
            {"--figures", "Also run the policy's `figures:` commands, and compare the documents",
             &options->figures},
            json_flag(&options->json)},
           run_with(options, lint)}};
}

}  // namespace harness::app
