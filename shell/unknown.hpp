#pragma once

#include <string>
#include <string_view>

#include "base/text.hpp"

// Text with holes. `"$dir"/a.o` is known only in part, and the known part still matters. A hole is
// a label between two NUL bytes, which no real argument can hold. So it passes through variables,
// pipes, paths and nested shells as ordinary text, and still tells where it came from.
//
// A label is a variable's name, `@` and a number that the host gave out, or empty.
namespace harness::shell {

std::string hole(std::string_view label = {});

inline bool is_known(std::string_view text) { return !base::contains(text, '\0'); }
Strings hole_labels(std::string_view text);
// Just the holes of `text`, or one with no label: what is left after a change that we do not model.
std::string only_holes(std::string_view text);
// What comes before the first hole.
inline std::string_view known_prefix(std::string_view text) {
  return text.substr(0, text.find('\0'));
}
// For a person: a hole reads `$NAME` or `$(...)`.
std::string display(std::string_view text);

}  // namespace harness::shell
