#include "base/os/draft.hpp"

#include <atomic>

#include "base/os/system.hpp"
#include "base/os/windows/native.hpp"

namespace harness::base {

// The clock may stand still for milliseconds.
std::string Draft::new_path(const std::string& folder) {
  static std::atomic<int> count;
  return fmt::format("{}/.{}-{}{}", folder, ::GetCurrentProcessId(), now_ns() + ++count,
                     draft_ending);
}

Result<Draft> Draft::start(const std::string& folder) {
  std::string path = new_path(folder);
  Descriptor descriptor = windows::open(path, GENERIC_WRITE, CREATE_NEW);
  HARNESS_TRY(windows::outcome(static_cast<bool>(descriptor), "write in", folder));
  return Draft(std::move(descriptor), std::move(path));
}

Draft::~Draft() {
  descriptor_ = Descriptor();
  if (!path_.empty()) {
    (void)remove_file(path_);
  }
}

bool Draft::reflink(const File& /*source*/) { return false; }

Result<> Draft::finish_as(const std::string& path) {
  descriptor_ = Descriptor();
  HARNESS_TRY(rename_file(path_, path));
  path_.clear();
  return {};
}

}  // namespace harness::base
