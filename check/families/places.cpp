// Files that lie where no host looks for them.

#include "base/path.hpp"
#include "check/families/families.hpp"
#include "check/known_names.hpp"
#include "ports/all_hosts.hpp"

namespace harness::check {
namespace {

using base::FileKind;

// A folder with no SKILL.md of its own. `depth` is 0 for the one that holds all skills.
void check_skill_folder(const Repository& repository, const Names& loaded,
                        const std::string& folder, int depth, Report& report) {
  for (const auto& [name, kind] : repository.list(folder)) {
    const std::string file = base::child_path(folder, name);
    if (loaded.contains(file) || loaded.contains(file + "/SKILL.md") ||
        base::contains("._", name[0])) {
      continue;
    }
    if (kind == FileKind::folder && depth < 3) {
      check_skill_folder(repository, loaded, file, depth + 1, report);
    } else if (depth == 1 && base::equal_ignoring_case(name, "SKILL.md") && name != "SKILL.md") {
      report.add("not-loaded", {file}, "a skill's file is named SKILL.md, in capitals",
                 "rename it");
    } else if (depth > 1 && name == "SKILL.md") {
      report.add("not-loaded", {file}, "this skill lies too deep to be loaded",
                 "move its folder up, beside the other skills");
    } else if (depth == 0 && name.ends_with(".md") && !name.starts_with("README") &&
               name != "CLAUDE.md" && name != "AGENTS.md") {
      const base::FrontMatter matter(text_of(repository, file));
      report.add(
          "not-loaded", {file}, "a skill in a file of its own is not loaded",
          fmt::format("move it to {}/SKILL.md", base::without_suffix(file, ".md")),
          !matter.value("description").empty() && !base::contains(base::lower(name), "template"));
    }
  }
}

void check_unread(const Repository& repository, const ports::HostSpec& host, Report& report) {
  for (const auto& [glob, fix] : host.settings.unread) {
    const std::string_view folder = base::parent_path(glob);
    for (const auto& entry : repository.list(folder)) {
      const std::string file = base::child_path(folder, entry.name);
      // A script or an option of the host may be given it.
      if (base::path_glob_matches(glob, file) &&
          base::find_by(repository.other_settings, &SettingsFile::file, file) == nullptr) {
        report.add("not-loaded", {file}, fmt::format("{} does not read this file", host.title), fix,
                   !file.ends_with(".json"));
      }
    }
  }
}

void check_event_scripts(const Repository& repository, const ports::HostSpec& host,
                         Report& report) {
  const Strings events(host.entries.all_events.begin(), host.entries.all_events.end());
  const std::string_view folder = base::parent_path(host.settings.project);
  for (const auto& entry : repository.list(folder)) {
    const std::string stem = entry.name.substr(0, entry.name.find('.'));
    const auto slip = slip_for(stem, events);
    if (slip && !base::equal_ignoring_case(stem, slip->meant)) {
      report.add("hook-event", {base::child_path(folder, entry.name)},
                 fmt::format("{} has no event `{}`{}", host.title, stem, did_you_mean(slip)),
                 "rename the script");
    }
  }
}

}  // namespace

void check_places(const Repository& repository, Report& report) {
  Names loaded;
  for (const Document* document : repository.every_document()) {
    loaded.insert(document->file);
  }
  for (const std::string& folder : repository.skill_folders) {
    check_skill_folder(repository, loaded, folder, 0, report);
  }
  for (const ports::HostSpec& host : ports::host_specs()) {
    check_unread(repository, host, report);
    if (host.settings.format == ports::SettingsFormat::scripts) {
      check_event_scripts(repository, host, report);
    }
  }
}

}  // namespace harness::check
