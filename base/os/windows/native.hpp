#pragma once

#include <windows.h>

#include <string>
#include <string_view>

#include "base/os/file.hpp"

// Between our terms and Windows'. Text is UTF-8 everywhere else, and a path has one form on every
// system: `C:\shop` is `/mnt/c/shop`, and `\\server\share` is `/mnt/unc/server/share`. What Git
// Bash calls `/c` and `/tmp` appear as links to their places.
namespace harness::base::windows {

std::wstring wide(std::string_view text);
std::string narrow(std::wstring_view text);

// `\\?\C:\shop`, which has no limit on its length.
std::wstring system_path(const std::string& path);
std::string our_path(std::wstring_view path);

// Calls one of the many functions that fill a buffer, or else tell the size that it needs.
template <typename Fill>
std::wstring filled(Fill fill) {
  std::wstring text(MAX_PATH, L'\0');
  DWORD size = fill(text.data(), static_cast<DWORD>(text.size()));
  while (size >= text.size()) {
    text.resize(2 * std::size_t{size});
    size = fill(text.data(), static_cast<DWORD>(text.size()));
  }
  text.resize(size);
  return text;
}

// Others can read, write, move and delete it meanwhile, as on other systems.
Descriptor open(const std::string& path, DWORD access, DWORD how, DWORD flags = 0);
Descriptor adopt(HANDLE handle);
HANDLE handle_of(int descriptor);

Result<> outcome(bool succeeded, std::string_view action, std::string_view path);

}  // namespace harness::base::windows
