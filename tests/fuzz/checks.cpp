#include "tests/fuzz/checks.hpp"

#include <stdexcept>

#include "check/cases/evaluation.hpp"
#include "guards/approve/approval.hpp"
#include "policy/load.hpp"
#include "ports/all_hosts.hpp"
#include "ports/replies.hpp"

namespace harness::fuzz {

void require(bool holds, const char* promise) {
  if (!holds) {
    throw std::logic_error(fmt::format("a broken promise: {}", promise));
  }
}

std::pair<std::string_view, std::string_view> halves(std::string_view text, char separator) {
  return {text.substr(0, text.find(separator)), base::after(text, {&separator, 1})};
}

workspace::Given::Texts files_in(std::string_view input) {
  const auto is_plain = [](char c) { return base::is_word_char(c) || base::contains("./-", c); };
  workspace::Given::Texts files;
  for (const std::string_view part : base::split(input, '\f')) {
    const auto [path, text] = halves(part, '\n');
    if (files.size() < 8 && !path.empty() && path.size() < 100 && !path.starts_with('/') &&
        !base::contains(path, "..") && std::ranges::all_of(path, is_plain)) {
      files.emplace_back(path, text);
    }
  }
  return files;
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
  judge_in(facts, call, policy);
}

void judge_in(workspace::Facts& facts, const effects::ToolCall& call,
              const policy::Policy& policy) {
  const guards::Decision decision = guards::decide(call, policy, facts);
  require(!guards::approve(call, policy, facts) || !stops(decision.verdict),
          "a call that is stopped is never approved");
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
