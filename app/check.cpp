#include "app/command.hpp"
#include "app/console.hpp"
#include "app/here.hpp"
#include "base/path.hpp"
#include "check/formats.hpp"

namespace harness::app {
namespace {

// The nearest folder with a `.claude` in the project, or else the project itself.
std::string default_target() {
  const Here here;
  std::string folder = base::real_path(here.cwd);
  while (base::is_below(folder, here.project.root) && !base::exists(folder + "/.claude")) {
    folder = std::string(base::parent_path(folder));
  }
  return folder;
}

Result<int> lint(const Arguments& arguments) {
  const std::string format = arguments.value("--format", arguments.has("--json") ? "json" : "text");
  if (arguments.has("--json") && format != "json") {
    return bad_usage("--json and --format disagree");
  }
  const std::string root =
      arguments.has("--target") ? arguments.value("--target") : default_target();
  const auto found = check::lint(root);
  if (!found) {
    return bad_usage(found.error().message);
  }
  if (format == "json") {
    print_json(check::as_json(*found, base::real_path(root)));
  } else if (format == "sarif") {
    print_json(check::as_sarif(*found, HARNESS_VERSION));
  } else {
    base::write_stdout(format == "github" ? check::as_github(*found) : check::as_text(*found));
  }
  return check::passes(*found) ? success : findings;
}

}  // namespace

Commands check_commands() {
  using Kind = Parameter::Kind;
  return {{"check",
           "Lint a repository's hooks, seats, rules, policy and board (also: harness-check)",
           {{"--target", "The repository; the current project by default", Kind::value},
            {"--format", "text by default", Kind::value, {"text", "json", "sarif", "github"}},
            json_flag()},
           lint}};
}

}  // namespace harness::app
