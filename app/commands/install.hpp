#pragma once

#include "app/cli/command.hpp"
#include "app/cli/command_context.hpp"
#include "ports/setup/install.hpp"

// What `install` and `port` share.
namespace harness::app {

struct SetupOptions {
  bool local = false;
  bool user = false;
  bool dry_run = false;
  bool optional = false;
  bool any_shell = false;

  [[nodiscard]] ports::SetupRequest request() const;
};

Parameter optional_flag(SetupOptions& options);
Parameter any_shell_flag(SetupOptions& options);

void print_registered(const ports::SettingsChange& change, const SetupOptions& options,
                      const CommandContext& context);

}  // namespace harness::app
