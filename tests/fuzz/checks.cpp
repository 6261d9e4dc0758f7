#include "tests/fuzz/checks.hpp"

#include <stdexcept>

#include "check/cases/evaluation.hpp"
#include "policy/load.hpp"
#include "ports/all_hosts.hpp"
#include "ports/replies.hpp"

namespace harness::fuzz {

void require(bool holds, const char* promise) {
  if (!holds) {
    throw std::logic_error(fmt::format("a broken promise: {}", promise));
  }
}

const policy::Policy& every_pack() {
  static const policy::Policy all = [] {
    Strings names;
    for (const policy::Pack& pack : policy::builtin_policy().packs()) {
      if (pack.name != "repair") {  // it refuses all but a repair
        names.push_back(pack.name);
      }
    }
    policy::Policy made = policy::builtin_policy();
    require(static_cast<bool>(made.use_only(names)), "each built-in pack can be turned on");
    return made;
  }();
  return all;
}

const workspace::Given& sample_project() {
  static const workspace::Given given =
      check::parse_cases(R"({"tool": "Read", "input": {}, "expect": "allow"})", "")->front().given;
  return given;
}

void judge(const effects::ToolCall& call, const policy::Policy& policy) {
  static workspace::FakeDisk facts(sample_project());
  const guards::Decision decision = guards::decide(call, policy, facts);
  require(std::ranges::none_of(decision.message(), [](char c) { return c == '\x1b' || c == '\0'; }),
          "a message holds no escape and no NUL");
  for (const ports::HostAdapter* host : ports::all_hosts()) {
    const auto kind = ports::EventKind::before_call;
    const ports::Reply reply = host->encode({kind, std::string(host->event_for(kind))}, {decision});
    require(reply.out.empty() || base::parse_json(reply.out), "an answer is JSON");
    require(reply.status == 0 || !reply.err.empty(), "a block has words");
    const auto answer = read_reply(host->spec(), {reply.status, reply.out, reply.err});
    require(
        decision.verdict != guards::Verdict::deny || answer.kind == ports::Answer::Kind::stopped,
        "a deny blocks");
  }
}

void judge_command(const char* tool, std::string_view command, const policy::Policy& policy) {
  judge(ports::make_call(workspace::FakeDisk::root, tool, Json::object({{"command", command}})),
        policy);
}

}  // namespace harness::fuzz
