#include "base/os/draft.hpp"

namespace harness::base {

Result<Draft> Draft::of_link(const std::string& folder, const std::string& target) {
  std::string path = new_path(folder);
  HARNESS_TRY(make_link(path, target));
  return Draft(Descriptor(), std::move(path));
}

Result<> Draft::append(std::string_view bytes) {
  if (!write_all(descriptor_.number(), bytes)) {
    return system_error("write", path_);
  }
  return {};
}

}  // namespace harness::base
