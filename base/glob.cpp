#include "base/glob.hpp"

namespace harness::base {
namespace {

constexpr auto npos = std::string_view::npos;

bool in_named_class(std::string_view name, char c) {
  return (name == "digit" && is_digit(c)) || (name == "alpha" && is_letter(c)) ||
         (name == "alnum" && (is_letter(c) || is_digit(c))) || (name == "upper" && is_upper(c)) ||
         (name == "lower" && is_letter(c) && !is_upper(c)) || (name == "space" && is_space(c));
}

struct Step {
  std::size_t length;  // of the pattern's element
  bool matches;
};

// An unclosed `[` is an ordinary character.
Step match_class(std::string_view pattern, char c, Case letters) {
  const bool negated = pattern.size() > 1 && (pattern[1] == '!' || pattern[1] == '^');
  const std::size_t first = negated ? 2 : 1;
  const auto fold = [&](char x) { return letters == Case::ignored ? to_lower(x) : x; };
  bool found = false;
  for (std::size_t i = first; i < pattern.size(); ++i) {
    if (pattern[i] == ']' && i > first) {
      return {i + 1, found != negated};
    }
    const auto named_end = pattern.substr(i).starts_with("[:") ? pattern.find(":]", i + 2) : npos;
    if (named_end != npos) {
      found = found || in_named_class(pattern.substr(i + 2, named_end - i - 2), c);
      i = named_end + 1;
    } else if (i + 2 < pattern.size() && pattern[i + 1] == '-' && pattern[i + 2] != ']') {
      found = found || (fold(pattern[i]) <= fold(c) && fold(c) <= fold(pattern[i + 2]));
      i += 2;
    } else {
      found = found || fold(pattern[i]) == fold(c);
    }
  }
  return {1, c == '['};
}

Step match_one(std::string_view pattern, char c, Case letters) {
  if (pattern.front() == '[') {
    return match_class(pattern, c, letters);
  }
  const std::size_t length = pattern.front() == '\\' && pattern.size() > 1 ? 2 : 1;
  const char wanted = pattern[length - 1];
  return {length, pattern.front() == '?' || wanted == c ||
                      (letters == Case::ignored && to_lower(wanted) == to_lower(c))};
}

// The component of `path` that starts at `at`.
std::string_view component(std::string_view path, std::size_t at) {
  return path.substr(at, path.find('/', at) - at);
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
    if (c == '}' && level > 0 && --level == 0 && choices.size() > 1) {
      for (std::size_t n = 0; n < choices.size() && found.size() < max_alternatives; ++n) {
        add_alternatives(cat(pattern.substr(0, open), choices[n], pattern.substr(i + 1)), found,
                         depth + 1);
      }
      return;
    }
  }
  found.push_back(pattern);
}

}  // namespace

bool glob_matches(std::string_view pattern, std::string_view text, Case letters) {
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
    const Step step = p < pattern.size() ? match_one(pattern.substr(p), text[t], letters) : Step{};
    if (step.matches) {
      p += step.length;
      ++t;
    } else if (retry_p != npos) {
      p = retry_p;
      t = ++retry_t;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', p) == npos;
}

bool path_glob_matches(std::string_view pattern, std::string_view path, Case letters) {
  std::size_t p = 0;
  std::size_t t = 0;
  std::size_t retry_p = npos;
  std::size_t retry_t = 0;
  while (t < path.size()) {
    const auto wanted = p < pattern.size() ? component(pattern, p) : std::string_view();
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
    i += c == '\\' ? 1 : 0;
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
    i += pattern[i] == '\\' && i + 1 < pattern.size() ? 1 : 0;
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
