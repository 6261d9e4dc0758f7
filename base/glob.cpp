#include "base/glob.hpp"

#include <array>

namespace harness::base {
namespace {

constexpr auto npos = std::string_view::npos;

// `text` must not be empty.
std::string_view first_character(std::string_view text) {
  std::size_t length = 1;
  while (static_cast<unsigned char>(text.front()) >= 0xC0 && length < 4 && length < text.size() &&
         continues_character(text[length])) {
    ++length;
  }
  return {text.data(), length};
}

bool in_named_class(std::string_view name, char c) {
  const bool visible = c > ' ' && c <= '~';
  const bool alphanumeric = is_letter(c) || is_digit(c);
  const std::array<std::pair<std::string_view, bool>, 13> classes{{
      {"alnum", alphanumeric},
      {"alpha", is_letter(c)},
      {"blank", c == ' ' || c == '\t'},
      {"cntrl", static_cast<unsigned char>(c) < ' ' || c == '\x7F'},
      {"digit", is_digit(c)},
      {"graph", visible},
      {"lower", is_letter(c) && !is_upper(c)},
      {"print", visible || c == ' '},
      {"punct", visible && !alphanumeric},
      {"space", is_space(c)},
      {"upper", is_upper(c)},
      {"word", is_word_char(c)},
      {"xdigit", contains("0123456789abcdef", to_lower(c))},
  }};
  return has(classes, std::pair(name, true));
}

// The character of `pattern` at `at`, or the one that a backslash there escapes. Moves past it.
std::string_view take_character(std::string_view pattern, std::size_t& at) {
  if (pattern[at] == '\\' && at + 1 < pattern.size()) {
    ++at;
  }
  const auto character = first_character(pattern.substr(at));
  at += character.size();
  return character;
}

// Orders characters by code point.
std::uint32_t rank(std::string_view character, Case letters) {
  std::uint32_t value = 0;
  for (const char c : character) {
    value = value << 8U | static_cast<unsigned char>(letters == Case::ignored ? to_lower(c) : c);
  }
  return value;
}

struct ElementMatch {
  std::size_t length;  // of the pattern's element
  bool matches;
};

// An unclosed `[` is an ordinary character.
ElementMatch match_class(std::string_view pattern, std::string_view character, Case letters) {
  const bool negated = pattern.size() > 1 && (pattern[1] == '!' || pattern[1] == '^');
  const std::size_t first = negated ? 2 : 1;
  const auto wanted = rank(character, letters);
  bool found = false;
  for (std::size_t i = first; i < pattern.size();) {
    if (pattern[i] == ']' && i > first) {
      return {i + 1, found != negated};
    }
    if (pattern.substr(i).starts_with("[:") && contains(pattern.substr(i + 2), ":]")) {
      const auto named_end = pattern.find(":]", i + 2);
      found = found || in_named_class(pattern.substr(i + 2, named_end - i - 2), character.front());
      i = named_end + 2;
      continue;
    }
    const auto low = take_character(pattern, i);
    auto high = low;
    if (i + 1 < pattern.size() && pattern[i] == '-' && pattern[i + 1] != ']') {
      high = take_character(pattern, ++i);
    }
    found = found || (rank(low, letters) <= wanted && wanted <= rank(high, letters));
  }
  return {1, character == "["};
}

ElementMatch match_one(std::string_view pattern, std::string_view character, Case letters) {
  if (pattern.empty()) {
    return {0, false};
  }
  if (pattern.front() == '[') {
    return match_class(pattern, character, letters);
  }
  std::size_t length = 0;
  const auto wanted = take_character(pattern, length);
  return {length, pattern.front() == '?' || rank(wanted, letters) == rank(character, letters)};
}

// The component of `path` that starts at `at`.
std::string_view component(std::string_view path, std::size_t at) {
  return path.substr(at, path.find('/', at) - at);
}

// Most globs fail at their first or last character, and a walk tries hundreds on each file.
bool differs_at_an_end(std::string_view pattern, std::string_view text) {
  const auto differ = [](char wanted, char found) {
    const bool is_literal = is_word_char(wanted) || wanted == '.';
    return is_literal && to_lower(wanted) != to_lower(found);
  };
  return !pattern.empty() && !text.empty() &&
         (differ(pattern.front(), text.front()) || differ(pattern.back(), text.back()));
}

void add_alternatives(const std::string& pattern, Strings& found, int depth) {
  Strings choices;
  std::size_t open = 0;
  std::size_t start = 0;
  int level = 0;
  for (std::size_t i = 0; i < pattern.size() && depth < 32; ++i) {
    const char c = pattern[i];
    if (c == '\\') {
      ++i;
    } else if (c == '{' && level++ == 0) {
      open = i;
      start = i + 1;
      choices.clear();
    } else if (level == 1 && (c == ',' || c == '}')) {
      choices.push_back(pattern.substr(start, i - start));
      start = i + 1;
    }
    if (c == '}' && level > 0 && --level == 0) {
      if (choices.size() == 1) {  // these braces are text, but others may stand inside them
        if (i - open < 1024) {
          i = open;
        }
        continue;
      }
      for (std::size_t n = 0; n < choices.size() && found.size() < max_alternatives; ++n) {
        add_alternatives(
            fmt::format("{}{}{}", pattern.substr(0, open), choices[n], pattern.substr(i + 1)),
            found, depth + 1);
      }
      return;
    }
  }
  found.push_back(pattern);
}

}  // namespace

bool glob_matches(std::string_view pattern, std::string_view text, Case letters) {
  if (differs_at_an_end(pattern, text)) {
    return false;
  }
  std::size_t p = 0;
  std::size_t t = 0;
  std::size_t retry_p = npos;
  std::size_t retry_t = 0;
  while (t < text.size()) {
    if (p < pattern.size() && pattern[p] == '*') {
      retry_p = ++p;
      retry_t = t;
      continue;
    }
    const auto character = first_character(text.substr(t));
    const ElementMatch step = match_one(pattern.substr(p), character, letters);
    if (step.matches) {
      p += step.length;
      t += character.size();
    } else if (retry_p != npos) {
      p = retry_p;
      t = retry_t += first_character(text.substr(retry_t)).size();
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', p) == npos;
}

bool path_glob_matches(std::string_view pattern, std::string_view path, Case letters) {
  // Most globs differ from a path in its last name already.
  const auto last_name = [](std::string_view text) { return text.substr(text.rfind('/') + 1); };
  if (const auto last = last_name(pattern); !last.empty() && last != "**" && !path.ends_with('/') &&
                                            !glob_matches(last, last_name(path), letters)) {
    return false;
  }
  // `**/node_modules/**` cannot match without that name.
  if (letters == Case::exact && pattern.starts_with("**/")) {
    const auto name = component(pattern, 3);
    if (std::ranges::none_of(
            name, [](char c) { return c == '*' || c == '?' || c == '[' || c == '\\'; }) &&
        !contains(path, name)) {
      return false;
    }
  }
  std::size_t p = 0;
  std::size_t t = 0;
  std::size_t retry_p = npos;
  std::size_t retry_t = 0;
  while (t < path.size()) {
    const auto wanted = component(pattern, std::min(p, pattern.size()));
    const auto name = component(path, t);
    if (wanted == "**") {
      retry_p = p += 3;
      retry_t = t;
    } else if (p < pattern.size() && glob_matches(wanted, name, letters)) {
      p += wanted.size() + 1;
      t += name.size() + 1;
    } else if (retry_p != npos) {
      p = retry_p;
      t = retry_t += component(path, retry_t).size() + 1;
    } else {
      return false;
    }
  }
  while (p < pattern.size() && component(pattern, p) == "**") {
    p += 3;
  }
  return p >= pattern.size();
}

bool has_glob(std::string_view pattern) {
  bool in_class = false;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const char c = pattern[i];
    if (c == '*' || c == '?' || (c == ']' && in_class)) {
      return true;
    }
    in_class = in_class || c == '[';
    if (c == '\\') {
      ++i;
    }
  }
  return false;
}

std::string escape_glob(std::string_view text) {
  std::string pattern;
  pattern.reserve(text.size());
  for (const char c : text) {
    if (c == '*' || c == '?' || c == '[' || c == ']' || c == '\\') {
      pattern += '\\';
    }
    pattern += c;
  }
  return pattern;
}

std::string unescape_glob(std::string_view pattern) {
  std::string text;
  text.reserve(pattern.size());
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '\\' && i + 1 < pattern.size()) {
      ++i;
    }
    text += pattern[i];
  }
  return text;
}

Strings glob_alternatives(std::string_view pattern) {
  Strings found;
  add_alternatives(std::string(pattern), found, 0);
  return found;
}

}  // namespace harness::base
