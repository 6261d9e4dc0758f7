#include "base/os/windows/native.hpp"

#include <io.h>

#include <system_error>

#include "base/os/system.hpp"
#include "base/path.hpp"

namespace harness::base {
namespace windows {

std::wstring wide(std::string_view text) {
  const auto size = static_cast<int>(text.size());
  std::wstring converted(text.size(), L'\0');
  converted.resize(static_cast<std::size_t>(
      ::MultiByteToWideChar(CP_UTF8, 0, text.data(), size, converted.data(), size)));
  return converted;
}

std::string narrow(std::wstring_view text) {
  const auto size = static_cast<int>(text.size());
  std::string converted(3 * text.size(), '\0');
  converted.resize(static_cast<std::size_t>(::WideCharToMultiByte(
      CP_UTF8, 0, text.data(), size, converted.data(), 3 * size, nullptr, nullptr)));
  return converted;
}

std::wstring system_path(const std::string& path) {
  const bool is_relative = !path.starts_with('/') && !has_drive_letter(path);
  std::string whole = resolve_path(is_relative ? current_folder().value_or("/") : "/", path);
  if (is_within(whole, "/tmp")) {
    whole.replace(0, 4, variable("TMPDIR").value_or("/tmp"));
  }
  const std::string outside = to_windows_path(is_within(whole, "/mnt") ? whole : "/mnt" + whole);
  // What lies on no drive is nowhere, and this makes a name that Windows does not find.
  const bool is_shared = outside.starts_with("//");
  return wide(replace_all(is_shared ? "//?/UNC" + outside.substr(1) : "//?/" + outside, "/", "\\"));
}

std::string our_path(std::wstring_view path) {
  return resolve_path("/", from_windows_path(narrow(path)));
}

Descriptor open(const std::string& path, DWORD access, DWORD how, DWORD flags) {
  return adopt(::CreateFileW(system_path(path).c_str(), access,
                             FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, how,
                             flags | FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

Descriptor adopt(HANDLE handle) {
  if (handle == INVALID_HANDLE_VALUE) {
    return Descriptor();
  }
  return Descriptor(::_open_osfhandle(reinterpret_cast<std::intptr_t>(handle), 0));
}

HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(::_get_osfhandle(descriptor)); }

Result<> outcome(bool succeeded, std::string_view action, std::string_view path) {
  if (!succeeded) {
    return system_error(action, path);
  }
  return {};
}

}  // namespace windows

Descriptor::~Descriptor() {
  if (number_ >= 0) {
    const DWORD error = ::GetLastError();
    ::_close(number_);
    ::SetLastError(error);
  }
}

Error system_error(std::string_view action, std::string_view subject) {
  const std::string cause = std::system_category().message(static_cast<int>(::GetLastError()));
  return Error{fmt::format("cannot {} {}: {}", action, to_windows_path(subject),
                           without_suffix(trim(cause), "."))};
}

// Not through the C library, which would change line endings.
bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    DWORD written = 0;
    if (::WriteFile(windows::handle_of(descriptor), bytes.data(),
                    static_cast<DWORD>(std::min(bytes.size(), mebibyte)), &written, nullptr) == 0) {
      return false;
    }
    bytes.remove_prefix(written);
  }
  return true;
}

}  // namespace harness::base
