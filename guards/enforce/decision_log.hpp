#pragma once

#include <deque>

#include "guards/decide.hpp"
#include "workspace/project.hpp"

namespace harness::guards {

std::string decision_log_path(const workspace::Project& project);

// Names one exact call in one project: the same call made again has the same fingerprint. Its first
// characters are the id that a person sees.
std::string fingerprint(const ToolCall& call, const workspace::Project& project);
inline constexpr std::size_t id_length = 8;

// Appends one line, with secrets redacted and no file content. `extra` adds or replaces fields.
Result<> log_decision(const ToolCall& call, const Decision& decision, const policy::Policy& policy,
                      const workspace::Project& project, const Json& extra = {});

// Notes in the user's state that the project has a log, for `known_logs`.
void announce_log(const workspace::Project& project);
// Those of every project in which this user has started a session or had a call logged.
Strings known_logs(const workspace::Project& project);

// Oldest first, through all parts of the log. Gives the number of torn lines that it passed over.
Result<std::size_t> read_decisions(const workspace::Project& project,
                                   const std::function<void(const Json&)>& visit);

// Which decisions to show. What is empty leaves all in.
struct LogQuery {
  std::string id;  // its start
  std::string verdict;
  std::string rule;  // a glob for a rule or a pack
  std::string tool;
  std::string session;
  std::string text;  // in the call
  std::int64_t since = 0;
  std::size_t limit = 0;  // keeps the last so many
};

bool is_wanted(const Json& entry, const LogQuery& query);

struct LogExtract {
  std::deque<Json> decisions;  // oldest first
  std::size_t torn = 0;
};

Result<LogExtract> find_decisions(const workspace::Project& project, const LogQuery& query);

}  // namespace harness::guards
