#include "ports/codex/prefix_rules.hpp"

namespace harness::ports {
namespace {

// Takes a string, a name or one other character off the text, after any spaces and comments.
std::string_view take_token(std::string_view& text) {
  while (!text.empty() && (base::is_space(text.front()) || text.front() == '#')) {
    text.remove_prefix(text.front() == '#' ? std::min(text.find('\n'), text.size()) : 1);
  }
  std::size_t end = std::min<std::size_t>(1, text.size());
  const char first = base::char_at(text, 0);
  if (first == '"' || first == '\'') {
    while (end < text.size() && text[end] != first) {
      end += text[end] == '\\' ? 2U : 1U;
    }
    end = std::min(end + 1, text.size());
  }
  while (base::is_word_char(first) && base::is_word_char(base::char_at(text, end))) {
    ++end;
  }
  const std::string_view token = text.substr(0, end);
  text.remove_prefix(end);
  return token;
}

std::string as_json_text(std::string_view quoted) {
  std::string text;
  for (std::size_t at = 1; at + 1 < quoted.size(); ++at) {
    const bool is_escape = quoted[at] == '\\';
    at += is_escape ? 1 : 0;
    text += is_escape && quoted[at] == 'n' ? '\n' : quoted[at];
  }
  return Json(text).dump();
}

// From after the opening parenthesis. With few changes, the arguments are a JSON object.
Result<Json> take_arguments(std::string_view& text) {
  std::string json = "{";
  for (auto token = take_token(text); !token.empty() && token != ")"; token = take_token(text)) {
    std::string_view rest = text;
    const std::string_view next = take_token(rest);
    if (token.starts_with('"') || token.starts_with('\'')) {
      json += as_json_text(token);
    } else if (next == "=") {
      json += Json(token).dump();
    } else if (token != "," || (next != "]" && next != ")")) {
      json += token == "=" ? ":" : token;
    }
  }
  auto arguments = base::parse_json(json + "}");
  if (!arguments) {
    return Error{"its arguments are more than texts and lists, each with its name"};
  }
  return arguments;
}

}  // namespace

std::vector<PrefixRule> read_prefix_rules(std::string_view text) {
  std::vector<PrefixRule> rules;
  std::string_view rest = text;
  for (auto token = take_token(rest); !token.empty(); token = take_token(rest)) {
    if (token == "prefix_rule" && take_token(rest) == "(") {
      const auto before = text.substr(0, text.size() - rest.size());
      rules.push_back(
          {static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1, take_arguments(rest)});
    }
  }
  return rules;
}

}  // namespace harness::ports
