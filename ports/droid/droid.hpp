#pragma once

#include "ports/host_adapter.hpp"

namespace harness::ports {

// What ports/hosts/droid.yaml cannot say.
class Droid final : public HostAdapter {
 public:
  using HostAdapter::HostAdapter;

  [[nodiscard]] std::string settings_file(Scope scope,
                                          const workspace::Project& project) const override;
  [[nodiscard]] SettingsFaults faults_in(const std::string& path,
                                         const Json& content) const override;
  [[nodiscard]] Problems diagnose(const Installation& installation,
                                  const workspace::Project& project) const override;
};

}  // namespace harness::ports
