#include "scaffold/validate.hpp"

#include "base/os/file.hpp"
#include "base/path.hpp"
#include "check/lint.hpp"
#include "scaffold/record.hpp"
#include "workspace/seats.hpp"

namespace harness::scaffold {
namespace {

using base::child_path;

constexpr std::string_view spawner_check = "spawn-boundary";

// With `only_check`, the findings of other checks are dropped.
Result<Strings> findings_in(const std::vector<Rendered>& files, std::string_view only_check = {}) {
  const auto stage = base::ScratchFolder::make();
  HARNESS_TRY(stage);
  for (const auto& [path, text] : files) {
    HARNESS_TRY(base::write_file(child_path(stage->path(), path), text));
  }
  // So that it is held to what a scaffolded project is.
  HARNESS_TRY(base::write_file(child_path(stage->path(), record_file_name), "{}"));
  const auto findings = check::lint(stage->path());
  HARNESS_TRY(findings);
  Strings lines;
  for (const check::Finding& finding : *findings) {
    if (!finding.is_warning && (only_check.empty() || finding.check == only_check)) {
      lines.push_back(base::printable(fmt::format("{}:{}: {} [{}]", finding.file, finding.line,
                                                  finding.message, finding.check)));
    }
  }
  return lines;
}

}  // namespace

Result<> validate(const std::vector<Rendered>& files) {
  const auto findings = findings_in(files);
  HARNESS_TRY(findings);
  if (!findings->empty()) {
    return Error{base::join(*findings, "\n")};
  }
  return {};
}

Result<> validate_beside_seats(const std::vector<Rendered>& added, const std::string& root) {
  std::vector<Rendered> files;
  for (const auto& entry : base::list_folder(child_path(root, workspace::seats_folder_name))) {
    const std::string path = child_path(workspace::seats_folder_name, entry.name);
    if (const auto text = base::read_file(child_path(root, path))) {
      files.push_back({path, *text});
    }
  }
  const auto before = findings_in(files, spawner_check);
  HARNESS_TRY(before);
  base::append(files, added);
  const auto after = findings_in(files, spawner_check);
  HARNESS_TRY(after);
  if (after->size() > before->size()) {
    return Error{base::join(*after, "\n")};
  }
  return {};
}

}  // namespace harness::scaffold
