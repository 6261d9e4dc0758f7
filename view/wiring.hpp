#pragma once

#include "check/repository.hpp"
#include "ports/setup/installation.hpp"

namespace harness::view {

// How one host reaches our hook, by the repository's own files.
struct Wiring {
  const ports::HostAdapter* host;
  bool is_in_use =
      false;  // the default host always is, and another if the repository has its folder
  check::Place place = {};  // of our entry or, with none, of where it would go
  std::string fault = {};   // why no call is stopped; empty if one can be
  std::vector<ports::Handler> guards = {};
  std::vector<const Json*> settings = {};  // of each file that it loads
  std::size_t other_hooks = 0;             // before a call, that are not ours

  // The entries that a call of this tool, as rules name it, is sent to.
  [[nodiscard]] std::vector<const ports::Handler*> guards_of(const std::string& tool) const;
  [[nodiscard]] bool has_tool(const std::string& tool) const;
  [[nodiscard]] bool runs(const policy::Policy& policy, std::string_view pack) const;
  [[nodiscard]] std::string registering_command() const;
};

std::vector<Wiring> wirings_of(const check::Repository& repository);

// The packs that `harness hook PACK...` names; none for all that the policy turns on.
Strings packs_named_by(const ports::Handler& guard);

// Those that a person would turn on or off.
std::vector<policy::Pack> visible_packs(const policy::Policy& policy);

}  // namespace harness::view
