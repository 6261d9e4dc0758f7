#include "guards/enforce/decision_log.hpp"

#include "base/glob.hpp"
#include "base/hash.hpp"
#include "base/os/system.hpp"
#include "base/path.hpp"
#include "base/version.hpp"
#include "guards/secrets/redactor.hpp"
#include "ledger/rotation.hpp"
#include "workspace/disk_facts.hpp"

namespace harness::guards {
namespace {

std::string branch_at(const std::string& folder) {
  workspace::DiskFacts facts;
  if (workspace::Repository* repository = facts.repository_at(folder)) {
    return repository->branch().value_or("");
  }
  return {};
}

// `example.com/team/shop` for any spelling of its remote, with no login; else its folder's name.
// The file is read here, as asking git would cost several times the whole call.
std::string repository_name(const workspace::Project& project) {
  const std::string config = project.git_folder.empty()
                                 ? ""
                                 : base::read_file(project.git_folder + "/config").value_or("");
  const std::string_view origin = base::after(config, "[remote \"origin\"]");
  std::string_view url = base::after(base::after(origin.substr(0, origin.find("\n[")), "url"), "=");
  url = base::trim(url.substr(0, url.find_first_of("\n?")));
  const bool has_scheme = base::contains(url, "://");
  if (!has_scheme && !base::contains(url, ':')) {
    return std::string(base::file_name(base::or_else(project.main_root, "/")));
  }
  url = has_scheme ? base::after(url, "://") : url;
  url.remove_prefix(url.rfind('@') + 1);
  const std::string name(base::without_suffix(base::without_suffix(url, "/"), ".git"));
  return has_scheme ? name : base::replace_all(name, ":", "/");
}

workspace::StateFiles log_names(const workspace::Project& project) {
  return {project.user_state_folder, "logs"};
}

// An agent words its description of a command or a dispatch anew each time, so that does not count.
Json essence_of(const ToolCall& call) {
  if (std::holds_alternative<effects::RunShell>(call.action) ||
      std::holds_alternative<effects::DeleteFile>(call.action)) {
    return effects::summary_of(call);
  }
  if (call.trigger == policy::Trigger::prompt) {
    return call.trigger_text;
  }
  Json input = call.input;
  if (std::holds_alternative<effects::Dispatch>(call.action)) {
    input.erase("description");
  }
  return input;
}

}  // namespace

std::string decision_log_path(const workspace::Project& project) {
  return base::child_path(project.state_folder, "decisions.jsonl");
}

std::string fingerprint(const ToolCall& call, const workspace::Project& project) {
  const std::string input = base::checksum(essence_of(call).dump());
  return base::checksum(fmt::format("{}\n{}\n{}\n{}", project.root, call.cwd, call.tool, input));
}

Result<> log_decision(const ToolCall& call, const Decision& decision, const policy::Policy& policy,
                      const workspace::Project& project, const Json& extra) {
  constexpr std::size_t max_call = 2000;
  HARNESS_TRY(workspace::prepare_state_folder(project.state_folder));
  if (!base::exists(decision_log_path(project))) {
    announce_log(project);
  }
  Strings rules;
  for (const Finding& finding : decision.findings) {
    rules.push_back(finding.rule);
  }
  const Finding first = base::first_or(decision.findings);
  workspace::DiskFacts facts;
  const Redactor redactor({policy, project, facts, call.cwd, true});
  const std::string whole = fingerprint(call, project);
  Json fields = Json::object({{"id", whole.substr(0, id_length)},
                              {"verdict", name_of(decision.verdict)},
                              {"rule", first.rule},
                              {"pack", first.pack},
                              {"rules", rules},
                              {"reason", first.reason},
                              {"tool", base::shorten(call.tool, 200)},
                              {"call", redactor.quote(effects::summary_of(call), max_call)},
                              {"cwd", call.cwd},
                              {"branch", branch_at(call.cwd)},
                              {"seat", call.seat},
                              {"session", call.session},
                              {"fingerprint", whole},
                              {"host", call.host},
                              {"version", base::version()},
                              {"user", base::user_name()},
                              {"machine", base::machine_name()},
                              {"repository", repository_name(project)},
                              {"policy", policy.hash()}});
  if (decision.refuses_pass()) {
    fields.set("no_allow", true);
  }
  for (const auto& [key, value] : extra.members()) {
    fields.set(key, value);
  }
  if (call.delivery.empty()) {
    return ledger::append_rotating(decision_log_path(project), fields);
  }
  const std::string event = base::checksum(
      fmt::format("{} {} {} {} {} {}", call.session, call.delivery, whole, name_of(call.trigger),
                  fields["verdict"].text(), base::join(rules, " ")));
  fields.set("event", event);
  return ledger::append_unless_recent(decision_log_path(project), fields, event);
}

void announce_log(const workspace::Project& project) {
  if (project.user_state_folder.empty() || project.state_folder.empty()) {
    return;
  }
  const std::string log = decision_log_path(project);
  const std::string note = log_names(project).path_of(base::checksum(log));
  if (!base::exists(note) && log_names(project).prepare()) {
    (void)base::write_file(note, log, base::Access::owner_only);
  }
}

Strings known_logs(const workspace::Project& project) {
  Strings logs;
  const std::string folder = base::child_path(project.user_state_folder, "logs");
  for (const auto& entry : base::list_folder(folder)) {
    std::string log = base::read_file(base::child_path(folder, entry.name)).value_or("");
    if (base::checksum(log) == entry.name) {
      logs.push_back(std::move(log));
    }
  }
  return logs;
}

bool is_wanted(const Json& entry, const LogQuery& query) {
  const auto is = [&](const char* key, const std::string& wanted) {
    return wanted.empty() || entry[key].text() == wanted;
  };
  const auto is_the_rule = [&](const Json& id) {
    return base::glob_matches(query.rule, id.text());
  };
  const bool has_the_rule = query.rule.empty() || is_the_rule(entry["pack"]) ||
                            std::ranges::any_of(entry["rules"].items(), is_the_rule);
  return has_the_rule && is("verdict", query.verdict) && is("tool", query.tool) &&
         is("session", query.session) && base::contains(entry["call"].text(), query.text) &&
         entry["id"].text().starts_with(query.id) &&
         (query.since == 0 || entry["time"].text() >= base::format_time(query.since));
}

Result<std::size_t> read_decisions(const workspace::Project& project,
                                   const std::function<void(const Json&)>& visit) {
  std::size_t torn = 0;
  if (project.state_folder.empty()) {
    return torn;
  }
  Result<> readable;
  for (const auto& part : ledger::parts_of(decision_log_path(project))) {
    HARNESS_TRY(ledger::read_lines(part, [&](const ledger::Line& line) {
      const auto fields = ledger::parse_line(line, part);
      if (!fields) {
        readable = fields.error();
      } else if (fields->is_null()) {
        ++torn;
      } else {
        visit(*fields);
      }
    }));
    HARNESS_TRY(readable);
  }
  return torn;
}

Result<LogExtract> find_decisions(const workspace::Project& project, const LogQuery& query) {
  LogExtract extract;
  const auto torn = read_decisions(project, [&](const Json& entry) {
    if (is_wanted(entry, query)) {
      extract.decisions.push_back(entry);
    }
    if (query.limit > 0 && extract.decisions.size() > query.limit) {
      extract.decisions.pop_front();
    }
  });
  HARNESS_TRY(torn);
  extract.torn = *torn;
  return extract;
}

}  // namespace harness::guards
