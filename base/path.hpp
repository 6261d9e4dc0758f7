#pragma once

#include <string>
#include <string_view>

// Lexical operations on absolute, normal paths: no `.`, `..`, doubled or trailing slash. They work
// on strings because a traced path may hold parts that are not known, and because the hook handles
// thousands of them in a walk, where `std::filesystem::path` allocates for each component.
namespace harness::base {

// `path` as seen from the folder `from`, made absolute and normal.
std::string resolve_path(std::string_view from, std::string_view path);
std::string child_path(std::string_view folder, std::string_view name);
// The parent of `/` is `/`.
std::string_view parent_path(std::string_view path);
std::string_view file_name(std::string_view path);

// Whether `path` is `folder` or lies below it. Nothing lies in an empty `folder`.
bool is_within(std::string_view path, std::string_view folder);
bool is_below(std::string_view path, std::string_view folder);
// What follows `folder/` in a path within it; empty for the folder itself.
std::string_view path_below(std::string_view path, std::string_view folder);

// Backslashes become slashes, and `C:\x` becomes `/mnt/c/x`, where WSL has it.
std::string from_windows_path(std::string_view path);
// `C:/shop` for `/mnt/c/shop`. A path on no drive stays as it is.
std::string to_windows_path(std::string_view path);
// As this system's users write it.
std::string native_path(std::string_view path);
bool has_drive_letter(std::string_view path);

}  // namespace harness::base
