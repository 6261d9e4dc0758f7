#include "policy/match.hpp"

#include "base/glob.hpp"

namespace harness::policy {
namespace {

// The words of a command that `run:` is matched against.
class CommandPath {
 public:
  explicit CommandPath(const Invocation& command)
      : ignores_case_(command.grammar != nullptr && command.grammar->style == Style::slash) {
    words_.emplace_back(command.program);
    words_.insert(words_.end(), command.subcommands.begin(), command.subcommands.end());
    optional_.resize(words_.size());
    for (std::size_t i = 0; i < std::min<std::size_t>(command.operands.size(), 16); ++i) {
      words_.emplace_back(command.operands[i]);
      optional_.push_back(command.may_be_value[i]);
    }
  }

  // Each word is a glob, and `**` stands for any number of words.
  [[nodiscard]] bool starts_with(std::span<const std::string> wanted, std::size_t at = 0) const {
    if (wanted.empty() || (wanted[0] == "**" && starts_with(wanted.subspan(1), at))) {
      return true;
    }
    if (at == words_.size()) {
      return false;
    }
    const auto letters = at == 0 || ignores_case_ ? base::Case::ignored : base::Case::exact;
    return (base::glob_matches(wanted[0], words_[at], letters) &&
            starts_with(wanted.subspan(1), at + 1)) ||
           ((wanted[0] == "**" || optional_[at]) && starts_with(wanted, at + 1));
  }

  [[nodiscard]] std::string text() const {
    return base::join(Strings(words_.begin(), words_.end()), " ");
  }

 private:
  bool ignores_case_;  // as in `vssadmin Delete Shadows`
  std::vector<std::string_view> words_;
  std::vector<bool> optional_;  // it may be the value of an option before it
};

// `force`, `-f` and `--force` all name one option.
template <typename Test>
bool is_named(const Invocation::Given& given, Test test) {
  const auto spelled = [&](std::string_view spelling) {
    return test(spelling) ||
           test(spelling.substr(std::min(spelling.find_first_not_of('-'), spelling.size())));
  };
  if (given.option == nullptr || given.option->name == "other") {
    return spelled(given.spelling);
  }
  return test(given.option->name) || std::ranges::any_of(given.option->spellings, spelled);
}

class Evaluation {
 public:
  Evaluation(Subject& subject, PatternMatcher matcher) : subject_(subject), matcher_(matcher) {}

  Truth of(const Condition& condition) {
    switch (condition.kind) {
      case Condition::Kind::all:
        return fold(condition.children, Truth::no);
      case Condition::Kind::any:
        return fold(condition.children, Truth::yes);
      case Condition::Kind::none:
        return negate(fold(condition.children, Truth::yes));
      case Condition::Kind::fact:
        return subject_.fact(condition.fact);
      case Condition::Kind::test:
        return test(condition);
    }
    return Truth::unknown;
  }

  Truth fold(const std::vector<Condition>& conditions, Truth decisive) {
    Truth result = negate(decisive);
    for (const Condition& condition : conditions) {
      const Truth value = of(condition);
      if (value == decisive) {
        return value;
      }
      if (value == Truth::unknown) {
        result = value;
      }
    }
    return result;
  }

 private:
  Truth test(const Condition& test) {
    const Field field = test.field;
    if (field == Field::run || field == Field::args || field == Field::flags ||
        field == Field::options) {
      return truth(subject_.command() != nullptr && test_command(test, *subject_.command()));
    }
    if (field == Field::wrapper) {
      return truth(std::ranges::any_of(subject_.wrappers(), [&](const Invocation* outer) {
        return test_command(test, *outer);
      }));
    }
    if (field != Field::tool && effect_of(field).value_or(subject_.kind()) != subject_.kind()) {
      return Truth::no;
    }
    const auto matches = [&](const auto& value) { return matcher_.matches(test.patterns, value); };
    if (holds_paths(field)) {
      return truth(std::ranges::any_of(subject_.paths(field), matches));
    }
    Subject::Outcomes* outcomes = subject_.outcomes_for(field);
    const Condition* key = &test;
    if (outcomes != nullptr && outcomes->contains(key)) {
      return outcomes->at(key);
    }
    const auto texts = subject_.texts(field, test.key);
    const Truth holds = texts ? truth(std::ranges::any_of(*texts, matches)) : Truth::unknown;
    if (outcomes != nullptr) {
      outcomes->emplace(key, holds);
    }
    return holds;
  }

  [[nodiscard]] bool test_command(const Condition& test, const Invocation& command) const {
    const auto matches = [&](std::string_view text) {
      return matcher_.matches(test.patterns, text);
    };
    if (test.field == Field::run || test.field == Field::wrapper) {
      const CommandPath path(command);
      return matcher_.matches(test.patterns, path.text(), [&](std::string_view glob) {
        // Most are about another program.
        const auto program = glob.substr(0, glob.find(' '));
        return (program == "**" ||
                base::glob_matches(program, command.program, base::Case::ignored)) &&
               path.starts_with(base::split_words(glob));
      });
    }
    if (test.field == Field::flags) {
      return std::ranges::any_of(command.options,
                                 [&](const auto& given) { return is_named(given, matches); });
    }
    if (test.field == Field::options) {
      return has_option_value(command, test.key, matches);
    }
    const auto arguments = std::span(command.words).subspan(1);
    const bool has_regex =
        std::ranges::count(test.patterns, Pattern::Kind::regex, &Pattern::kind) > 0;
    return std::ranges::any_of(arguments, matches) ||
           (has_regex && matcher_.matches(test.patterns, base::join(arguments, " "),
                                          [](std::string_view /*glob*/) { return false; }));
  }

  template <typename Matches>
  static bool has_option_value(const Invocation& command, std::string_view name, Matches matches) {
    return std::ranges::any_of(command.options, [&](const Invocation::Given& given) {
      if (!is_named(given, [&](std::string_view candidate) { return candidate == name; })) {
        return false;
      }
      if (given.value || given.option != nullptr) {
        return matches(given.value.value_or(""));
      }
      // With no grammar to tell, the next word is taken for the value.
      return std::ranges::adjacent_find(command.words, [&](const auto& word, const auto& next) {
               return word == given.spelling && matches(next);
             }) != command.words.end();
    });
  }

  Subject& subject_;
  PatternMatcher matcher_;
};

}  // namespace

std::string first_words(const Invocation& command) { return CommandPath(command).text(); }

Truth applies(const ActiveRule& rule, Subject& subject, const Policy& policy) {
  if (!base::has(rule.rule.kinds, subject.kind())) {
    return Truth::no;
  }
  const PatternMatcher matcher(policy);
  Truth holds = Evaluation(subject, matcher.for_layer(rule.layer)).of(rule.rule.when);
  for (const auto& [layer, exemption] : rule.exemptions) {
    if (holds == Truth::no) {
      break;
    }
    holds = std::min(holds, negate(Evaluation(subject, matcher.for_layer(layer)).of(exemption)));
  }
  return holds;
}

}  // namespace harness::policy
