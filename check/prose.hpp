#pragma once

#include "base/regex.hpp"

namespace harness::check {

// A line of Markdown outside front matter, code fences and comments.
struct ProseLine {
  int number = 1;
  std::string text;
  std::string without_code;  // with each code span blanked
};

std::vector<ProseLine> prose_of(std::string_view markdown);

// Each match, or its first group that took part.
Strings matches_in(std::string_view text, const base::Regex& regex);

}  // namespace harness::check
