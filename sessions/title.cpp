#include "sessions/title.hpp"

#include "base/text.hpp"

namespace harness::sessions {
namespace {

// The name of the element that starts the text. A host's has a hyphen or an underscore, unlike the
// HTML that a person may paste.
std::string_view markup_at_start(std::string_view text) {
  const auto is_in_name = [](char c) { return base::is_word_char(c) || c == '-'; };
  std::size_t end = 1;
  while (is_in_name(base::char_at(text, end))) {
    ++end;
  }
  if (!text.starts_with('<') || !base::contains("> ", base::char_at(text, end)) ||
      !base::contains_any(text.substr(0, end), "-_")) {
    return {};
  }
  return text.substr(1, end - 1);
}

}  // namespace

TypedText typed_part_of(std::string_view prompt) {
  std::string command;
  std::string words;
  for (prompt = base::trim(prompt); !markup_at_start(prompt).empty();) {
    const std::string_view name = markup_at_start(prompt);
    const std::string_view rest = base::after(prompt, ">");
    const std::string closing = fmt::format("</{}>", name);
    const std::string_view inside = base::trim(rest.substr(0, rest.find(closing)));
    if (name == "command-name") {
      command = inside;
    } else if (name == "command-args" || name == "user_query") {
      words = inside;
    }
    prompt = base::trim(base::contains(rest, closing) ? base::after(rest, closing) : rest);
  }
  const std::string text = fmt::format("{} {} {}", command, words, prompt);
  return {std::string(base::trim(text)), !command.empty() && words.empty() && prompt.empty()};
}

}  // namespace harness::sessions
