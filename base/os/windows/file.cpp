#include "base/os/file.hpp"

#include "base/os/system.hpp"
#include "base/os/windows/native.hpp"
#include "base/path.hpp"

namespace harness::base {
namespace {

using windows::handle_of;
using windows::outcome;
using windows::system_path;

constexpr int to_append = 1;

std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32U | low; }

std::int64_t since_1970(LARGE_INTEGER time) {
  constexpr std::int64_t ticks_before = 116'444'736'000'000'000;
  return (std::max(time.QuadPart, ticks_before) - ticks_before) * 100;
}

OVERLAPPED at_offset(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
  return place;
}

// OneDrive's files are reparse points too, and are no links.
FileKind kind_of(DWORD attributes, DWORD tag) {
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(tag) != 0) {
    return FileKind::link;
  }
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::folder : FileKind::file;
}

FileInfo info_of(const Descriptor& descriptor) {
  HANDLE handle = descriptor ? handle_of(descriptor.number()) : INVALID_HANDLE_VALUE;
  BY_HANDLE_FILE_INFORMATION about{};
  FILE_BASIC_INFO times{};
  FILE_ATTRIBUTE_TAG_INFO tag{};
  if (!descriptor || ::GetFileInformationByHandle(handle, &about) == 0) {
    return {};
  }
  ::GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times);
  ::GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &tag, sizeof tag);
  const FileKind kind = kind_of(about.dwFileAttributes, tag.ReparseTag);
  const bool is_read_only = (about.dwFileAttributes & FILE_ATTRIBUTE_READONLY) != 0;
  const std::uint32_t file_mode = is_read_only ? 0444 : 0644;
  return {.kind = kind,
          .size = joined(about.nFileSizeHigh, about.nFileSizeLow),
          .modified_ns = since_1970(times.LastWriteTime),
          .executable = true,  // there is no such bit
          .mode = kind == FileKind::folder ? 0755 : file_mode,
          .changed_ns = since_1970(times.ChangeTime),
          .inode = joined(about.nFileIndexHigh, about.nFileIndexLow)};
}

std::optional<std::string> git_bash_target(const std::string& path) {
  if (path == "/tmp") {
    return variable("TMPDIR");
  }
  const bool is_drive = path.size() == 2 && path[0] == '/' && is_letter(path[1]);
  return is_drive ? std::optional("/mnt" + lower(path)) : std::nullopt;
}

void remove_tree(const std::string& path) {
  for (const FolderEntry& entry : list_folder(path)) {
    if (entry.kind == FileKind::folder) {
      remove_tree(child_path(path, entry.name));
    } else {
      (void)remove_file(child_path(path, entry.name));
    }
  }
  (void)remove_empty_folder(path);
}

}  // namespace

Result<File> File::open(const std::string& path, int flags) {
  Descriptor descriptor = flags == to_append
                              ? windows::open(path, GENERIC_READ | FILE_APPEND_DATA, OPEN_ALWAYS,
                                              FILE_FLAG_OPEN_REPARSE_POINT)
                              : windows::open(path, GENERIC_READ, OPEN_EXISTING);
  HARNESS_TRY(outcome(static_cast<bool>(descriptor), "open", path));
  if (info_of(descriptor).kind != FileKind::file) {
    return Error{fmt::format("{} is not a regular file", path)};
  }
  return File(std::move(descriptor), path);
}

Result<File> File::open_to_read(const std::string& path) { return open(path, 0); }

Result<File> File::open_to_append(const std::string& path) { return open(path, to_append); }

// A lock here keeps readers out too, so it is on a byte that no file reaches.
Result<> File::lock(std::chrono::milliseconds patience) {
  const auto give_up = std::chrono::steady_clock::now() + patience;
  OVERLAPPED far_away = at_offset(std::uint64_t{1} << 62U);
  while (::LockFileEx(handle_of(descriptor_.number()),
                      LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                      &far_away) == 0) {
    HARNESS_TRY(outcome(::GetLastError() == ERROR_LOCK_VIOLATION, "lock", path_));
    if (std::chrono::steady_clock::now() > give_up) {
      return Error{fmt::format("another process holds the lock on {}", path_)};
    }
    ::Sleep(1);
  }
  return {};
}

bool File::is_still_at_its_path() const {
  const FileInfo named = file_info(real_path(path_));
  return named.kind == FileKind::file && named.inode == info_of(descriptor_).inode;
}

std::uint64_t File::size() const { return info_of(descriptor_).size; }

Result<std::string> File::read(std::uint64_t offset, std::size_t length) const {
  std::string bytes(length, '\0');
  std::size_t done = 0;
  for (DWORD count = 1; done < length && count > 0; done += count) {
    OVERLAPPED place = at_offset(offset + done);
    const auto wanted = static_cast<DWORD>(std::min(length - done, 64 * mebibyte));
    if (::ReadFile(handle_of(descriptor_.number()), &bytes[done], wanted, &count, &place) == 0) {
      HARNESS_TRY(outcome(::GetLastError() == ERROR_HANDLE_EOF, "read", path_));
    }
  }
  bytes.resize(done);
  return bytes;
}

Result<> File::append(std::string_view bytes) {
  return outcome(write_all(descriptor_.number(), bytes), "write", path_);
}

Result<> File::sync() {
  return outcome(::FlushFileBuffers(handle_of(descriptor_.number())) != 0, "write", path_);
}

FileInfo file_info(const std::string& path) {
  if (is_one_of(path, {"/", "/mnt"})) {
    return {.kind = FileKind::folder};
  }
  if (git_bash_target(path)) {
    return {.kind = FileKind::link};
  }
  if (path.empty()) {
    return {};
  }
  return info_of(
      windows::open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT));
}

std::optional<std::string> link_target(const std::string& path) {
  if (auto target = git_bash_target(path)) {
    return target;
  }
  std::string target = file_info(path).kind == FileKind::link ? real_path(path) : path;
  return target == path ? std::nullopt : std::optional(std::move(target));
}

std::string real_path(const std::string& path) {
  const Descriptor file = windows::open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
  const std::wstring real = windows::filled([&](wchar_t* buffer, DWORD size) {
    return file ? ::GetFinalPathNameByHandleW(handle_of(file.number()), buffer, size, 0) : 0;
  });
  return real.empty() || path.empty() ? path : windows::our_path(real);
}

std::vector<FolderEntry> list_folder(const std::string& path) {
  std::vector<FolderEntry> entries;
  WIN32_FIND_DATAW found{};
  HANDLE search = ::FindFirstFileExW(system_path(child_path(path, "*")).c_str(), FindExInfoBasic,
                                     &found, FindExSearchNameMatch, nullptr, 0);
  if (search == INVALID_HANDLE_VALUE) {
    return entries;
  }
  do {
    if (std::string name = windows::narrow(found.cFileName); name != "." && name != "..") {
      entries.push_back({std::move(name), kind_of(found.dwFileAttributes, found.dwReserved0)});
    }
  } while (::FindNextFileW(search, &found) != 0);
  ::FindClose(search);
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

// A new file has the rights of its folder, whatever `access` says.
// It is read, as nobody could replace a file that is mapped.
Result<Mapping> map_file(const std::string& path) {
  auto bytes = read_file(path);
  HARNESS_TRY(bytes);
  const auto owner = std::make_shared<const std::string>(*std::move(bytes));
  return Mapping{*owner, owner};
}

Result<> write_file(const std::string& path, std::string_view bytes, Access access) {
  const std::string target = access == Access::shared ? real_path(path) : path;
  if (contains(target, '/')) {
    HARNESS_TRY(make_folders(std::string(parent_path(target)), access));
  }
  const std::string draft = fmt::format("{}.{}.tmp", target, ::GetCurrentProcessId());
  const auto write = [&] {
    const Descriptor file = windows::open(draft, GENERIC_WRITE, CREATE_ALWAYS);
    return outcome(file && write_all(file.number(), bytes) &&
                       ::FlushFileBuffers(handle_of(file.number())) != 0,
                   "write", path);
  };
  Result<> done = write();
  if (done) {
    done = rename_file(draft, target);
  }
  if (!done) {
    (void)remove_file(draft);
  }
  return done;
}

Result<> make_folders(const std::string& path, Access access) {
  if (exists(path) || contains("/", path)) {
    return {};
  }
  if (contains(path, '/')) {
    HARNESS_TRY(make_folders(std::string(parent_path(path)), access));
  }
  return outcome(::CreateDirectoryW(system_path(path).c_str(), nullptr) != 0 ||
                     ::GetLastError() == ERROR_ALREADY_EXISTS,
                 "create", path);
}

Result<> copy_with_time(const std::string& from, const std::string& to) {
  return outcome(::CopyFileW(system_path(from).c_str(), system_path(to).c_str(), TRUE) != 0, "copy",
                 from);
}

// It takes Developer Mode, or an administrator.
Result<> make_link(const std::string& path, const std::string& target) {
  const std::string folder(parent_path(path));
  HARNESS_TRY(make_folders(folder));
  const bool is_folder = file_info(resolve_path(folder, target)).kind == FileKind::folder;
  const std::wstring spelled = windows::wide(replace_all(to_windows_path(target), "/", "\\"));
  const DWORD flags =
      SYMBOLIC_LINK_FLAG_ALLOW_UNPRIVILEGED_CREATE | (is_folder ? SYMBOLIC_LINK_FLAG_DIRECTORY : 0);
  return outcome(::CreateSymbolicLinkW(system_path(path).c_str(), spelled.c_str(), flags) != 0,
                 "link", path);
}

Result<> make_executable(const std::string& /*path*/) { return {}; }

// All that a mode can say here is whether a file can be written.
Result<> set_mode(const std::string& path, std::uint32_t mode) {
  const std::wstring name = system_path(path);
  const DWORD others = ::GetFileAttributesW(name.c_str()) & ~DWORD{FILE_ATTRIBUTE_READONLY};
  const DWORD read_only = (mode & 0200U) == 0 ? FILE_ATTRIBUTE_READONLY : 0;
  return outcome(::SetFileAttributesW(name.c_str(), others | read_only) != 0,
                 "set the permissions of", path);
}

bool touch(const std::string& path) {
  const Descriptor file =
      windows::open(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
  FILETIME time{};
  ::GetSystemTimeAsFileTime(&time);
  return file && ::SetFileTime(handle_of(file.number()), nullptr, &time, &time) != 0;
}

Result<std::uint64_t> free_space(const std::string& path) {
  ULARGE_INTEGER bytes{};
  HARNESS_TRY(
      outcome(::GetDiskFreeSpaceExW(system_path(path).c_str(), &bytes, nullptr, nullptr) != 0,
              "measure the disk of", path));
  return std::uint64_t{bytes.QuadPart};
}

// It fails while a reader or a virus scanner has the target open, which soon passes.
Result<> rename_file(const std::string& from, const std::string& to) {
  constexpr int most_tries = 100;
  const auto move = [&] {
    return ::MoveFileExW(system_path(from).c_str(), system_path(to).c_str(),
                         MOVEFILE_REPLACE_EXISTING) != 0;
  };
  for (int tries = 1; !move(); ++tries) {
    const bool is_busy =
        ::GetLastError() == ERROR_ACCESS_DENIED || ::GetLastError() == ERROR_SHARING_VIOLATION;
    HARNESS_TRY(outcome(is_busy && tries < most_tries, "move", from));
    ::Sleep(10);
  }
  return {};
}

Result<> remove_empty_folder(const std::string& path) {
  return outcome(::RemoveDirectoryW(system_path(path).c_str()) != 0, "remove", path);
}

Result<> remove_file(const std::string& path) {
  const FileKind kind = file_info(path).kind;
  if (kind == FileKind::missing || (kind == FileKind::link && remove_empty_folder(path))) {
    return {};
  }
  (void)set_mode(path, 0600);
  return outcome(::DeleteFileW(system_path(path).c_str()) != 0, "remove", path);
}

Result<ScratchFolder> ScratchFolder::make() {
  for (std::int64_t number = now_ns();; ++number) {
    const std::string path = fmt::format("/tmp/harness-{}-{}", ::GetCurrentProcessId(), number);
    if (::CreateDirectoryW(system_path(path).c_str(), nullptr) != 0) {
      return ScratchFolder(real_path(path));
    }
    HARNESS_TRY(outcome(::GetLastError() == ERROR_ALREADY_EXISTS, "create", path));
  }
}

ScratchFolder::~ScratchFolder() {
  if (!path_.empty()) {
    remove_tree(path_);
  }
}

}  // namespace harness::base
