#include "ports/setup/probe.hpp"

#include "ports/host_adapter.hpp"
#include "ports/replies.hpp"

namespace harness::ports {

std::string_view name_of(Answer::Kind kind) {
  switch (kind) {
    case Answer::Kind::passed:
      return "passed";
    case Answer::Kind::asked:
      return "asked";
    case Answer::Kind::stopped:
      return "stopped";
    default:
      return "failed";
  }
}

Json shell_payload(const HostAdapter& host, const std::string& cwd, const std::string& command) {
  return host.sample_payload(cwd, "Bash", Json::object({{"command", command}}));
}

Answer probe(const HostAdapter& host, base::Process process) {
  using std::chrono::steady_clock;
  process.timeout = std::chrono::seconds(30);
  const auto start = steady_clock::now();
  const auto reply = base::run_and_capture(process);
  Answer answer =
      reply ? read_reply(host.spec(), *reply) : Answer{Answer::Kind::failed, reply.error().message};
  answer.time = std::chrono::duration_cast<std::chrono::microseconds>(steady_clock::now() - start);
  return answer;
}

}  // namespace harness::ports
