#pragma once

#include "check/repository.hpp"

// What a seat's file says that it may do.
namespace harness::check {

// `Read Bash(git add:*)` gives `Read` and `Bash`.
Strings tool_names(const Document& document, std::string_view key);

// Whether it lists the tool that starts other seats.
bool dispatches(const Document& seat);

// By its name, or because it answers a review gate that is in force.
bool is_reviewer(const policy::Policy& policy, const std::string& seat);

// From `skills:` or a "Skills available:" line. A passing mention does not count.
std::vector<std::pair<std::string, Place>> skills_of(const Document& seat);

// From "Owns src/cart/, src/pricing/" near its start.
Strings owned_paths(const Document& seat);

}  // namespace harness::check
