#include "base/os/file.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <thread>

#include "base/path.hpp"
#include "base/text.hpp"

namespace harness::base {
namespace {

using Stat = struct stat;

FileKind kind_of(mode_t mode) {
  if (S_ISREG(mode)) {
    return FileKind::file;
  }
  if (S_ISDIR(mode)) {
    return FileKind::folder;
  }
  return S_ISLNK(mode) ? FileKind::link : FileKind::special;
}

// What a system call came to. It reads `errno` if the call failed.
Result<> outcome(bool succeeded, std::string_view action, std::string_view path) {
  if (!succeeded) {
    return system_error(action, path);
  }
  return {};
}

std::int64_t nanoseconds(const timespec& time) {
  return static_cast<std::int64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec;
}

#ifdef __APPLE__
std::int64_t modified_ns(const Stat& status) { return nanoseconds(status.st_mtimespec); }
std::int64_t changed_ns(const Stat& status) { return nanoseconds(status.st_ctimespec); }
#else
std::int64_t modified_ns(const Stat& status) { return nanoseconds(status.st_mtim); }
std::int64_t changed_ns(const Stat& status) { return nanoseconds(status.st_ctim); }
#endif

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) {
    ::close(number_);
  }
}

Error system_error(std::string_view action, std::string_view subject) {
  const char* cause = std::strerror(errno);
  return Error{fmt::format("cannot {} {}: {}", action, subject, cause)};
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) {
      return false;
    }
    bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
  }
  return true;
}

Result<File> File::open(const std::string& path, int flags) {
  Descriptor descriptor(::open(path.c_str(), flags | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0600));
  // In the place of a standard stream that was closed, it would receive what we print.
  if (descriptor && descriptor.number() <= STDERR_FILENO) {
    descriptor = Descriptor(::fcntl(descriptor.number(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
  }
  if (!descriptor && errno == ELOOP && (flags & O_NOFOLLOW) != 0) {
    return Error{fmt::format("{} is a symbolic link, not a regular file", path)};
  }
  Stat status{};
  if (!descriptor || ::fstat(descriptor.number(), &status) != 0) {
    return system_error("open", path);
  }
  if (!S_ISREG(status.st_mode)) {
    return Error{fmt::format("{} is not a regular file", path)};
  }
  return File(std::move(descriptor), path);
}

Result<File> File::open_to_read(const std::string& path) { return open(path, O_RDONLY); }

Result<File> File::open_to_append(const std::string& path) {
  return open(path, O_RDWR | O_APPEND | O_CREAT | O_NOFOLLOW);
}

Result<> File::lock(std::chrono::milliseconds patience) {
  const auto give_up = std::chrono::steady_clock::now() + patience;
  std::chrono::microseconds pause(100);
  while (::flock(descriptor_.number(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK && errno != EINTR) {
      return system_error("lock", path_);
    }
    if (std::chrono::steady_clock::now() > give_up) {
      return Error{fmt::format("another process holds the lock on {}", path_)};
    }
    std::this_thread::sleep_for(pause);
    pause = std::min(pause * 2, std::chrono::microseconds(10'000));
  }
  return {};
}

bool File::is_still_at_its_path() const {
  Stat opened{};
  Stat named{};
  return ::fstat(descriptor_.number(), &opened) == 0 && ::stat(path_.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino && opened.st_dev == named.st_dev;
}

std::uint64_t File::size() const {
  Stat status{};
  if (::fstat(descriptor_.number(), &status) != 0) {
    return 0;
  }
  return static_cast<std::uint64_t>(status.st_size);
}

Result<std::string> File::read(std::uint64_t offset, std::size_t length) const {
  std::string bytes(length, '\0');
  std::size_t filled = 0;
  while (filled < length) {
    const ssize_t count = ::pread(descriptor_.number(), &bytes[filled], length - filled,
                                  static_cast<off_t>(offset + filled));
    if (count == 0) {
      break;
    }
    if (count < 0 && errno != EINTR) {
      return system_error("read", path_);
    }
    filled += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
  }
  bytes.resize(filled);
  return bytes;
}

Result<> File::append(std::string_view bytes) {
  return outcome(write_all(descriptor_.number(), bytes), "write", path_);
}

Result<> File::sync() { return outcome(::fsync(descriptor_.number()) == 0, "write", path_); }

FileInfo file_info(const std::string& path) {
  Stat status{};
  if (::lstat(path.c_str(), &status) != 0) {
    return {};
  }
  return {.kind = kind_of(status.st_mode),
          .size = static_cast<std::uint64_t>(status.st_size),
          .modified_ns = modified_ns(status),
          .executable = (status.st_mode & S_IXUSR) != 0,
          .mode = status.st_mode & 07777U,
          .changed_ns = changed_ns(status),
          .inode = status.st_ino};
}

std::optional<std::string> link_target(const std::string& path) {
  std::array<char, PATH_MAX> buffer{};
  const ssize_t length = ::readlink(path.c_str(), buffer.data(), buffer.size());
  if (length < 0) {
    return std::nullopt;
  }
  return std::string(buffer.data(), static_cast<std::size_t>(length));
}

std::string real_path(const std::string& path) {
  std::array<char, PATH_MAX> buffer{};
  if (::realpath(path.c_str(), buffer.data()) == nullptr) {
    return path;
  }
  return buffer.data();
}

std::vector<FolderEntry> list_folder(const std::string& path) {
  std::vector<FolderEntry> entries;
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(::opendir(path.c_str()), ::closedir);
  if (!folder) {
    return entries;
  }
  while (const dirent* entry = ::readdir(folder.get())) {
    std::string name = entry->d_name;
    if (name == "." || name == "..") {
      continue;
    }
    FileKind kind = kind_of(DTTOIF(entry->d_type));
    if (entry->d_type == DT_UNKNOWN) {  // some file systems do not tell
      kind = file_info(child_path(path, name)).kind;
    }
    entries.push_back({std::move(name), kind});
  }
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

Result<Mapping> map_file(const std::string& path) {
  const auto file = File::open_to_read(path);
  HARNESS_TRY(file);
  const std::size_t size = file->size();
  if (size == 0) {
    return Mapping();
  }
  void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file->descriptor_.number(), 0);
  if (start == MAP_FAILED) {
    return system_error("read", path);
  }
  return Mapping{{static_cast<const char*>(start), size},
                 {start, [size](void* mapped) { ::munmap(mapped, size); }}};
}

Result<> write_file(const std::string& path, std::string_view bytes, Access access) {
  // State is ours alone, so a link in its place is replaced, not followed.
  const std::string target = access == Access::shared ? real_path(path) : path;
  if (contains(target, '/')) {
    HARNESS_TRY(make_folders(std::string(parent_path(target)), access));
  }
  // Past a limit on the size of files, the write then fails, and the draft is removed.
  (void)std::signal(SIGXFSZ, SIG_IGN);
  const std::string draft = fmt::format("{}.{}.tmp", target, ::getpid());
  ::unlink(draft.c_str());
  const Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                               access == Access::shared ? 0666 : 0600));
  if (!file) {
    return system_error("write", path);
  }
  if (Stat old{}; access == Access::shared && ::stat(target.c_str(), &old) == 0) {
    ::fchmod(file.number(), old.st_mode & 07777U);
  }
  if (!write_all(file.number(), bytes) || ::fsync(file.number()) != 0 ||
      ::rename(draft.c_str(), target.c_str()) != 0) {
    Error error = system_error("write", path);
    ::unlink(draft.c_str());
    return error;
  }
  return {};
}

Result<> make_folders(const std::string& path, Access access) {
  const mode_t mode = access == Access::shared ? 0777 : 0700;
  if (::mkdir(path.c_str(), mode) == 0 || errno == EEXIST) {
    return {};
  }
  if (errno == ENOENT && contains(path, '/')) {
    HARNESS_TRY(make_folders(std::string(parent_path(path)), access));
    if (::mkdir(path.c_str(), mode) == 0 || errno == EEXIST) {
      return {};
    }
  }
  return system_error("create", path);
}

Result<> copy_with_time(const std::string& from, const std::string& to) {
  std::error_code error;
  const auto modified = std::filesystem::last_write_time(from, error);
  if (!error && std::filesystem::copy_file(from, to, error)) {
    std::filesystem::last_write_time(to, modified, error);
  }
  if (error) {
    return Error{fmt::format("cannot copy {}: {}", from, error.message())};
  }
  return {};
}

Result<> make_link(const std::string& path, const std::string& target) {
  HARNESS_TRY(make_folders(std::string(parent_path(path))));
  return outcome(::symlink(target.c_str(), path.c_str()) == 0, "link", path);
}

Result<> make_executable(const std::string& path) {
  Stat status{};
  if (::stat(path.c_str(), &status) != 0 ||
      ::chmod(path.c_str(), status.st_mode | (status.st_mode & 0444U) >> 2U) != 0) {
    return system_error("set the permissions of", path);
  }
  return {};
}

Result<> set_mode(const std::string& path, std::uint32_t mode) {
  return outcome(::chmod(path.c_str(), static_cast<mode_t>(mode)) == 0, "set the permissions of",
                 path);
}

bool touch(const std::string& path) {
  return ::utimensat(AT_FDCWD, path.c_str(), nullptr, AT_SYMLINK_NOFOLLOW) == 0;
}

Result<std::uint64_t> free_space(const std::string& path) {
  struct statvfs disk {};
  if (::statvfs(path.c_str(), &disk) != 0) {
    return system_error("measure the disk of", path);
  }
  return std::uint64_t{disk.f_bavail} * disk.f_frsize;
}

Result<> rename_file(const std::string& from, const std::string& to) {
  return outcome(::rename(from.c_str(), to.c_str()) == 0, "move", from);
}

Result<> remove_empty_folder(const std::string& path) {
  return outcome(::rmdir(path.c_str()) == 0, "remove", path);
}

Result<> remove_file(const std::string& path) {
  return outcome(::unlink(path.c_str()) == 0 || errno == ENOENT, "remove", path);
}

Result<ScratchFolder> ScratchFolder::make() {
  std::error_code error;
  const auto temp = std::filesystem::temp_directory_path(error);
  std::string path = ((error ? "/tmp" : temp) / "harness-XXXXXX").string();
  if (::mkdtemp(path.data()) == nullptr) {
    return system_error("create", path);
  }
  return ScratchFolder(real_path(path));
}

ScratchFolder::~ScratchFolder() {
  if (!path_.empty()) {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
}

}  // namespace harness::base
