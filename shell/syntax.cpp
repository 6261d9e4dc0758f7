#include "shell/syntax.hpp"

namespace harness::shell {

std::optional<std::string> literal_text(const Word& word) {
  std::string text;
  for (const Part& part : word.parts) {
    if (part.kind != Part::Kind::literal) {
      return std::nullopt;
    }
    text += part.text;
  }
  return text;
}

void append_literal(Word& word, std::string_view text, bool quoted) {
  auto& parts = word.parts;
  if (parts.empty() || parts.back().kind != Part::Kind::literal || parts.back().quoted != quoted) {
    parts.push_back({Part::Kind::literal, quoted, {}});
  }
  parts.back().text += text;
}

}  // namespace harness::shell
