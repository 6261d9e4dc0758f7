#pragma once

#include <string>
#include <string_view>

namespace harness::check {

// What a reader sees of Markdown, HTML or SVG, with every line where it was. Tags, comments,
// scripts, styles and emphasis go; `alt` texts and the words in a badge's address stay.
std::string visible_text(std::string_view document);

}  // namespace harness::check
