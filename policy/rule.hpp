#pragma once

#include <optional>
#include <string>
#include <vector>

#include "policy/vocabulary.hpp"
#include "workspace/fake_disk.hpp"

namespace harness::policy {

struct Pattern;
using Patterns = std::vector<Pattern>;  // matches if any one does

struct Pattern {
  enum class Kind : std::uint8_t {
    glob,
    globs,  // a run of them as it is stored, with NULs between, which is quicker to load
    regex,
    list,
    longer_than
  };

  Kind kind = Kind::glob;
  std::string text;
  bool ignores_case = false;
  Strings keywords = {};   // of a regex: it cannot match a text that has none of them
  std::string marks = {};  // of a regex: nor one that lacks any of these characters
  Patterns except = {};    // tried on the whole text
  Patterns ignoring = {};  // tried on each match of a regex
  // Of a list of regexes: each match has a word of so many characters, near its keyword. That
  // spares most texts the list, and a long one all but a few places.
  std::uint32_t word_size = 0;
};

// Of a `glob` or `globs`.
template <typename Test>
bool any_glob(const Pattern& pattern, Test test) {
  std::string_view rest = pattern.text;

  if (pattern.kind == Pattern::Kind::glob) {
    return test(rest);
  }
  for (auto end = rest.find('\0'); end != std::string_view::npos; end = rest.find('\0')) {
    if (test(rest.substr(0, end))) {
      return true;
    }
    rest.remove_prefix(end + 1);
  }
  return test(rest);
}

struct Condition {
  enum class Kind : std::uint8_t { all, any, none, test, fact };

  Kind kind = Kind::all;
  std::vector<Condition> children = {};  // cheapest first
  Field field = Field::tool;
  std::string key = {};  // of a keyed field
  Patterns patterns = {};
  Fact fact = Fact::exists;
};

inline bool looks_at(const Condition& condition, Field field) {
  return (condition.kind == Condition::Kind::test && condition.field == field) ||
         std::ranges::any_of(condition.children,
                             [&](const Condition& child) { return looks_at(child, field); });
}

struct Rule {
  std::string id;
  std::string pack;
  std::string origin;  // file:line
  Condition when;      // with its `unless` folded in
  std::vector<EffectKind> kinds;
  Verdict verdict = Verdict::deny;
  std::string reason;
  std::string instead;
  std::string brief = {};  // told at the start of a session
  Trigger trigger = Trigger::before_call;
  bool repeats = false;  // as advice, it is given every time and not once a conversation
};

struct Example {
  Verdict expected = Verdict::allow;
  std::string origin;
  std::string tool;
  std::string input;  // JSON
  workspace::Given given;
  Trigger trigger = Trigger::before_call;
  std::string trigger_text;  // the output, the prompt or the source
  std::uint32_t failures = 0;
  std::string host;
  std::string permission_mode;
};

// What one layer says of a list. `remove` exempts whatever it matches.
struct ListEdit {
  bool replaces = false;
  Patterns add;
  Patterns remove;
};

struct Override {
  std::string target;  // a rule or a pack
  std::string origin;
  std::optional<Verdict> verdict;
  std::optional<Condition> unless;
  std::optional<bool> observes;  // by the word `observe` or `enforce`
};

struct Pack {
  std::string name;
  std::string description;
};

// A kind of verification. A later layer replaces what it states, and keeps the rest.
struct Gate {
  std::string name;
  std::optional<Strings> seats = {};
  std::optional<std::string> command = {};  // the only way to pass it, if there is one
  std::optional<bool> is_review = {};       // or else a suite, which has no limit on rounds
};

// All of a layer that is not a rule, a list or a program.
struct Settings {
  Owner owner = Owner::builtin;
  std::string file;
  std::string text_sum;  // the same on every machine
  Strings packs;         // that it turns on
  std::vector<Override> overrides;
  Strings locked;
  Strings no_allow;  // rules and packs for which `harness allow` gives no pass
  std::optional<bool> observes;
  std::optional<bool> strict;
  std::optional<bool> log_allowed;
  std::optional<std::uint32_t> dispatch_budget;
  std::vector<Gate> gates;
};

// Where a layer's index sends an effect. Its texts lie in the layer's image.
struct IndexEntry {
  std::uint32_t rule = 0;
  std::string_view pack;
  // Words in lower case, with spaces between. If there are any, the rule cannot match a subject
  // that holds none of them.
  std::string_view needles = {};
};

}  // namespace harness::policy
