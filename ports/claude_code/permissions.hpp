#pragma once

#include "ports/host_adapter.hpp"

// The rules under `permissions` in Claude Code's settings.
namespace harness::ports {

// `Bash(git push:*)`, or a bare `WebFetch`.
struct Permission {
  std::string tool;
  std::string pattern;  // empty for every call of the tool
};

Permission parse_permission(std::string_view entry);

// Every file that can hold some, whether or not it is there.
Strings permission_files(const HostAdapter& host, const workspace::Project& project);

// Whether the client that started us has, or may have, settings on its command line.
bool may_have_unseen_settings();

// The rules under `permissions` that it skips, or that can match no call.
SettingsFaults permission_faults(const Json& permissions);

// Whether a deny rule holds for a command, a read or a write. It errs towards no.
bool surely_covers(std::string_view entry, const effects::ToolCall& call);

// It errs towards yes.
bool may_cover(const Permission& rule, const effects::ToolCall& call,
               const guards::Approval& approval);

}  // namespace harness::ports
