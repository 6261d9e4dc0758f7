#pragma once

#include "ports/all_hosts.hpp"
#include "ports/setup/registration.hpp"

// Putting our hooks into the hosts' settings, and taking them out. Every file is read and checked
// before any is written.
namespace harness::ports {

struct SetupRequest {
  Scope scope = Scope::project;
  bool dry_run = false;
  IfMissing if_missing = IfMissing::block;
};

struct SettingsChange {
  std::string file;
  bool is_changed = false;  // or would be, in a dry run
};
using SettingsChanges = std::vector<SettingsChange>;

struct StatusLine {
  std::string renderer;  // empty if the user has none yet
  std::string file;      // that names it
};

struct Installed {
  SettingsChange settings;
  std::string starter_policy = {};  // its path, if there was no policy before
  bool was_optional = false;
  std::optional<StatusLine> status_line = {};
  Strings blanked = {};              // keys of the settings
  std::string_view off_switch = {};  // a key in the settings that stops every hook, if it is set
};

// Registers in the default host, and gives a project that has no policy a starter one.
Result<Installed> install(const SetupRequest& request, bool with_status_line,
                          const workspace::Project& project, workspace::Facts& facts);

Result<SettingsChanges> register_hosts(const Hosts& hosts, const SetupRequest& request,
                                       const workspace::Project& project);

Result<SettingsChanges> uninstall(const Hosts& hosts, const SetupRequest& request,
                                  const workspace::Project& project);

// Whether the project or the machine shows a sign of the host.
bool is_in_use(const HostAdapter& host, const workspace::Project& project);

// The policy and the registrations that git ignores, and that teammates so never get.
Problems ignored_files(const workspace::Project& project, workspace::Facts& facts);

// Whether the registered command would find a binary.
bool is_binary_reachable(const workspace::Project& project);

}  // namespace harness::ports
