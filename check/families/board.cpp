#include "base/path.hpp"
#include "check/families/families.hpp"
#include "guards/board/board_check.hpp"
#include "workspace/disk_facts.hpp"

namespace harness::check {

void check_board(const Repository& repository, Report& report) {
  if (!repository.has_file(guards::plan_file_name)) {
    return;
  }
  const bool is_ours = report.is_strict || repository.has_file(workspace::policy_file_name);
  workspace::DiskFacts facts;
  for (const auto& problem : guards::check_board(repository.root, facts)) {
    const std::string file(base::path_below(problem.file, repository.root));
    report.add("board", {file, problem.line}, problem.message, problem.fix, is_ours);
  }
}

}  // namespace harness::check
