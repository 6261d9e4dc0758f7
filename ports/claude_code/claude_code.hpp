#pragma once

#include "ports/host_adapter.hpp"

namespace harness::ports {

// What ports/hosts/claude.yaml cannot say.
class ClaudeCode final : public HostAdapter {
 public:
  using HostAdapter::HostAdapter;

  [[nodiscard]] guards::Decision judge_settings_change(
      const std::string& file, const policy::Policy& policy,
      const workspace::Project& project) const override;
  [[nodiscard]] Result<> check_prompt_is_routine(const Event& event,
                                                 const guards::Approval& approval,
                                                 const workspace::Project& project) const override;
  [[nodiscard]] std::string project_folder(const workspace::Project& project) const override;
  [[nodiscard]] SettingsFaults skipped_in(const Json& content) const override;
  [[nodiscard]] bool denies(const Json& content, const effects::ToolCall& call) const override;
  [[nodiscard]] SettingsFaults faults_in(const std::string& path,
                                         const Json& content) const override;
  [[nodiscard]] std::unique_ptr<RowReader> row_reader(const std::string& path,
                                                      Detail detail) const override;
  [[nodiscard]] std::string lineage_in(const std::string& transcript) const override;

 private:
  [[nodiscard]] std::optional<guards::AgentNews> news_in(
      EventKind kind, const Json& payload, const effects::ToolCall* call) const override;

  [[nodiscard]] bool stays_registered(const std::string& changed,
                                      const workspace::Project& project) const;
};

}  // namespace harness::ports
