#pragma once

#include "ports/host_adapter.hpp"
#include "ports/setup/registration.hpp"

// The files that hosts keep their hooks in, whatever their format.
namespace harness::ports {

// As JSON settings would have it, with each event's entries under `hooks`. A script or a plugin
// counts as one entry for each event that it serves.
Result<Json> parse_hook_file(const HostSpec& spec, const std::string& path, std::string_view text);

// Whether the file has its events at the top, and not under `hooks`.
bool has_bare_events(const HostSpec& spec, std::string_view path);

// Where the host reads hooks at that scope, whether or not a file is there.
Strings hook_files_of(const HostAdapter& host, Scope scope, const workspace::Project& project);

// What one file is to become.
struct FileChange {
  std::string path;
  bool is_changed = false;
  std::optional<std::string> bytes = {};  // none to remove it
  bool is_program = false;
  bool takes_folders = false;  // that its removal leaves empty, up to the hidden one

  Result<> apply() const;
};
using FileChanges = std::vector<FileChange>;

// Adds our entries, or brings them up to date in their places. An error if that would lose
// something of the person's.
Result<FileChanges> plan_registration(const HostAdapter& host, Scope scope, IfMissing if_missing,
                                      const workspace::Project& project);

// What the host's file for all users of a machine has to hold.
std::string managed_settings(const HostSpec& spec, IfMissing if_missing);

// Only of the files that exist.
Result<FileChanges> plan_removal(const HostAdapter& host, Scope scope,
                                 const workspace::Project& project);

}  // namespace harness::ports
