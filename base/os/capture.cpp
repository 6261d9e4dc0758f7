#include "base/os/process.hpp"

namespace harness::base {

Result<Finished> run_and_capture(const Process& process) {
  Finished finished;
  const auto status = run_and_stream(process, [&](Channel channel, std::string_view bytes) {
    (channel == Channel::out ? finished.out : finished.err) += bytes;
  });
  HARNESS_TRY(status);
  finished.status = *status;
  return finished;
}

}  // namespace harness::base
