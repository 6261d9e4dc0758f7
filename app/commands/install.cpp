#include "app/commands/install.hpp"

#include "app/cli/command_table.hpp"
#include "app/cli/console.hpp"
#include "base/os/system.hpp"
#include "ports/setup/files/hook_file.hpp"

namespace harness::app {
namespace {

struct InstallOptions : SetupOptions {
  bool status_line = false;
  bool managed = false;
  std::string tool;
};

void print_status_line(const ports::StatusLine& line) {
  if (line.renderer.empty()) {
    print(R"(The status line stays empty until you put {{"command": "..."}} in {})", line.file);
  } else {
    print("The status line is drawn by `{}`, named in {}", base::printable(line.renderer),
          line.file);
  }
}

// The starter policy may have left some of these off, and says why beside each.
void print_commit_rules(const policy::Policy& policy) {
  for (const policy::ActiveRule* active : policy.all_rules()) {
    const policy::Rule& rule = active->rule;
    if (active->verdict != policy::Verdict::allow || !policy.is_on(rule.pack)) {
      continue;
    }
    if (rule.pack == policy.pack_with(policy::Feature::commit_style)) {
      print("Off: {} (see `overrides` in the policy)", rule.id);
    } else if (rule.pack == policy.pack_with(policy::Feature::protected_branches)) {
      print("Off: {} (commits may go straight to the default branch; force pushes stay guarded)",
            rule.id);
    }
  }
}

void print_what_is_on(const policy::Policy& policy) {
  std::vector<Strings> rows;
  for (const policy::Pack& pack : policy.layers().front().packs()) {
    if (policy.does_anything(pack.name)) {
      rows.push_back({pack.name, pack.description});
    }
  }
  print("\nOn:");
  print_table(rows, "  ");
  if (policy.has(policy::Feature::protected_branches)) {
    print("Protected branches: {}",
          base::printable(base::join(policy.list_entries("protected_branches"), ", ")));
  }
  print_commit_rules(policy);
}

void print_other_hosts(const workspace::Project& project) {
  std::vector<Strings> rows;
  for (const ports::HostAdapter* host : ports::all_hosts()) {
    const ports::HostSpec& spec = host->spec();
    if (spec.is_default || !is_in_use(*host, project) ||
        read_installation(*host, project).is_registered()) {
      continue;
    }
    const ports::Handler place{.file = {}, .is_users = spec.settings.project.empty()};
    rows.push_back({std::string(spec.title),
                    base::or_else(spec.notes.found,
                                  "not guarded until " + registering_command(*host, place))});
  }
  if (!rows.empty()) {
    print("\nAlso in use here:");
    print_table(rows, "  ");
  }
}

// For one host it prints just the file's text, which can so be redirected.
Result<int> print_managed(const InstallOptions& options) {
  for (const ports::HostSpec& spec : ports::host_specs()) {
    if (spec.host == options.tool && spec.settings.managed.empty()) {
      return Error{
          fmt::format("{} has no settings for all users of a machine; run `harness port "
                      "--tool {} --user` for each",
                      spec.title, spec.host)};
    }
    if (spec.settings.managed.empty() || (!options.tool.empty() && spec.host != options.tool)) {
      continue;
    }
    if (options.tool.empty()) {
      print("{}# {}: {}", spec.is_default ? "" : "\n", spec.title, spec.settings.managed);
    }
    write_result(managed_settings(spec, options.request().if_missing));
  }
  return success;
}

Result<int> install_hooks(const InstallOptions& options) {
  if (options.managed) {
    return print_managed(options);
  }
  if (!options.tool.empty()) {
    return bad_usage("--tool goes with --managed; `harness port` registers in another host");
  }
  CommandContext context;
  const auto done =
      ports::install(options.request(), options.status_line, context.project, context.facts);
  HARNESS_TRY(done);
  if (done->status_line) {
    print_status_line(*done->status_line);
  }
  if (!done->starter_policy.empty()) {
    print("{} {}, and beside it a schema for editors", options.dry_run ? "Would write" : "Wrote",
          context.shown(done->starter_policy));
  }
  print_registered(done->settings, options, context);
  if (options.optional) {
    print("A machine without harness gets a warning, and its calls are not guarded.");
  } else if (done->was_optional) {
    print(
        "It was optional. Now a machine without harness has its calls blocked; --optional undoes "
        "that.");
  }
  if (!options.dry_run) {
    const auto policy = context.policy(done->starter_policy);
    HARNESS_TRY(policy);
    print_what_is_on(*policy);
  }
  for (const auto& key : done->blanked) {
    print(R"(`{}` is now "" in {}, as a rule would refuse the line that it adds to each commit.)",
          key, context.shown(done->settings.file));
  }
  print_other_hosts(context.project);
  for (const ports::Problem& problem :
       options.user ? ports::Problems() : ports::ignored_files(context.project, context.facts)) {
    complain(fmt::format("{}: {}. {}", context.shown(problem.file), problem.message, problem.fix));
  }
  if (!done->off_switch.empty()) {
    complain(fmt::format("`{}` is true in that file, so no hook runs until it is taken out",
                         done->off_switch));
  }
  if (!options.optional && !ports::is_binary_reachable(context.project)) {
    complain(
        "`harness` is not on PATH or in ~/.local/bin; until it is, every tool call is blocked");
  }
  return success;
}

Result<int> uninstall_hooks(const InstallOptions& options) {
  const CommandContext context;
  const ports::Hosts hosts =
      options.tool.empty() ? ports::all_hosts() : ports::Hosts{ports::host_named(options.tool)};
  const auto changes = ports::uninstall(hosts, options.request(), context.project);
  HARNESS_TRY(changes);
  if (changes->empty()) {
    print("Not registered in {}", hosts.front()->spec().title);
  }
  for (const auto& [file, is_changed] : *changes) {
    if (!is_changed) {
      print("Not registered in {}", context.shown(file));
    } else if (options.dry_run) {
      print("Would remove the hooks from {}", context.shown(file));
    } else {
      print("Removed the hooks from {}. The policy and the logs stay.", context.shown(file));
    }
  }
  return success;
}

}  // namespace

ports::SetupRequest SetupOptions::request() const {
  auto if_missing = optional ? ports::IfMissing::warn : ports::IfMissing::block;
  if (any_shell || (base::on_windows && !optional)) {
    if_missing = ports::IfMissing::host_blocks;
  }
  if (user) {
    return {ports::Scope::user, dry_run, if_missing};
  }
  return {local ? ports::Scope::local : ports::Scope::project, dry_run, if_missing};
}

Parameter optional_flag(SetupOptions& options) {
  return {"--optional", "Warn on a machine that has no harness, and do not block",
          &options.optional};
}

Parameter any_shell_flag(SetupOptions& options) {
  return excluding(
      "--optional",
      {"--any-shell", "For a team with Windows too; all need harness on PATH", &options.any_shell});
}

void print_registered(const ports::SettingsChange& change, const SetupOptions& options,
                      const CommandContext& context) {
  if (!change.is_changed) {
    print("Already registered in {}", context.shown(change.file));
  } else if (options.dry_run) {
    print("Would register in {}", context.shown(change.file));
  } else {
    print("Registered in {}", context.shown(change.file));
  }
}

Commands install_commands() {
  const auto options = std::make_shared<InstallOptions>();
  const Parameter local{"--local", "In .claude/settings.local.json, for you alone",
                        &options->local};
  const Parameter user =
      excluding("--local", {"--user", "In your own settings, for every project", &options->user});
  const Parameter dry_run = dry_run_flag(&options->dry_run);
  const Parameter status_line{"--statusline", "Also put `harness statusline` before your own",
                              &options->status_line};
  Strings hosts;
  for (const ports::HostSpec& spec : ports::host_specs()) {
    hosts.emplace_back(spec.host);
  }
  const Parameter tool = one_of(hosts, {"--tool", "Only for this host", &options->tool});
  return {
      {"install",
       "Register the hook in Claude Code, and write a starter policy",
       {local,
        user,
        dry_run,
        status_line,
        optional_flag(*options),
        any_shell_flag(*options),
        {"--managed", "Print the hosts' settings for all users of a machine", &options->managed},
        tool},
       run_with(options, install_hooks)},
      {"uninstall",
       "Take the hook out of every host's settings",
       {local, user, dry_run, tool},
       run_with(options, uninstall_hooks)}};
}

}  // namespace harness::app
