#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "base/os/file.hpp"
#include "base/result.hpp"

namespace harness::base {

// A file that is written in parts, and gets its name only when it is whole. Until then it is
// private, its name ends in `draft_ending`, and it is removed when this goes.
class Draft {
 public:
  static Result<Draft> start(const std::string& folder);
  static Result<Draft> of_link(const std::string& folder, const std::string& target);

  Draft(Draft&& other) noexcept
      : descriptor_(std::move(other.descriptor_)), path_(std::exchange(other.path_, {})) {}
  Draft& operator=(Draft&&) = delete;
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  [[nodiscard]] const std::string& path() const { return path_; }
  Result<> append(std::string_view bytes);
  // Takes all of the content at once, by sharing its blocks. False where the disk cannot.
  bool reflink(const File& source);
  // Replaces what is at `path`, a link included. It does not wait for the disk.
  Result<> finish_as(const std::string& path);

 private:
  Draft(Descriptor descriptor, std::string path)
      : descriptor_(std::move(descriptor)), path_(std::move(path)) {}
  static std::string new_path(const std::string& folder);

  Descriptor descriptor_;
  std::string path_;
};

inline constexpr std::string_view draft_ending = ".harness-draft";

}  // namespace harness::base
