#pragma once

#include "sessions/learn/past.hpp"
#include "sessions/learn/proposal.hpp"
#include "sessions/learn/queue.hpp"

// A moment's way to a rule: a child drafts it, and a person accepts it.
namespace harness::sessions::learn {

inline constexpr std::size_t max_drafts_a_drain = 5;

// The right to start children. There is one at a time, and never in a child.
class Drafter {
 public:
  static Result<Drafter> start(const Past& past, const Queue& queue);

  // One try. A failed one is no error: the entry stays open, and has the problem.
  Result<Entry> draft(const Moment& moment, const Entry& entry) const;
  // Tries the moments that are due: the least tried first, and of those the newest.
  Result<std::vector<Entry>> drain(const std::vector<Moment>& moments,
                                   const std::function<void(const Moment&)>& on_start) const;

 private:
  Drafter(const Past& past, const Queue& queue, base::File lock)
      : past_(past), queue_(queue), lock_(std::move(lock)) {}
  Result<Entry> outcome_of(const Moment& moment, Entry entry, const std::string& problem) const;

  const Past& past_;
  const Queue& queue_;
  base::File lock_;
};

// Starts `harness learn drain` detached, if the policy opts in and `session` is no child.
Result<> drain_at_stop(const policy::Policy& policy, const workspace::Project& project,
                       const std::string& session);

// Checks the draft again, against the policy as it is now, and writes it there. It is an error if
// the stored draft is no longer the one in `seen`.
Result<Proposal> accept(const Entry& seen, const Queue& queue, const workspace::Project& project);

Result<> dismiss(const std::string& moment, const std::string& summary, const Queue& queue);

}  // namespace harness::sessions::learn
