#include "base/encoding.hpp"
#include "base/os/file.hpp"

namespace harness::base {

Result<std::string> read_file(const std::string& path, std::size_t limit) {
  const auto file = File::open_to_read(path);
  HARNESS_TRY(file);
  const std::uint64_t size = file->size();
  if (size > limit) {
    return Error{fmt::format("{} is larger than the limit of {} MiB", path, limit / mebibyte)};
  }
  return file->read(0, size);
}

Result<std::string> read_text_file(const std::string& path, std::size_t limit) {
  auto bytes = read_file(path, limit);
  HARNESS_TRY(bytes);
  return decode_text(*std::move(bytes)).with_context(path + ": ");
}

}  // namespace harness::base
