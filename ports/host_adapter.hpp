#pragma once

#include <memory>

#include "guards/approve/approval.hpp"
#include "ports/event.hpp"
#include "ports/records.hpp"
#include "ports/setup/installation.hpp"
#include "ports/setup/probe.hpp"

namespace harness::ports {

// All that is particular to one host. This class follows the host's `HostSpec` and, beyond that,
// the contract that Claude Code set and most hosts copy. A host with quirks overrides just those.
class HostAdapter {
 public:
  explicit HostAdapter(const HostSpec& spec) : spec_(spec) {}
  HostAdapter(const HostAdapter&) = delete;
  HostAdapter& operator=(const HostAdapter&) = delete;
  virtual ~HostAdapter() = default;

  [[nodiscard]] const HostSpec& spec() const { return spec_; }
  [[nodiscard]] std::string_view name() const { return spec_.host; }
  // The first of its events of this kind; empty if it has none.
  [[nodiscard]] std::string_view event_for(EventKind kind) const;

  // The hook

  // Before a call, a payload that cannot be understood is an error. At other times it is mostly an
  // event to ignore.
  [[nodiscard]] virtual Result<Event> decode(Json payload, const Arrival& arrival) const;

  [[nodiscard]] Reply encode(const Event& event, const Response& response) const;
  // Gives a call with the host's own `tool` and `input` its action, and the names that rules use.
  virtual void interpret(effects::ToolCall& call) const;
  // A `deny` makes the host keep its present hooks for the rest of the session.
  [[nodiscard]] virtual guards::Decision judge_settings_change(
      const std::string& file, const policy::Policy& policy,
      const workspace::Project& project) const;

  // Why its prompt for this call has to stay, although the call only reads: a rule of the user's
  // own may be what asks. Any host but one that we know to tell is such a reason.
  [[nodiscard]] virtual Result<> check_prompt_is_routine(const Event& event,
                                                         const guards::Approval& approval,
                                                         const workspace::Project& project) const;

  // Its settings

  // Empty where there is no project, no home, or no file of that scope.
  [[nodiscard]] virtual std::string settings_file(Scope scope,
                                                  const workspace::Project& project) const;
  // Of a file as its description names it: `~/.host/file`, or one in the project.
  [[nodiscard]] std::string path_of(std::string_view file, const workspace::Project& project) const;
  // The folder that the project's settings file is relative to.
  [[nodiscard]] virtual std::string project_folder(const workspace::Project& project) const;
  // Where the user's settings and transcripts are. Empty where there is no home.
  [[nodiscard]] virtual std::string user_folder(const std::string& home) const;
  // The file that the host really reads in place of `path`.
  [[nodiscard]] virtual std::string file_in_force(const std::string& path,
                                                  const workspace::Project& project) const;

  // The values for which it drops the whole file.
  [[nodiscard]] virtual SettingsFaults faults_in(const std::string& path,
                                                 const Json& content) const;
  // The entries that it passes over, in a file that it loads.
  [[nodiscard]] virtual SettingsFaults skipped_in(const Json& content) const;
  // Whether a rule of its own, in these settings, surely refuses the call.
  [[nodiscard]] virtual bool denies(const Json& content, const effects::ToolCall& call) const;
  // Its own reasons to skip hooks that are well formed.
  [[nodiscard]] virtual Problems diagnose(const Installation& installation,
                                          const workspace::Project& project) const;

  // Playing its part, for `doctor` and the self-test

  // What it would send before a call of one of its tools, or of its like of the default host's.
  [[nodiscard]] virtual Json sample_payload(const std::string& cwd, std::string_view tool,
                                            Json input) const;

  // Its transcripts

  // Null for a host whose transcripts we do not read.
  [[nodiscard]] virtual std::unique_ptr<RowReader> row_reader(const std::string& path,
                                                              Detail detail) const;
  // See `ToolCall::lineage`. Empty for another host's transcript.
  [[nodiscard]] virtual std::string lineage_in(const std::string& transcript) const;

 protected:
  // Whether a call that has ended went wrong.
  [[nodiscard]] virtual bool has_failed(EventKind kind, const Json& payload) const;
  // What an event tells of a subagent. `call` is the one that has ended, if it could be read.
  [[nodiscard]] virtual std::optional<guards::AgentNews> news_in(
      EventKind kind, const Json& payload, const effects::ToolCall* call) const;

 private:
  [[nodiscard]] Event classify(const std::string& name, const Json& payload) const;
  [[nodiscard]] Result<std::string> cwd_in(const Json& payload) const;
  [[nodiscard]] Result<effects::ToolCall> caller_in(const Json& payload) const;
  [[nodiscard]] std::string delivery_in(const Json& payload) const;
  [[nodiscard]] Result<effects::ToolCall> take_call(Json& payload) const;
  [[nodiscard]] std::optional<effects::ToolCall> take_trigger(EventKind kind, Json& payload) const;

  const HostSpec& spec_;
};

}  // namespace harness::ports
