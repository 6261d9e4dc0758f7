#include "sessions/summary.hpp"

#include "base/os/system.hpp"
#include "ports/all_hosts.hpp"
#include "sessions/quoting.hpp"
#include "sessions/title.hpp"

namespace harness::sessions {
namespace {

constexpr std::size_t max_title_size = 80;
constexpr std::size_t max_path_size = 4096;
constexpr std::size_t max_branches = 100;

SessionSummary outline_of(const Session& session, const guards::Redactor& redactor) {
  SessionSummary summary{.id = quote(redactor, session.id),
                         .parent = quote(redactor, session.parent),
                         .parent_is_inferred = session.parent_is_inferred,
                         .copied_records = session.copied_records};
  for (const Transcript& transcript : session.transcripts) {
    summary.transcripts.push_back(quote(redactor, transcript.source.path, max_path_size));
    if (transcript.is_subagent) {
      ++summary.subagents;
    }
  }
  return summary;
}

void note_setting(Summary& summary, const Record& record, const guards::Redactor& redactor) {
  if (!summary.has_telling_title && record.starts_turn) {
    const TypedText typed = typed_part_of(record.prompt);
    summary.has_telling_title = !typed.text.empty() && !typed.is_bare_command;
    if (summary.has_telling_title || summary.title.empty()) {
      const std::string start = quote(redactor, typed.text, max_title_size);
      summary.title = base::join(base::split_words(start), " ");
    }
  }
  if (summary.cwd.empty() && !record.cwd.empty()) {
    summary.cwd = quote(redactor, record.cwd, max_path_size);
  }
  if (!record.branch.empty() && summary.branches.size() < max_branches &&
      !base::has(summary.branches, record.branch)) {
    base::append_once(summary.branches, quote(redactor, record.branch));
  }
}

Json time_or_null(std::int64_t time) { return time == 0 ? Json() : Json(base::format_time(time)); }

Json to_json(const SessionSummary& session) {
  Json object = Json::object({{"session", session.id},
                              {"parent", base::text_or_null(session.parent)},
                              {"parent_inferred", session.parent_is_inferred},
                              {"copied_records", session.copied_records},
                              {"subagents", session.subagents},
                              {"transcripts", session.transcripts}});
  add_fields(object, session.work);
  return object;
}

}  // namespace

Work& Work::operator+=(const Work& more) {
  records += more.records;
  turns += more.turns;
  tool_calls += more.tool_calls;
  tokens += more.tokens;
  if (started == 0 || (more.started != 0 && more.started < started)) {
    started = more.started;
  }
  ended = std::max(ended, more.ended);
  return *this;
}

std::vector<Summary> summarize(History& history, const guards::Redactor& redactor,
                               const RecordFilter& wanted, const Progress& progress) {
  std::vector<Summary> summaries;
  for (const Conversation& conversation : history.conversations) {
    Summary summary{.host = conversation.sessions.front().host->name()};
    for (const Session& session : conversation.sessions) {
      summary.sessions.push_back(outline_of(session, redactor));
    }
    const auto visit = [&](const Session& session, const Record& record) {
      if (wanted(record)) {
        const Work work{1,
                        record.starts_turn ? 1U : 0U,
                        record.calls.size(),
                        record.tokens,
                        record.time(),
                        record.time()};
        summary.work += work;
        summary.sessions[static_cast<std::size_t>(&session - conversation.sessions.data())].work +=
            work;
        note_setting(summary, record, redactor);
      }
    };
    base::append(history.unreadable,
                 read_conversation(conversation, visit, Detail::inputs, progress));
    if (summary.work.records > 0) {
      summaries.push_back(std::move(summary));
    }
  }
  return summaries;
}

Work total_of(const std::vector<Summary>& summaries) {
  Work total;
  for (const Summary& summary : summaries) {
    total += summary.work;
  }
  return total;
}

void add_fields(Json& object, const Work& work) {
  object.set("started", time_or_null(work.started));
  object.set("ended", time_or_null(work.ended));
  object.set("records", work.records);
  object.set("turns", work.turns);
  object.set("tool_calls", work.tool_calls);
  object.set("tokens", Json::object({{"input", work.tokens.input},
                                     {"cache_read", work.tokens.cache_read},
                                     {"cache_write", work.tokens.cache_write},
                                     {"output", work.tokens.output}}));
}

Json to_json(const std::vector<Summary>& summaries) {
  Json list = Json::array();
  for (const Summary& summary : summaries) {
    Json ids = Json::array();
    Json lineage = Json::array();
    for (const SessionSummary& session : summary.sessions) {
      ids.push(session.id);
      lineage.push(to_json(session));
    }
    Json object = Json::object({{"id", summary.sessions.front().id},
                                {"host", summary.host},
                                {"title", summary.title},
                                {"cwd", summary.cwd},
                                {"branches", summary.branches},
                                {"sessions", std::move(ids)}});
    add_fields(object, summary.work);
    object.set("lineage", std::move(lineage));
    list.push(std::move(object));
  }
  return list;
}

}  // namespace harness::sessions
