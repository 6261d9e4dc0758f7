#include "base/path.hpp"

#include "base/os/system.hpp"
#include "base/text.hpp"

namespace harness::base {
namespace {

void descend(std::string& path, std::string_view relative) {
  while (!relative.empty()) {
    const auto name = relative.substr(0, relative.find('/'));
    relative.remove_prefix(std::min(name.size() + 1, relative.size()));
    if (name == "..") {
      path.resize(std::min(path.rfind('/'), path.size()));
    } else if (!name.empty() && name != ".") {
      path.append("/").append(name);
    }
  }
}

}  // namespace

std::string resolve_path(std::string_view from, std::string_view path) {
  if (on_windows && (contains(path, '\\') || has_drive_letter(path))) {
    return resolve_path(from, from_windows_path(path));
  }
  std::string resolved;
  if (!path.starts_with('/')) {
    descend(resolved, from);
  }
  descend(resolved, path);
  if (resolved.empty()) {
    return "/";
  }
  return resolved;
}

std::string child_path(std::string_view folder, std::string_view name) {
  std::string path;
  path.reserve(folder.size() + 1 + name.size());
  path += folder;
  if (!folder.empty() && !folder.ends_with('/') && !name.empty()) {
    path += '/';
  }
  path += name;
  return path;
}

std::string_view parent_path(std::string_view path) {
  const auto slash = path.rfind('/');
  if (slash == 0 || slash == std::string_view::npos) {
    return "/";
  }
  return path.substr(0, slash);
}

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool is_within(std::string_view path, std::string_view folder) {
  return !folder.empty() && path.starts_with(folder) &&
         (path.size() == folder.size() || folder == "/" || path[folder.size()] == '/');
}

bool is_below(std::string_view path, std::string_view folder) {
  return path.size() > folder.size() && is_within(path, folder);
}

std::string_view path_below(std::string_view path, std::string_view folder) {
  return path.substr(std::min(path.size(), (folder == "/" ? 0 : folder.size()) + 1));
}

bool has_drive_letter(std::string_view path) {
  return path.size() >= 2 && is_letter(path[0]) && path[1] == ':' &&
         (path.size() == 2 || path[2] == '\\' || path[2] == '/');
}

std::string from_windows_path(std::string_view path) {
  std::string slashed = replace_all(path, "\\", "/");
  if (on_windows && path.starts_with(R"(\\)")) {
    const std::string_view rest = without_prefix(std::string_view(slashed).substr(2), "?/");
    return has_drive_letter(rest) ? from_windows_path(rest)
                                  : fmt::format("/mnt/unc/{}", without_prefix(rest, "UNC/"));
  }
  if (!has_drive_letter(path)) {
    return slashed;
  }
  return fmt::format("/mnt/{}{}", to_lower(path[0]), slashed.substr(2));
}

std::string to_windows_path(std::string_view path) {
  if (path.starts_with("/mnt/unc/")) {
    return fmt::format("//{}", after(path, "/mnt/unc/"));
  }
  const std::string_view rest = without_prefix(path, "/mnt/");
  if (rest.size() == path.size() || !is_letter(char_at(rest, 0)) ||
      (rest.size() > 1 && rest[1] != '/')) {
    return std::string(path);
  }
  return fmt::format("{}:/{}", upper(rest.substr(0, 1)), after(rest, "/"));
}

std::string native_path(std::string_view path) {
  return on_windows ? to_windows_path(path) : std::string(path);
}

}  // namespace harness::base
