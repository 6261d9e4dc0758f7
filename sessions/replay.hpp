#pragma once

#include "policy/policy.hpp"
#include "sessions/conversations.hpp"

// What a policy would have made of past calls. It runs nothing and records nothing.
namespace harness::sessions {

// Its texts are redacted, and not yet printable.
struct Sample {
  std::int64_t time = 0;
  std::string session;
  std::string call;
};

struct RuleCount {
  std::string rule;
  policy::Verdict verdict = policy::Verdict::deny;
  std::uint64_t count = 0;
  std::vector<Sample> samples = {};  // the first that differ
};

// Each list has the most frequent rule first. Advice counts as often as it would have been given.
struct Tally {
  std::uint64_t stopped = 0;  // calls denied or asked about, whatever was on the disk
  std::vector<RuleCount> rules;
  std::uint64_t maybe_stopped = 0;  // further calls, on some disks
  std::vector<RuleCount> depends_on_disk;
};

struct Replay {
  std::uint64_t conversations = 0;  // those with a record in the period
  std::uint64_t tool_calls = 0;
  Tally proposed;
  // Under one policy and not the other. `stopped` counts calls that the other lets through.
  Tally added;
  Tally removed;
  Strings unreadable;  // files that went after the survey
};

struct ReplayOptions {
  std::int64_t since = 0;
  std::string within = {};  // only calls made in or below this folder
  std::size_t samples = 3;  // for each rule
  Progress progress = {};
};

// The two policies may be one object, and then nothing is added or removed.
Replay replay(const History& history, const policy::Policy& proposed, const policy::Policy& present,
              const ReplayOptions& options = {});

Json to_json(const Tally& tally);

}  // namespace harness::sessions
