#pragma once

#include <string>
#include <string_view>

#include "base/text.hpp"

// Globs are matched as they are, with no compile step: most are tried once in a process's life.
// Work is at most the product of the two lengths.
namespace harness::base {

enum class Case { exact, ignored };

// `*`, `?`, `[a-z]`, `[!a]` and `\x`. A slash is an ordinary character.
bool glob_matches(std::string_view pattern, std::string_view text, Case letters = Case::exact);

// The same for each component of a path, and `**` for any number of components, none included.
bool path_glob_matches(std::string_view pattern, std::string_view path, Case letters = Case::exact);

bool has_glob(std::string_view pattern);
std::string escape_glob(std::string_view text);
std::string unescape_glob(std::string_view pattern);

// `*.{c,h}` gives `*.c` and `*.h`. Stops at `max_alternatives`.
inline constexpr std::size_t max_alternatives = 1024;
Strings glob_alternatives(std::string_view pattern);

}  // namespace harness::base
