#pragma once

#include "ports/host_adapter.hpp"

namespace harness::ports {

// What ports/hosts/codex.yaml cannot say.
class Codex final : public HostAdapter {
 public:
  using HostAdapter::HostAdapter;

  void interpret(effects::ToolCall& call) const override;
  [[nodiscard]] std::string user_folder(const std::string& home) const override;
  [[nodiscard]] std::string file_in_force(const std::string& path,
                                          const workspace::Project& project) const override;
  [[nodiscard]] SettingsFaults faults_in(const std::string& path,
                                         const Json& content) const override;
  [[nodiscard]] Problems diagnose(const Installation& installation,
                                  const workspace::Project& project) const override;
  [[nodiscard]] std::unique_ptr<RowReader> row_reader(const std::string& path,
                                                      Detail detail) const override;
  [[nodiscard]] std::string lineage_in(const std::string& transcript) const override;

 private:
  [[nodiscard]] bool has_failed(EventKind kind, const Json& payload) const override;
  [[nodiscard]] std::optional<guards::AgentNews> news_in(
      EventKind kind, const Json& payload, const effects::ToolCall* call) const override;
};

// The seat of a subagent with this role and this transcript, as it was named when it was spawned.
std::string codex_seat_of(const std::string& role, const std::string& transcript);

}  // namespace harness::ports
