#pragma once

#include "ports/host_adapter.hpp"

namespace harness::ports {

// What ports/hosts/cursor.yaml cannot say.
class Cursor final : public HostAdapter {
 public:
  using HostAdapter::HostAdapter;

  [[nodiscard]] Result<Event> decode(Json payload, const Arrival& arrival) const override;

  void interpret(effects::ToolCall& call) const override;

  [[nodiscard]] SettingsFaults faults_in(const std::string& path,
                                         const Json& content) const override;
  [[nodiscard]] Json sample_payload(const std::string& cwd, std::string_view tool,
                                    Json input) const override;
};

}  // namespace harness::ports
