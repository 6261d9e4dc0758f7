#include "workspace/seats.hpp"

#include "check/families/families.hpp"
#include "check/known_names.hpp"
#include "check/seat_traits.hpp"

namespace harness::check {
namespace {

void check_read_only(const Document& seat, Report& report) {
  if (workspace::parse_seat(seat.name, seat.text).can_write) {
    report.prefer("review-readonly", seat.place_of("tools"),
                  fmt::format("the reviewer `{}` can edit what it reviews", seat.name),
                  "list its tools without Edit and Write, as in `tools: Read, Grep, Glob, Bash`");
  } else if (!seat.matter.value("memory").empty()) {
    report.prefer("review-readonly", seat.place_of("memory"),
                  fmt::format("`memory` gives the reviewer `{}` Edit and Write", seat.name),
                  "remove it");
  }
}

void check_one_dispatcher(const std::vector<const Document*>& seats, Report& report) {
  std::vector<const Document*> holders;
  for (const Document* seat : seats) {
    if (dispatches(*seat)) {
      holders.insert(seat->name == "orchestrator" ? holders.begin() : holders.end(), seat);
    }
  }
  for (std::size_t i = 1; i < holders.size(); ++i) {
    report.prefer(
        "spawn-boundary", holders[i]->place_of("tools"),
        fmt::format("`{}` holds Agent, and so does `{}`", holders[i]->name, holders[0]->name),
        "leave Agent to one subagent");
  }
}

void check_skills(const Repository& repository, const Document& seat, Report& report) {
  const KnownNames external(repository.policy, "external_skills");
  for (const auto& [name, place] : skills_of(seat)) {
    if (!repository.skills.contains(name) && !repository.plugin_parts.contains(name) &&
        !external.has(name)) {
      report.prefer("skill-missing", place, fmt::format("the skill `{}` is not installed", name),
                    fmt::format("add .claude/skills/{}/SKILL.md, or take it off the list", name));
    }
  }
}

}  // namespace

void check_seats(const Repository& repository, Report& report) {
  const auto seats = repository.all(Document::Kind::seat);
  for (const Document* seat : seats) {
    check_skills(repository, *seat, report);
    if (is_reviewer(repository.policy, seat->name)) {
      check_read_only(*seat, report);
    }
  }
  check_one_dispatcher(seats, report);
}

}  // namespace harness::check
