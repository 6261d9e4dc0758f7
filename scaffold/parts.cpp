#include "scaffold/parts.hpp"

#include "base/os/file.hpp"
#include "base/path.hpp"
#include "workspace/project.hpp"

namespace harness::scaffold {
namespace {

using base::child_path;

bool is_script(const std::string& path) {
  const std::string_view name = base::file_name(path);
  const auto dot = name.rfind('.');
  if (dot == std::string_view::npos) {
    return base::file_info(path).executable;
  }
  return base::is_one_of(name.substr(dot + 1),
                         {"sh", "bash", "ps1", "py", "js", "mjs", "cjs", "ts", "rb"});
}

void add(std::vector<Part>& parts, const std::string& kind, const std::string& name,
         const std::string& path) {
  if (!parts.empty() && parts.back().kind == kind && parts.back().name == name) {
    parts.back().paths.push_back(path);
  } else {
    parts.push_back({kind, name, {path}});
  }
}

void collect(const std::string& root, const std::string& kind, const std::string& folder,
             const std::string& prefix, std::vector<Part>& parts) {
  for (const auto& entry : base::list_folder(child_path(root, folder))) {
    const std::string path = child_path(folder, entry.name);
    if (base::exists(fmt::format("{}/{}/SKILL.md", root, path))) {
      add(parts, kind, prefix + entry.name, path);
    } else if (entry.kind == base::FileKind::folder) {
      collect(root, kind, path, fmt::format("{}{}/", prefix, entry.name), parts);
    } else if (kind == "hook" ? is_script(child_path(root, path)) : entry.name.ends_with(".md")) {
      add(parts, kind, prefix + entry.name.substr(0, entry.name.rfind('.')), path);
    }
  }
}

}  // namespace

std::vector<Part> parts_in_files(const std::string& root, const std::string& folder) {
  std::vector<Part> parts;
  for (const char* kind : {"rule", "agent", "command", "hook"}) {
    collect(root, kind, fmt::format("{}/{}s", folder, kind), "", parts);
  }
  return parts;
}

std::vector<Part> packs_of(const policy::Policy& policy) {
  std::vector<Part> parts;
  for (const policy::Pack& pack : policy.layers().front().packs()) {
    parts.push_back(
        {"pack", pack.name, {workspace::policy_file_name}, policy.does_anything(pack.name)});
  }
  return parts;
}

std::vector<Part> rules_of(const policy::Policy& policy) {
  std::vector<Part> parts;
  for (const policy::ActiveRule* active : policy.all_rules()) {
    parts.push_back(
        {"rule", active->rule.id, {workspace::policy_file_name}, policy.is_in_force(*active)});
  }
  return parts;
}

}  // namespace harness::scaffold
