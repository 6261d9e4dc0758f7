#include "policy/patterns.hpp"

#include "base/glob.hpp"
#include "base/path.hpp"

namespace harness::policy {
namespace {

// Past this size a compiled regex is quicker than looking for its keywords.
constexpr std::size_t max_keyword_scan = 65536;

// How far before its long word a keyword is looked for.
constexpr std::size_t keyword_lead = 96;
// How far past a keyword its regex is tried.
constexpr std::size_t window_reach = 256;

// It starts and ends between words, so that it holds no part of a key and makes no false `\b`.
std::string_view window_around(std::string_view text, std::size_t at, std::size_t reach) {
  constexpr std::size_t longest_word = 4096;
  std::size_t start = at - std::min(at, window_reach / 2);
  while (start > 0 && at - start < longest_word && base::is_word_char(text[start - 1])) {
    --start;
  }
  std::size_t end = std::min(at + reach, text.size());
  while (end < text.size() && end - at < reach + longest_word && !base::is_space(text[end])) {
    ++end;
  }
  return text.substr(start, end - start);
}

bool path_matches(std::string_view glob, const PathForms& path, base::Case letters) {
  if (!base::contains(glob, '/') && glob != "~") {
    return base::glob_matches(glob, base::file_name(path.absolute), letters);
  }
  if (glob.size() > 1 && glob.ends_with('/')) {
    const bool floats = glob.find('/') == glob.size() - 1 && glob != "~/";
    return path_matches(fmt::format("{}{}**", floats ? "**/" : "", glob), path, letters);
  }
  const auto below = [&](std::optional<std::string_view> rest, std::size_t prefix) {
    return rest &&
           base::path_glob_matches(glob.substr(std::min(prefix, glob.size())), *rest, letters);
  };
  if (glob == "~" || glob.starts_with("~/")) {
    return below(path.in_home, 2);
  }
  if (glob.starts_with('/') || (glob.starts_with("**/") && !path.in_project)) {
    return below(path.absolute.substr(1), glob.starts_with('/') ? 1 : 0);
  }
  return below(path.in_project, glob.starts_with("./") ? 2 : 0);
}

}  // namespace

// One text against one set of patterns, with all that enclosing patterns hand down.
class PatternMatcher::Search {
 public:
  Search(const PatternMatcher& matcher, std::string_view text)
      : matcher_(matcher), text_(text), root_(matcher.root_) {}

  const PathForms* path = nullptr;
  const GlobTest* glob_test = nullptr;
  std::vector<std::string_view>* found = nullptr;  // to gather all matches, and not stop at one

  bool any(const Patterns& patterns, bool ignores_case = false) {
    return std::ranges::any_of(patterns, [&](const Pattern& pattern) {
      const bool folds = ignores_case || pattern.ignores_case;
      ignored_.push_back(&pattern.ignoring);
      const bool hit = one(pattern, folds);
      ignored_.pop_back();
      return hit && !any(pattern.except, folds);
    });
  }

  bool in_list(std::string_view name, bool ignores_case = false) {
    if (base::has(open_lists_, name) || open_lists_.size() > 8) {
      return false;
    }
    open_lists_.push_back(name);
    const auto& edits = matcher_.policy_.list(name);
    const std::string_view own_root = root_;
    bool hit = false;
    for (std::size_t layer = std::min(edits.size(), matcher_.layers_); layer-- > 0;) {
      root_ = matcher_.policy_.layers()[layer].standing.root;
      hit = any(edits[layer].add, ignores_case);
      if (hit || edits[layer].replaces || any(edits[layer].remove, ignores_case)) {
        break;
      }
    }
    open_lists_.pop_back();
    root_ = own_root;
    return hit;
  }

 private:
  bool one(const Pattern& pattern, bool ignores_case) {
    const auto letters = ignores_case ? base::Case::ignored : base::Case::exact;
    switch (pattern.kind) {
      case Pattern::Kind::glob:
      case Pattern::Kind::globs:
        return any_glob(pattern,
                        [&](std::string_view glob) { return glob_matches(glob, letters); });
      case Pattern::Kind::regex:
        return has_keyword(pattern) && regex_matches(pattern);
      case Pattern::Kind::list:
        return pattern.word_size > 0 ? near_keywords(pattern, ignores_case)
                                     : in_list(pattern.text, ignores_case);
      case Pattern::Kind::longer_than:
        return std::cmp_greater(base::count_characters(text_),
                                base::parse_integer(pattern.text).value_or(0));
    }
    return false;
  }

  [[nodiscard]] bool glob_matches(std::string_view glob, base::Case letters) const {
    if (glob_test != nullptr) {
      return (*glob_test)(glob);
    }
    if (path != nullptr && base::is_within(path->absolute, root_)) {
      const PathForms from_root{path->absolute, base::path_below(path->absolute, root_),
                                path->in_home};
      return path_matches(glob, from_root, letters);
    }
    if (path != nullptr) {
      return path_matches(glob, *path, letters);
    }
    return base::glob_matches(glob, text_, letters);
  }

  bool near_keywords(const Pattern& pattern, bool ignores_case) {
    std::string_view word = base::first_word_of(text_, pattern.word_size);
    if (word.empty()) {
      return false;
    }
    const auto& keywords = matcher_.policy_.keywords_of(pattern.text);
    if (!keywords) {
      return in_list(pattern.text, ignores_case);
    }
    bool hit = false;
    std::vector<std::size_t> covered(keywords->words.size());
    for (std::size_t end = 0; !hit && !word.empty();
         word = base::first_word_of(text_.substr(end), pattern.word_size)) {
      const auto word_start = static_cast<std::size_t>(word.data() - text_.data());
      const std::size_t start = word_start - std::min(word_start - end, keyword_lead);
      end = word_start + word.size();
      keywords->search.scan(
          text_.substr(start, end - start + 4), [&](std::size_t offset, std::size_t number) {
            const std::size_t at = start + offset;
            const std::string_view keyword = keywords->words[number];
            if (!hit && at >= covered[number] &&
                base::equal_ignoring_case(text_.substr(at, keyword.size()), keyword)) {
              hit = in_window(pattern, ignores_case, at, keyword);
              covered[number] = at + window_reach / 2;
            }
          });
    }
    return hit;
  }

  // A match that runs to the window's end, as a private key does, gets a larger one.
  bool in_window(const Pattern& pattern, bool ignores_case, std::size_t at,
                 std::string_view keyword) {
    for (std::size_t reach = window_reach;; reach *= 4) {
      const std::string_view window = window_around(text_, at, reach);
      Search inner(matcher_, window);
      inner.found = found;
      inner.keyword_ = keyword;
      inner.ignored_ = ignored_;
      inner.open_lists_ = open_lists_;
      const std::size_t known = found != nullptr ? found->size() : 0;
      const bool hit = inner.in_list(pattern.text, ignores_case);
      const auto is_cut = [&](std::string_view match) { return match.end() + 2 >= window.end(); };
      if (found == nullptr || window.end() == text_.end() || reach > max_keyword_scan / 8 ||
          std::ranges::none_of(std::span(*found).subspan(known), is_cut)) {
        return hit;
      }
    }
  }

  bool has_keyword(const Pattern& pattern) {
    if (!keyword_.empty() && !pattern.keywords.empty() && !base::has(pattern.keywords, keyword_)) {
      return false;
    }
    if (!std::ranges::all_of(pattern.marks, [&](char c) { return base::contains(text_, c); })) {
      return false;
    }
    if (pattern.keywords.empty() || text_.size() > max_keyword_scan) {
      return true;
    }
    if (!lowered_) {
      lowered_ = base::lower(text_);
    }
    return std::ranges::any_of(
        pattern.keywords, [&](const auto& keyword) { return base::contains(*lowered_, keyword); });
  }

  bool regex_matches(const Pattern& pattern) {
    const base::Regex& regex = matcher_.policy_.regex(pattern.text);
    const auto is_empty = [](const Patterns* patterns) { return patterns->empty(); };
    if (found == nullptr && std::ranges::all_of(ignored_, is_empty)) {
      return regex.matches(text_);
    }
    return regex.any_match(text_, [&](std::string_view match) {
      Search inner(matcher_, match);
      inner.open_lists_ = open_lists_;
      if (std::ranges::any_of(ignored_, [&](const Patterns* it) { return inner.any(*it); })) {
        return false;
      }
      if (found != nullptr) {
        found->push_back(match);
      }
      return found == nullptr;
    });
  }

  const PatternMatcher& matcher_;
  std::string_view text_;
  std::string_view root_;     // of the layer whose patterns are being tried, if it has its own
  std::string_view keyword_;  // if the text is a window around one, only its regexes are tried
  std::optional<std::string> lowered_;
  std::vector<const Patterns*> ignored_;
  std::vector<std::string_view> open_lists_;  // a list that names itself adds nothing
};

PatternMatcher PatternMatcher::for_layer(std::size_t layer) const {
  PatternMatcher matcher = *this;
  matcher.root_ = policy_.layers()[layer].standing.root;
  return matcher;
}

bool PatternMatcher::matches(const Patterns& patterns, std::string_view text) const {
  return Search(*this, text).any(patterns);
}

bool PatternMatcher::matches(const Patterns& patterns, const PathForms& path) const {
  Search search(*this, path.in_project.value_or(path.absolute));
  search.path = &path;
  return search.any(patterns);
}

bool PatternMatcher::matches(const Patterns& patterns, std::string_view text,
                             const GlobTest& test) const {
  Search search(*this, text);
  search.glob_test = &test;
  return search.any(patterns);
}

bool PatternMatcher::in_list(std::string_view list, std::string_view text) const {
  return Search(*this, text).in_list(list);
}

bool PatternMatcher::in_list(std::string_view list, const PathForms& path) const {
  Search search(*this, path.in_project.value_or(path.absolute));
  search.path = &path;
  return search.in_list(list);
}

std::vector<std::string_view> PatternMatcher::find_all(const Patterns& patterns,
                                                       std::string_view text) const {
  std::vector<std::string_view> found;
  Search search(*this, text);
  search.found = &found;
  search.any(patterns);
  return found;
}

Patterns list_pattern(std::string_view list) { return {{Pattern::Kind::list, std::string(list)}}; }

}  // namespace harness::policy
