#include "check/adoption/manual.hpp"

#include "policy/compiler/checks.hpp"

namespace harness::check {

Result<std::string> explain_check(const std::string& id) {
  const auto checks = policy::all_checks();
  const policy::Check* check = base::find_by(checks, &policy::Check::id, id);
  if (check == nullptr) {
    return Error{fmt::format("unknown check `{}`{}", id, base::suggest(id, policy::check_ids()))};
  }
  const auto row = base::after(manual_page("lint.md").value_or(""), fmt::format("\n| `{}` |", id));
  const auto cells = base::split(row.substr(0, row.find('\n')), '|');
  std::string text = fmt::format("{}: {}\n\n", id, check->requirement);
  std::size_t column = 0;
  for (const char* heading : {"Error", "Warning", "--fix"}) {
    if (const auto cell = base::trim(base::at_or(cells, column++)); !cell.empty()) {
      text += fmt::format("{:9}{}.\n", heading, cell);
    }
  }
  return text + fmt::format(
                    "\nTo quiet one finding, put `harness-check: ignore {0}` in a comment on its "
                    "line or the one above.\nTo set the level of all, put `checks: {{{0}: off}}`, "
                    "`warning` or `error` in .claude/harness.yaml.\n",
                    id);
}

}  // namespace harness::check
