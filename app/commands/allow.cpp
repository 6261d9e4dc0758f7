#include "app/cli/command_context.hpp"
#include "app/cli/command_table.hpp"
#include "app/cli/console.hpp"
#include "guards/enforce/passes.hpp"

namespace harness::app {
namespace {

struct AllowOptions {
  std::string id;
};

// Null if they choose none.
const Json* choose_refusal(const std::vector<Json>& refusals) {
  std::vector<Strings> rows;
  for (const Json& entry : refusals) {
    rows.push_back({std::to_string(rows.size() + 1), entry["id"].text(), entry["time"].text(),
                    entry["rule"].text(), base::shorten(entry["call"].text(), 70)});
  }
  print_table(rows);
  const std::string answer = ask_person("Which one? [number or id; Enter for none] ");
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (answer == rows[i][0] || answer == rows[i][1]) {
      return &refusals[i];
    }
  }
  return nullptr;
}

bool approves(const Json& refusal) {
  print_table({{"Call", refusal["call"].text()},
               {"In", refusal["cwd"].text()},
               {"Rule", refusal["rule"].text()},
               {"Why", refusal["reason"].text()}});
  return confirm(
      fmt::format("Let this exact call through once, within {} minutes?", guards::pass_minutes));
}

Result<int> allow(const AllowOptions& options) {
  if (!has_person_at_terminal()) {
    return Error{"`harness allow` needs a person at a terminal"};
  }
  const CommandContext context;
  const auto refusals = guards::latest_refusals(context.project, options.id);
  HARNESS_TRY(refusals);
  const Json* refusal = &refusals->front();
  if (options.id.empty() || refusals->size() > 1) {
    refusal = choose_refusal(*refusals);
  }
  HARNESS_TRY(refusal != nullptr ? guards::check_passable(*refusal) : Result<>());
  if (refusal == nullptr || !approves(*refusal)) {
    return Error{"nothing was allowed"};
  }
  HARNESS_TRY(guards::grant_pass(context.project, *refusal));
  print("Allowed. Tell the agent to make the same call again.");
  return success;
}

}  // namespace

Commands allow_commands() {
  const auto options = std::make_shared<AllowOptions>();
  return {{"allow",
           "Let one refused call through, once; for a person at a terminal",
           {{"ID", "From the refusal or the log; with none, the latest are offered", &options->id}},
           run_with(options, allow)}};
}

}  // namespace harness::app
