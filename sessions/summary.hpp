#pragma once

#include "guards/secrets/redactor.hpp"
#include "sessions/conversations.hpp"

// How much work a conversation holds. All text here is redacted, and not yet printable.
namespace harness::sessions {

struct Work {
  std::uint64_t records = 0;
  std::uint64_t turns = 0;
  std::uint64_t tool_calls = 0;
  Tokens tokens;
  std::int64_t started = 0;  // 0 if no record has a time
  std::int64_t ended = 0;

  Work& operator+=(const Work& more);
};

struct SessionSummary {
  std::string id;
  std::string parent;
  bool parent_is_inferred = false;
  std::uint64_t copied_records = 0;
  std::size_t subagents = 0;
  Strings transcripts;
  Work work;
};

struct Summary {
  std::string_view host;
  std::string title;               // the start of the first prompt
  bool has_telling_title = false;  // more than a bare command
  std::string cwd;
  Strings branches;
  Work work;
  std::vector<SessionSummary> sessions;  // each after its parent
};

using RecordFilter = std::function<bool(const Record&)>;

// Counts the records that are `wanted`, and leaves out a conversation that has none. Files that can
// no longer be read are added to the history's `unreadable`.
std::vector<Summary> summarize(History& history, const guards::Redactor& redactor,
                               const RecordFilter& wanted, const Progress& progress = {});

Work total_of(const std::vector<Summary>& summaries);

// Adds its fields to `object`.
void add_fields(Json& object, const Work& work);
Json to_json(const std::vector<Summary>& summaries);

}  // namespace harness::sessions
