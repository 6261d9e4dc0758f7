#include "app/cli/command_table.hpp"
#include "app/cli/console.hpp"
#include "app/commands/install.hpp"
#include "ports/setup/self_test.hpp"

namespace harness::app {
namespace {

constexpr const char* every_host = "all";

struct PortOptions : SetupOptions {
  std::string tool;
  bool self_test = false;
  bool json = false;
};

// The default host is left to `harness install`.
ports::Hosts hosts_to_port(std::string_view name, const workspace::Project& project) {
  if (name != every_host) {
    return {ports::host_named(name)};
  }
  ports::Hosts hosts = ports::all_hosts();
  std::erase_if(hosts, [&](const ports::HostAdapter* host) {
    return host->spec().is_default ||
           (!host->spec().is_always_ported && !is_in_use(*host, project));
  });
  return hosts;
}

void print_notes(const ports::HostAdapter& host, const PortOptions& options) {
  const ports::HostNotes& notes = host.spec().notes;
  if (const auto note = options.user ? notes.registered_for_user : notes.registered;
      !note.empty()) {
    print("\n{}", note);
  }
}

std::string judgement_of(const ports::Trial& trial) {
  if (trial.holds()) {
    return "ok";
  }
  return fmt::format("WRONG: expected {} {}; {}", name_of(trial.expected), trial.rule,
                     trial.answer.words);
}

Result<int> run_self_test(const PortOptions& options) {
  const auto trials = ports::self_test();
  HARNESS_TRY(trials);
  Json report = Json::array();
  std::vector<Strings> rows;
  for (const ports::Trial& trial : *trials) {
    const std::string host(trial.host->name());
    const std::string outcome(name_of(trial.answer.kind));
    report.push(Json::object({{"host", host},
                              {"call", trial.name},
                              {"expected", name_of(trial.expected)},
                              {"outcome", outcome},
                              {"ok", trial.holds()}}));
    rows.push_back({host, trial.name, outcome, judgement_of(trial)});
  }
  if (options.json) {
    print_json(report);
  } else {
    print_table(rows);
  }
  return status_for(std::ranges::all_of(*trials, &ports::Trial::holds));
}

Result<int> port(const PortOptions& options) {
  if (options.self_test) {
    return run_self_test(options);
  }
  if (options.tool.empty()) {
    return bad_usage("give --tool and a host, or --self-test");
  }
  const CommandContext context;
  const ports::Hosts hosts = hosts_to_port(options.tool, context.project);
  // One that has no project file is left to its note.
  ports::Hosts with_file = hosts;
  std::erase_if(with_file, [&](const ports::HostAdapter* host) {
    return !options.user && host->spec().settings.project.empty();
  });
  const auto changes = register_hosts(with_file, options.request(), context.project);
  HARNESS_TRY(changes);
  for (const ports::SettingsChange& change : *changes) {
    print_registered(change, options, context);
  }
  for (const ports::HostAdapter* host : hosts) {
    print_notes(*host, options);
  }
  return success;
}

}  // namespace

Commands port_commands() {
  const auto options = std::make_shared<PortOptions>();
  Strings names;
  for (const ports::HostSpec& spec : ports::host_specs().subspan(1)) {
    names.emplace_back(spec.host);
  }
  names.emplace_back(every_host);
  return {{"port",
           "Register the hook in another host",
           {one_of(names, {"--tool", "The host; `all` is Codex, Cursor and those in use here",
                           &options->tool}),
            {"--user", "In your own settings, for every project", &options->user},
            dry_run_flag(&options->dry_run),
            optional_flag(*options),
            any_shell_flag(*options),
            excluding("--tool", {"--self-test", "Put known calls through every host's adapter",
                                 &options->self_test}),
            {"--json", "Print the self-test's results as JSON", &options->json}},
           run_with(options, port)}};
}

}  // namespace harness::app
