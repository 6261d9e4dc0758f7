#include "base/os/draft.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <csignal>

#ifdef __linux__
#include <linux/fs.h>
#include <sys/ioctl.h>
#endif

#include "base/os/system.hpp"

namespace harness::base {

std::string Draft::new_path(const std::string& folder) {
  return fmt::format("{}/.{}-{}{}", folder, ::getpid(), now_ns(), draft_ending);
}

Result<Draft> Draft::start(const std::string& folder) {
  // Past a limit on the size of files, a write then fails and does not end the process.
  (void)std::signal(SIGXFSZ, SIG_IGN);
  std::string path = new_path(folder);
  Descriptor descriptor(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (!descriptor) {
    return system_error("write in", folder);
  }
  return Draft(std::move(descriptor), std::move(path));
}

Draft::~Draft() {
  if (!path_.empty()) {
    ::unlink(path_.c_str());
  }
}

bool Draft::reflink([[maybe_unused]] const File& source) {
#ifdef __linux__
  return ::ioctl(descriptor_.number(), FICLONE, source.descriptor_.number()) == 0;
#else
  return false;
#endif
}

Result<> Draft::finish_as(const std::string& path) {
  HARNESS_TRY(rename_file(path_, path));
  path_.clear();
  return {};
}

}  // namespace harness::base
