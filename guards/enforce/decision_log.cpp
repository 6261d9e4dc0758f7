#include "guards/enforce/decision_log.hpp"

#include "base/glob.hpp"
#include "base/hash.hpp"
#include "base/os/system.hpp"
#include "base/path.hpp"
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
         entry["id"].text().starts_with(query.id);
}

// An agent words its description of a command or a dispatch anew each time, so that does not count.
Json essence_of(const ToolCall& call) {
  if (std::holds_alternative<effects::RunShell>(call.action) ||
      std::holds_alternative<effects::DeleteFile>(call.action)) {
    return effects::summary_of(call);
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
                              {"fingerprint", whole}});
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
  const std::string earliest = base::format_time(query.since);
  LogExtract extract;
  const auto torn = read_decisions(project, [&](const Json& entry) {
    if (entry["time"].text() >= earliest && is_wanted(entry, query)) {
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
