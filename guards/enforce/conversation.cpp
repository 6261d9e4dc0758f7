#include "guards/enforce/conversation.hpp"

#include "base/hash.hpp"
#include "base/os/system.hpp"
#include "base/path.hpp"
#include "guards/enforce/decision_log.hpp"
#include "guards/gate/verify_ledger.hpp"

namespace harness::guards {
namespace {

using policy::Trigger;
using workspace::Project;

constexpr std::int64_t kept_seconds = std::int64_t{60} * 24 * 60 * 60;

constexpr const char* advice_ending = ".advice";
constexpr const char* failures_ending = ".failures";
constexpr const char* asked_ending = ".asked";
constexpr const char* ran_ending = ".ran";
constexpr const char* turn_ending = ".turn";

workspace::StateFiles memories_of(const Project& project) {
  return {project.state_folder, "conversations"};
}

// A subagent has a context of its own, and so a memory of its own.
std::string file_of(std::string_view session, const ToolCall& call, const Project& project,
                    std::string_view extension) {
  const std::string agent = base::checksum(fmt::format("{}\n{}", session, call.agent));
  return memories_of(project).path_of(agent, extension);
}

// Each lists the rules that have spoken, one a line.
Strings advice_files(const ToolCall& call, const Project& project) {
  Strings files = {file_of(call.session, call, project, advice_ending)};
  if (const std::string lineage = call.lineage ? call.lineage() : ""; !lineage.empty()) {
    base::append_once(files, file_of(lineage, call, project, advice_ending));
  }
  return files;
}

// Under a lock, since one hook may be registered twice. Tells whether the rule was there already.
Result<bool> note_advice(const std::string& path, const std::string& rule) {
  auto file = base::File::open_to_append(path);
  HARNESS_TRY(file);
  HARNESS_TRY(file->lock(std::chrono::milliseconds(200)));
  const auto rules =
      file->read(0, std::min<std::size_t>(base::file_info(path).size, base::mebibyte));
  HARNESS_TRY(rules);
  if (base::has(base::split_lines(*rules), rule)) {
    return true;
  }
  HARNESS_TRY(file->append(rule + "\n"));
  return false;
}

// A person's answer holds for the conversation's subagents too.
std::string ran_file(const ToolCall& call, const Project& project) {
  return memories_of(project).path_of(base::checksum(call.session), ran_ending);
}

std::string asked_file(const ToolCall& call, const Project& project) {
  return file_of(call.session + fingerprint(call, project), call, project, asked_ending);
}

void note_that_it_ran(const ToolCall& call, const Project& project) {
  const std::string asked = asked_file(call, project);
  if (!base::exists(asked) || !memories_of(project).prepare()) {
    return;
  }
  if (auto file = base::File::open_to_append(ran_file(call, project))) {
    (void)file->append(base::read_file(asked).value_or(""));
  }
  (void)base::remove_file(asked);
}

void forget_old_conversations(const Project& project) {
  memories_of(project).remove_if(
      {advice_ending, failures_ending, asked_ending, ran_ending, turn_ending},
      [](const std::string& path) {
        return base::now() - base::file_info(path).modified_ns / 1'000'000'000 > kept_seconds;
      });
}

std::uint32_t count_failures(const ToolCall& call, const Project& project,
                             workspace::Facts& facts) {
  const std::string path = file_of(call.session, call, project, failures_ending);
  if ((call.trigger != Trigger::failure && !base::exists(path)) ||
      !memories_of(project).prepare()) {
    return 0;
  }
  const Json row = base::parse_json(base::read_file(path).value_or("")).value_or({});
  const bool may_go_on = call.trigger == Trigger::before_call || call.trigger == Trigger::failure;
  const std::string this_call = fingerprint(call, project);
  const bool is_same_call = may_go_on && row["call"].text() == this_call;
  // It takes git, so a call that fails only once does not pay for it.
  std::string content;
  if (is_same_call) {
    content = content_id(project, facts).value_or("");
  }
  const bool goes_on = is_same_call && base::is_one_of(row["content"].text(), {"", content});
  std::uint32_t count = 0;
  if (goes_on) {
    count = static_cast<std::uint32_t>(row["count"].integer().value_or(0));
  }

  if (call.trigger == Trigger::failure &&
      (!goes_on || call.delivery.empty() || row["id"].text() != call.delivery)) {
    const Json next = Json::object(
        {{"call", this_call}, {"count", ++count}, {"id", call.delivery}, {"content", content}});
    (void)base::write_file(path, next.dump(), base::Access::owner_only);
  } else if (!goes_on) {
    (void)base::remove_file(path);
  }
  return count;
}

}  // namespace

void drop_advice_given(Decision& decision, const ToolCall& call, const Project& project) {
  // Beside a refusal or a question, advice does not reach the agent.
  if (decision.verdict != Verdict::advise || call.session.empty() ||
      !memories_of(project).prepare()) {
    return;
  }
  const Strings files = advice_files(call, project);
  std::erase_if(decision.findings, [&](const Finding& finding) {
    return !finding.repeats && std::ranges::count_if(files, [&](const std::string& path) {
                                 return note_advice(path, finding.rule).value_or(false);
                               }) > 0;
  });
  if (decision.findings.empty()) {
    decision.verdict = Verdict::allow;
  }
}

std::function<bool(const std::string&)> script_steps_run(const ToolCall& call,
                                                         const Project& project) {
  if (call.session.empty() || project.state_folder.empty()) {
    return {};
  }
  return [&call, &project](const std::string& step) {
    return base::contains(base::read_file(ran_file(call, project)).value_or(""), step);
  };
}

void note_script_steps(const Strings& steps, const ToolCall& call, const Project& project) {
  if (call.session.empty() || project.state_folder.empty()) {
    return;
  }
  const std::string path = asked_file(call, project);
  if (steps.empty() && memories_of(project).exists()) {
    (void)base::remove_file(path);
  } else if (!steps.empty() && memories_of(project).prepare()) {
    (void)base::write_file(path, base::join(steps, "\n") + "\n", base::Access::owner_only);
  }
}

std::uint32_t remember(const ToolCall& call, const policy::Policy& policy, const Project& project,
                       workspace::Facts& facts) {
  if (call.session.empty() || project.state_folder.empty()) {
    return 0;
  }
  if (call.trigger == Trigger::session_start) {
    forget_old_conversations(project);
  }
  if (call.trigger == Trigger::session_start && call.trigger_text == "compact" &&
      memories_of(project).exists()) {
    for (const auto& path : advice_files(call, project)) {
      (void)base::remove_file(path);
    }
  }
  if (call.trigger == Trigger::after_call || call.trigger == Trigger::failure) {
    note_that_it_ran(call, project);
  }
  if (!policy.has(policy::Feature::failure_counts)) {
    return 0;
  }
  return count_failures(call, project, facts);
}

Json read_turn(const ToolCall& call, const Project& project) {
  const std::string path = file_of(call.session, call, project, turn_ending);
  return base::parse_json(base::read_file(path).value_or("")).value_or({});
}

Result<> write_turn(const ToolCall& call, const Project& project, const Json& turn) {
  HARNESS_TRY(memories_of(project).prepare());
  return base::write_file(file_of(call.session, call, project, turn_ending), turn.dump(),
                          base::Access::owner_only);
}

}  // namespace harness::guards
