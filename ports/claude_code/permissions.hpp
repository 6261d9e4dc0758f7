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

// It errs towards yes.
bool may_cover(const Permission& rule, const effects::ToolCall& call,
               const guards::Approval& approval);

}  // namespace harness::ports
