#include "sessions/conversations.hpp"

#include <map>
#include <numeric>

#include "base/os/parallel.hpp"
#include "base/path.hpp"
#include "ports/all_hosts.hpp"

namespace harness::sessions {
namespace {

struct Mark {
  std::int64_t time_ms = 0;
  std::uint64_t key = 0;
  auto operator<=>(const Mark&) const = default;
};

// A session, while its place is being found.
struct Draft {
  Session session;
  std::vector<std::vector<Mark>> marks;  // beside its transcripts
  std::int64_t last_time = 0;
};

struct Outline {
  std::string session;
  std::string parent;
  const ports::HostAdapter* host = &ports::default_host();
  bool is_subagent = true;
  std::vector<Mark> marks;
  Result<Skipped> skipped;
};

void note(Outline& outline, const Record& record) {
  outline.marks.push_back({record.time_ms, record.key});
  outline.host = record.host;
  outline.is_subagent = outline.is_subagent && !record.agent.empty();
  // Some copies keep the id of the session that they came from.
  if (record.session != outline.session) {
    outline.parent = std::exchange(outline.session, record.session);
  }
  if (!record.copied_from.empty() && record.copied_from != record.session) {
    outline.parent = record.copied_from;
  }
}

void add_to(Draft& draft, const Source& source, Outline outline) {
  Session& session = draft.session;
  session.id = outline.session;
  session.host = outline.host;
  if (!outline.is_subagent && session.parent.empty()) {
    session.parent = outline.parent;
  }
  draft.last_time = std::max(draft.last_time, std::ranges::max(outline.marks).time_ms / 1000);
  const auto place = outline.is_subagent
                         ? std::ssize(session.transcripts)
                         : std::ranges::count(session.transcripts, false, &Transcript::is_subagent);
  session.transcripts.insert(session.transcripts.begin() + place,
                             {source, outline.is_subagent, {}});
  draft.marks.insert(draft.marks.begin() + place, std::move(outline.marks));
}

std::vector<Outline> read_outlines(const std::vector<Source>& files, const Progress& progress) {
  std::vector<std::uint64_t> sizes(files.size());
  std::ranges::transform(files, sizes.begin(), &Source::size);
  const auto shares = base::divide(sizes);
  std::vector<Outline> outlines(files.size());
  base::in_parallel(shares.size(), [&](std::size_t share) {
    for (std::size_t i = shares[share].begin; i < shares[share].end; ++i) {
      outlines[i].skipped =
          read_transcript(files[i].path, [&](const Record& record) { note(outlines[i], record); },
                          {Detail::keys, files[i].size, progress});
      outlines[i].marks.shrink_to_fit();
    }
  });
  return outlines;
}

std::vector<Draft> read_drafts(const Sources& sources, const SessionIds& left_out,
                               const Progress& progress, History& history) {
  auto outlines = read_outlines(sources.files, progress);
  std::map<std::string, Draft> by_id;
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    Outline& outline = outlines[i];
    const auto name = base::file_name(sources.files[i].path);
    const auto stem = name.substr(0, name.rfind('.'));
    if (!outline.skipped) {
      history.unreadable.push_back(outline.skipped.error().message);
    } else if (!left_out.contains(outline.session) && !left_out.contains(stem)) {
      history.skipped += *outline.skipped;
      outline.session = base::or_else(outline.session, stem);
      if (left_out.contains(outline.parent)) {
        outline.parent.clear();
      }
      if (!outline.marks.empty()) {
        Draft& draft = by_id[outline.session];
        add_to(draft, sources.files[i], std::move(outline));
      }
    }
  }
  std::vector<Draft> drafts;
  drafts.reserve(by_id.size());
  for (auto& [id, draft] : by_id) {
    drafts.push_back(std::move(draft));
  }
  return drafts;
}

// By their records' times, so that a session comes before one that copied it whole, and of two that
// part, the one that went on first leads. A parent that is named comes first whatever the times.
std::vector<Draft> in_order_of_descent(std::vector<Draft> drafts) {
  std::ranges::stable_sort(
      drafts, [](const Draft& a, const Draft& b) { return a.marks.front() < b.marks.front(); });
  std::map<std::string, std::size_t> waiting;
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    waiting[drafts[i].session.id] = i;
  }
  std::vector<std::size_t> order;
  for (const Draft& draft : drafts) {
    const auto start = std::ssize(order);
    for (auto next = waiting.find(draft.session.id); next != waiting.end();
         next = waiting.find(drafts[order.back()].session.parent)) {
      order.push_back(next->second);
      waiting.erase(next);
    }
    std::reverse(order.begin() + start, order.end());
  }
  std::vector<Draft> ordered;
  ordered.reserve(order.size());
  for (const std::size_t i : order) {
    ordered.push_back(std::move(drafts[i]));
  }
  return ordered;
}

// Who was first to each record. A flat table, as a map of nodes takes three times the memory.
class Owners {
 public:
  explicit Owners(std::size_t records)
      : keys_(records + records / 3 + 1), owners_(keys_.size(), nobody) {}

  // The earlier owner, if there is one.
  std::optional<std::size_t> claim(std::uint64_t key, std::size_t owner) {
    std::size_t slot = key % keys_.size();
    for (; owners_[slot] != nobody; slot = (slot + 1) % keys_.size()) {
      if (keys_[slot] == key) {
        return owners_[slot];
      }
    }
    keys_[slot] = key;
    owners_[slot] = static_cast<std::uint32_t>(owner);
    return std::nullopt;
  }

 private:
  static constexpr std::uint32_t nobody = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint64_t> keys_;
  std::vector<std::uint32_t> owners_;
};

// Disjoint sets, each known by its lowest member.
class Groups {
 public:
  explicit Groups(std::size_t size) : leaders_(size) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  std::size_t leader(std::size_t member) {
    while (leaders_[member] != member) {
      member = leaders_[member] = leaders_[leaders_[member]];
    }
    return member;
  }

  void join(std::size_t a, std::size_t b) {
    const std::array both = {leader(a), leader(b)};
    leaders_[std::ranges::max(both)] = std::ranges::min(both);
  }

 private:
  std::vector<std::size_t> leaders_;
};

void credit(std::vector<Draft>& drafts, std::size_t index, Owners& owners, Groups& groups) {
  Session& session = drafts[index].session;
  std::size_t last_copied_from = index;
  // A subagent's own file comes first: its session's may repeat some of its records.
  std::vector<std::size_t> order(session.transcripts.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(),
                        [&](auto i) { return session.transcripts[i].is_subagent; });
  for (const std::size_t i : order) {
    Transcript& transcript = session.transcripts[i];
    for (const Mark& mark : std::exchange(drafts[index].marks[i], {})) {
      const auto owner = owners.claim(mark.key, index);
      transcript.credited.push_back(!owner);
      if (owner && *owner != index) {
        groups.join(*owner, index);
        ++session.copied_records;
        if (!transcript.is_subagent) {
          last_copied_from = *owner;
        }
      }
    }
  }
  if (session.parent.empty() && last_copied_from != index) {
    session.parent = drafts[last_copied_from].session.id;
    session.parent_is_inferred = true;
  }
}

Groups group(std::vector<Draft>& drafts) {
  std::size_t records = 0;
  for (const Draft& draft : drafts) {
    for (const auto& marks : draft.marks) {
      records += marks.size();
    }
  }
  Owners owners(records);
  Groups groups(drafts.size());
  // Also joins the forks of a parent that is gone.
  std::map<std::string, std::size_t> first_to_name;
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    credit(drafts, i, owners, groups);
    for (const std::string* id : {&drafts[i].session.id, &drafts[i].session.parent}) {
      if (!id->empty()) {
        groups.join(first_to_name.try_emplace(*id, i).first->second, i);
      }
    }
  }
  return groups;
}

}  // namespace

std::uint64_t Conversation::bytes() const {
  std::uint64_t total = 0;
  for (const Session& session : sessions) {
    for (const Transcript& transcript : session.transcripts) {
      total += transcript.source.size;
    }
  }
  return total;
}

History survey(const Sources& sources, const SessionIds& left_out, const Progress& progress) {
  History history{.unreadable = sources.unreadable};
  auto drafts = in_order_of_descent(read_drafts(sources, left_out, progress, history));
  Groups groups = group(drafts);
  std::vector<std::size_t> places(drafts.size());
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    if (groups.leader(i) == i) {
      places[i] = history.conversations.size();
      history.conversations.emplace_back();
    }
    Conversation& conversation = history.conversations[places[groups.leader(i)]];
    conversation.last_time = std::max(conversation.last_time, drafts[i].last_time);
    conversation.sessions.push_back(std::move(drafts[i].session));
  }
  return history;
}

Strings read_conversation(const Conversation& conversation, const CreditedVisitor& visit,
                          Detail detail, const Progress& progress) {
  Strings unreadable;
  for (const Session& session : conversation.sessions) {
    for (const Transcript& transcript : session.transcripts) {
      std::size_t next = 0;
      const auto if_credited = [&](Record& record) {
        if (next < transcript.credited.size() && transcript.credited[next++]) {
          visit(session, record);
        }
      };
      const auto read = read_transcript(transcript.source.path, if_credited,
                                        {detail, transcript.source.size, progress});
      if (!read) {
        unreadable.push_back(read.error().message);
      }
    }
  }
  return unreadable;
}

}  // namespace harness::sessions
