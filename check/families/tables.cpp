#include <utility>

#include "check/families/families.hpp"
#include "check/known_names.hpp"
#include "check/prose.hpp"
#include "check/seat_tables.hpp"

namespace harness::check {
namespace {

using Entry = SeatTable::Entry;

void compare(const SeatTable& table, const Entry& entry, const Document& seat,
             const KnownNames& efforts, Report& report) {
  const auto disagree = [&](std::string_view what, std::string_view here, std::string_view there) {
    report.prefer("tier-table", {table.place.file, entry.line},
                  fmt::format("`{}` has the {} {} here, but {} in {}", seat.name, what, here,
                              there.empty() ? "none" : there, seat.file),
                  "change the table or the subagent");
  };
  const std::string stated = seat.matter.value("model");
  const std::string model = stated.empty() ? "inherit" : base::lower(stated);
  const Strings models = base::split_words(base::lower(entry.model), "`*(), -");
  const auto is_the_seats = [&](const std::string& word) { return base::contains(model, word); };
  const std::string shown = base::plain_text(entry.model);
  const bool agrees =
      shown.starts_with("claude-") ? shown == model : std::ranges::any_of(models, is_the_seats);
  if (!models.empty() && !agrees) {
    disagree("model", shown, model);
  }
  if (efforts.has(entry.effort) && entry.effort != seat.matter.value("effort")) {
    disagree("effort", entry.effort, seat.matter.value("effort"));
  }
}

void check_tiers(const Repository& repository, const SeatTable& table, Report& report) {
  const KnownNames efforts(repository.policy, "seat_efforts");
  std::map<std::string_view, const Entry*> by_name;
  std::vector<const Entry*> families;
  for (const Entry& entry : table.entries) {
    by_name.emplace(entry.seat, &entry);
    if (entry.seat.starts_with('*')) {
      families.push_back(&entry);
    }
  }
  for (const Document* seat : repository.all(Document::Kind::seat)) {
    const auto family = std::ranges::find_if(
        families, [&](const Entry* entry) { return base::glob_matches(entry->seat, seat->name); });
    if (const auto own = by_name.find(seat->name); own != by_name.end()) {
      compare(table, *own->second, *seat, efforts, report);
    } else if (family != families.end()) {
      compare(table, **family, *seat, efforts, report);
    } else {
      report.prefer("tier-table", table.place,
                    fmt::format("the subagent `{}` is in no tier", seat->name),
                    "add it to the row of its model");
    }
  }
}

bool is_root_instruction(const Document& document) {
  return base::is_one_of(document.file, {"AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md"});
}

void check_routing(const Repository& repository, const SeatTable& table, Report& report) {
  static const base::Regex word = *base::Regex::compile(R"([\w-]+)");
  Names words;
  for (const Document& document : repository.documents) {
    if (is_root_instruction(document)) {
      const Strings found = matches_in(document.text, word);
      words.insert(found.begin(), found.end());
    }
  }
  for (const Document* seat : repository.all(Document::Kind::seat)) {
    const auto covers = [&](const Entry& it) { return base::glob_matches(it.seat, seat->name); };
    if (!words.contains(seat->name) && std::ranges::none_of(table.entries, covers)) {
      report.prefer("routing", table.place,
                    fmt::format("no work is routed to the subagent `{}`", seat->name),
                    "add a row for it");
    }
  }
}

}  // namespace

void check_tables(const Repository& repository, Report& report) {
  bool is_routed = false;
  for (const Document& document : repository.documents) {
    for (const SeatTable& table : seat_tables(document, repository.seats)) {
      for (const Entry& entry : table.entries) {
        if (!entry.seat.starts_with('*')) {
          require_seat(repository, entry.seat, {document.file, entry.line}, report.is_strict,
                       report);
        }
      }
      if (table.states_tiers) {
        check_tiers(repository, table, report);
      } else if (is_root_instruction(document) && !std::exchange(is_routed, true)) {
        check_routing(repository, table, report);
      }
    }
  }
}

}  // namespace harness::check
