#include "base/os/draft.hpp"

#include <atomic>

#include "base/os/system.hpp"
#include "base/os/windows/native.hpp"

namespace harness::base {
namespace {

// The clock may stand still for milliseconds.
std::string new_draft_path(const std::string& folder) {
  static std::atomic<int> count;
  return fmt::format("{}/.{}-{}{}", folder, ::GetCurrentProcessId(), now_ns() + ++count,
                     draft_ending);
}

}  // namespace

Result<Draft> Draft::start(const std::string& folder) {
  std::string path = new_draft_path(folder);
  Descriptor descriptor = windows::open(path, GENERIC_WRITE, CREATE_NEW);
  HARNESS_TRY(windows::outcome(static_cast<bool>(descriptor), "write in", folder));
  return Draft(std::move(descriptor), std::move(path));
}

Result<Draft> Draft::of_link(const std::string& folder, const std::string& target) {
  std::string path = new_draft_path(folder);
  HARNESS_TRY(make_link(path, target));
  return Draft(Descriptor(), std::move(path));
}

Draft::~Draft() {
  descriptor_ = Descriptor();
  if (!path_.empty()) {
    (void)remove_file(path_);
  }
}

Result<> Draft::append(std::string_view bytes) {
  return windows::outcome(write_all(descriptor_.number(), bytes), "write", path_);
}

bool Draft::reflink(const File& /*source*/) { return false; }

Result<> Draft::finish_as(const std::string& path) {
  descriptor_ = Descriptor();
  HARNESS_TRY(rename_file(path_, path));
  path_.clear();
  return {};
}

}  // namespace harness::base
