#pragma once

#include "ports/setup/live_check.hpp"

namespace harness::ports {

struct HostReport {
  const HostAdapter* host;
  std::vector<LiveCheck> checks = {};
  Problems problems = {};
  std::string note = {};  // a limit that is no fault
};

struct DoctorReport {
  std::vector<HostReport> hosts;  // those that we are registered in
  Problems problems;              // of no one host
  Problems warnings;              // what someone may have meant
  bool observes = false;

  [[nodiscard]] bool is_clean() const;
};

// Reads each host's files, and runs our own commands in them with made-up calls.
DoctorReport examine_hosts(const std::string& cwd, const workspace::Project& project,
                           workspace::Facts& facts);

}  // namespace harness::ports
