#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/result.hpp"

// Files. Nothing here waits on a FIFO or a device that stands where a file should be, and every
// error names the path.
namespace harness::base {

enum class FileKind { missing, file, folder, link, special };

struct FileInfo {
  FileKind kind = FileKind::missing;
  std::uint64_t size = 0;
  std::int64_t modified_ns = 0;
  bool executable = false;
  std::uint32_t mode = 0;       // the permissions
  std::int64_t changed_ns = 0;  // of any change, and no program can set it back
  std::uint64_t inode = 0;
};

struct FolderEntry {
  std::string name;
  FileKind kind = FileKind::missing;
};

// Who may read a file or folder that has to be created.
enum class Access { shared, owner_only };

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

// The bytes of a file, which last as long as `owner` does.
struct Mapping {
  std::string_view bytes;
  std::shared_ptr<const void> owner;
};

// An open regular file, for reading in parts or appending under a lock.
class File {
 public:
  static Result<File> open_to_read(const std::string& path);
  // Creates it, private to the user, if it is missing. Refuses a symbolic link.
  static Result<File> open_to_append(const std::string& path);

  // Exclusive, and held until the file is closed or the process ends in any way.
  Result<> lock(std::chrono::milliseconds patience);
  // False once the path has been renamed or removed.
  [[nodiscard]] bool is_still_at_its_path() const;
  [[nodiscard]] std::uint64_t size() const;
  // Shorter than `length` only at the end of the file.
  Result<std::string> read(std::uint64_t offset, std::size_t length) const;
  Result<> append(std::string_view bytes);
  // Returns once what was appended would survive a power cut.
  Result<> sync();

 private:
  friend class Draft;
  friend Result<Mapping> map_file(const std::string& path);

  File(Descriptor descriptor, std::string path)
      : descriptor_(std::move(descriptor)), path_(std::move(path)) {}
  static Result<File> open(const std::string& path, int flags);

  Descriptor descriptor_;
  std::string path_;
};

// Describes a symbolic link itself.
FileInfo file_info(const std::string& path);
inline bool exists(const std::string& path) { return file_info(path).kind != FileKind::missing; }
std::optional<std::string> link_target(const std::string& path);
// With every link followed; `path` itself if it does not exist.
std::string real_path(const std::string& path);
// Sorted by name. Empty if the folder cannot be read.
std::vector<FolderEntry> list_folder(const std::string& path);

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;
// A file larger than `limit` is an error.
Result<std::string> read_file(const std::string& path, std::size_t limit = 64 * mebibyte);
// The same, decoded as `decode_text` does.
Result<std::string> read_text_file(const std::string& path, std::size_t limit = 64 * mebibyte);

// Quicker than reading, but only for a file that is replaced whole and never changed in place.
Result<Mapping> map_file(const std::string& path);

// Readers see the old content or the new, never a part. Creates missing folders, writes through a
// symbolic link, and keeps the permissions of a file that exists.
Result<> write_file(const std::string& path, std::string_view bytes,
                    Access access = Access::shared);
Result<> make_folders(const std::string& path, Access access = Access::shared);
Result<> copy_with_time(const std::string& from, const std::string& to);
Result<> make_link(const std::string& path, const std::string& target);
Result<> make_executable(const std::string& path);
Result<> set_mode(const std::string& path, std::uint32_t mode);
// Sets the time of what is there to now. False if nothing is.
bool touch(const std::string& path);
// What this user may still write on the disk that holds `path`.
Result<std::uint64_t> free_space(const std::string& path);
Result<> rename_file(const std::string& from, const std::string& to);
Result<> remove_empty_folder(const std::string& path);
// A missing file is no error.
Result<> remove_file(const std::string& path);

// A new private folder that is removed, with all in it, when this goes.
class ScratchFolder {
 public:
  static Result<ScratchFolder> make();
  ScratchFolder(ScratchFolder&& other) noexcept : path_(std::exchange(other.path_, {})) {}
  ScratchFolder& operator=(ScratchFolder&&) = delete;
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  explicit ScratchFolder(std::string path) : path_(std::move(path)) {}
  std::string path_;
};

// "cannot ACTION SUBJECT: " and the text for `errno`.
Error system_error(std::string_view action, std::string_view subject);
bool write_all(int descriptor, std::string_view bytes);

}  // namespace harness::base
