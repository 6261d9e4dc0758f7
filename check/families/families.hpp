#pragma once

#include "check/lint.hpp"
#include "check/repository.hpp"

namespace harness::check {

struct Report {
  std::vector<Finding> findings = {};
  bool is_strict = false;

  // An error if it is certain that a host will not load or run this as it is written.
  Finding& add(std::string_view check, const Place& place, std::string_view message,
               std::string_view fix, bool is_certain = true) {
    return findings.emplace_back(Finding{std::string(check), place.file, place.line,
                                         std::string(message), std::string(fix), !is_certain});
  }
  // For a risk, or a guess.
  Finding& warn(std::string_view check, const Place& place, std::string_view message,
                std::string_view fix) {
    return add(check, place, message, fix, false);
  }
  // For a matter of taste, which is an error only where our scaffold was chosen.
  Finding& prefer(std::string_view check, const Place& place, std::string_view message,
                  std::string_view fix) {
    return add(check, place, message, fix, is_strict);
  }
};

// One file each. The ids that they report are listed in policy/compiler/checks.cpp.
void check_files(const Repository& repository, Report& report);
void check_settings(const Repository& repository, Report& report);
void check_places(const Repository& repository, Report& report);
void check_servers(const Repository& repository, Report& report);
void check_plugins(const Repository& repository, Report& report);
void check_triggers(const Repository& repository, Report& report);
void check_hooks(const Repository& repository, Report& report);
void check_commands(const Repository& repository, Report& report);
void check_front_matter(const Repository& repository, Report& report);
void check_seats(const Repository& repository, Report& report);
void check_tables(const Repository& repository, Report& report);
void check_references(const Repository& repository, Report& report);
void check_policy(const Repository& repository, Report& report);
void check_board(const Repository& repository, Report& report);
// The only one that runs anything: the commands under the policy's `figures:`.
void check_figures(const Repository& repository, Report& report);

// Reports `home-path` if `text` names one person's home.
void require_no_home(const Repository& repository, std::string_view text, const Place& place,
                     Report& report);

// Reports `agent-ref` unless the seat exists.
void require_seat(const Repository& repository, const std::string& name, const Place& place,
                  bool is_error, Report& report);

}  // namespace harness::check
