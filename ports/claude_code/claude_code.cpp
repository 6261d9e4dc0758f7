#include "ports/claude_code/claude_code.hpp"

#include "base/os/system.hpp"
#include "base/path.hpp"
#include "ports/claude_code/permissions.hpp"
#include "ports/claude_code/settings_validity.hpp"
#include "ports/claude_code/transcript_rows.hpp"
#include "ports/setup/registration.hpp"
#include "ports/transcript_peek.hpp"
#include "workspace/json_file.hpp"

namespace harness::ports {
namespace {

Json settings_in(const std::string& path) {
  if (auto file = workspace::JsonFile::load(path)) {
    return std::move(file->content);
  }
  return {};
}

const policy::ActiveRule* stopping_rule(const policy::Policy& policy, std::string_view id) {
  for (const auto* active : policy.rules_under(policy::index_key(policy::EffectKind::writes))) {
    if (active->rule.id == id && stops(active->verdict) && !active->is_observed) {
      return active;
    }
  }
  return nullptr;
}

}  // namespace

bool ClaudeCode::stays_registered(const std::string& changed,
                                  const workspace::Project& project) const {
  const std::string variable(spec().entries.project_variable);
  Strings files = {changed, settings_file(Scope::user, project)};
  for (const auto& root :
       {project.policy_root, base::variable(variable.c_str()).value_or(project.root)}) {
    files.push_back(fmt::format("{}/{}", root, spec().settings.project));
    files.push_back(fmt::format("{}/{}", root, spec().settings.local));
  }
  return std::ranges::any_of(files, [&](const std::string& path) {
    const Json settings = settings_in(path);
    return guards_every_tool(settings, event_for(EventKind::before_call)) &&
           settings_faults(settings).empty();
  });
}

guards::Decision ClaudeCode::judge_settings_change(const std::string& file,
                                                   const policy::Policy& policy,
                                                   const workspace::Project& project) const {
  const policy::ActiveRule* veto = stopping_rule(policy, spec().settings.veto_rule);
  // Skills are reported through this event too.
  if (veto == nullptr || !base::contains(base::file_name(file), "settings")) {
    return {};
  }
  std::string change = "no longer registers the hook, or is invalid";
  if (const auto off_switch = spec().settings.off_switch.key;
      settings_in(file)[off_switch].is_true()) {
    change = fmt::format("now sets {}", off_switch);
  } else if (stays_registered(file, project)) {
    return {};
  }
  guards::Decision decision;
  decision.add({.rule = veto->rule.id,
                .pack = veto->rule.pack,
                .reason = fmt::format("{} {}, which would switch the guards off. This session "
                                      "keeps them; a new one follows the file.",
                                      base::printable(file), change)});
  return decision;
}

Result<> ClaudeCode::check_prompt_is_routine(const Event& event, const guards::Approval& approval,
                                             const workspace::Project& project) const {
  if (event.call->input["dangerouslyDisableSandbox"].is_true()) {
    return Error{"the call asks to leave the sandbox"};
  }
  // A prompt that an ask rule caused offers no rule for next time.
  if (!event.offers_to_remember && may_have_unseen_settings()) {
    return Error{"the client may have been given ask rules that no file shows"};
  }
  for (const auto& path : permission_files(*this, project)) {
    const auto file = workspace::JsonFile::load(path);
    HARNESS_TRY(file);
    for (const Json& entry : file->content["permissions"]["ask"].items()) {
      if (may_cover(parse_permission(entry.text()), *event.call, approval)) {
        return Error{fmt::format("{} has the ask rule {}", path, entry.text())};
      }
    }
  }
  return {};
}

SettingsFaults ClaudeCode::faults_in(const std::string& /*path*/, const Json& content) const {
  SettingsFaults faults = settings_faults(content);
  base::append(faults, hook_faults(content, guarding_events));
  return faults;
}

SettingsFaults ClaudeCode::skipped_in(const Json& content) const {
  std::vector<std::string_view> events;
  std::ranges::copy_if(spec().entries.all_events, std::back_inserter(events),
                       [](std::string_view event) { return !base::has(guarding_events, event); });
  SettingsFaults faults = hook_faults(content, events);
  base::append(faults, permission_faults(content["permissions"]));
  return faults;
}

bool ClaudeCode::denies(const Json& content, const effects::ToolCall& call) const {
  return std::ranges::any_of(content["permissions"]["deny"].items(),
                             [&](const Json& entry) { return surely_covers(entry.text(), call); });
}

std::unique_ptr<RowReader> ClaudeCode::row_reader(const std::string& path, Detail detail) const {
  return std::make_unique<ClaudeRows>(path, detail);
}

// A conversation's first record is copied into every fork.
std::string ClaudeCode::lineage_in(const std::string& transcript) const {
  const auto has_id = [](const Json& row) { return row["uuid"].is_string(); };
  return peek_at_transcript(transcript, End::first, "uuid", has_id)["uuid"].text();
}

// SubagentStop does not name its dispatch, but a file beside the subagent's transcript does.
std::optional<guards::AgentNews> ClaudeCode::news_in(EventKind kind, const Json& payload,
                                                     const effects::ToolCall* call) const {
  auto news = HostAdapter::news_in(kind, payload, call);
  const std::string& transcript = payload["agent_transcript_path"].text();
  if (news && kind == EventKind::subagent_stop && transcript.ends_with(".jsonl")) {
    news->call_id = notes_beside(transcript)["toolUseId"].text();
  }
  return news;
}

// Its settings lie beside our policy, which may be in a subfolder.
std::string ClaudeCode::project_folder(const workspace::Project& project) const {
  return workspace::setup_root(project);
}

}  // namespace harness::ports
