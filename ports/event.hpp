#pragma once

#include "guards/gate/gate_records.hpp"
#include "guards/judge/decision.hpp"
#include "ports/host_spec.hpp"

// What a host tells a hook, and what the hook answers, in no host's terms.
namespace harness::ports {

inline constexpr std::size_t max_payload_size = std::size_t{64} << 20U;
inline constexpr int blocking_status = 2;

// UTF-8, or UTF-16 with a byte-order mark, holding one JSON object.
Result<Json> parse_payload(std::string bytes);

// How the hook was started.
struct Arrival {
  std::string event;        // as the registration or the payload spells it; may be empty
  bool names_host = false;  // with `--host`, so the registration was made for this host
};

struct Event {
  EventKind kind = EventKind::ignored;
  std::string name = {};  // the host's
  std::string cwd = {};
  std::string session = {};
  // What the rules are tried on. None for a call that the user interrupted, and for one that will
  // come again through another event.
  std::optional<effects::ToolCall> call = {};
  std::optional<guards::AgentNews> news = {};
  Json output = {};  // of a call that has ended, in the host's own form
  bool can_replace_output = false;
  bool offers_to_remember = false;  // the host's prompt does, with a rule for next time
  bool can_ask = true;              // if the host has a way to, at this event
  std::string file = {};            // the settings that changed
};

struct Response {
  guards::Decision decision = {};
  std::string warning = {};         // for the person as well as the agent
  std::optional<Json> output = {};  // in the place of the event's
  std::string notice = {};          // for the person alone
};

struct Reply {
  int status = 0;
  std::string out = {};
  std::string err = {};
  bool must_arrive = false;  // the host would take the loss of `out` for a pass
};

// A block that every host honours. It has words, since Codex runs a call that is blocked without.
inline Reply refusal(std::string words) { return {blocking_status, "", std::move(words)}; }

}  // namespace harness::ports
