#include "policy/invocation.hpp"

#include "policy/cmdlet.hpp"
#include "policy/policy.hpp"

namespace harness::policy {
namespace {

using Takes = Option::Takes;

// The grammar of options that every program has, such as `--help` and `--env-file`.
constexpr const char* common_key = "*";
constexpr std::size_t max_name = 128;
constexpr std::size_t max_repeated_flags = 64;

bool ignores_case(Style style) { return style == Style::powershell || style == Style::slash; }

// `/usr/bin/git`, `Git.exe` and `prisma@latest` are `git`, `git` and `prisma`.
std::string program_name(std::string_view word) {
  word.remove_prefix(word.find_last_of("/\\") + 1);
  std::string name(word.substr(0, std::min(word.find('@', 1), max_name)));
  const std::string lowered = base::lower(name);
  if (lowered.ends_with(".exe") || lowered.ends_with(".cmd")) {
    name = lowered.substr(0, name.size() - 4);
  }
  return name;
}

const Program* find_program(const Policy& policy, const std::string& name, Style style) {
  // `python3.12` is `python`, and `mkfs.ext4` is `mkfs.*`.
  const std::string unversioned = name.substr(0, name.find_last_not_of("0123456789.-") + 1);
  if (name == common_key) {
    return nullptr;
  }
  for (const std::string& key : {program_key(name, style), name, base::lower(unversioned),
                                 name.substr(0, name.find('.')) + ".*"}) {
    if (const Program* program = policy.program(key)) {
      return program;
    }
  }
  // Any shell can start `pwsh` or `robocopy`, but an alias holds only in its own.
  for (const Style other : {Style::powershell, Style::slash}) {
    const Program* program = policy.program(program_key(name, other));
    if (program != nullptr && base::equal_ignoring_case(program->name, name)) {
      return program;
    }
  }
  return nullptr;
}

class ArgumentReader {
 public:
  ArgumentReader(const Policy& policy, Invocation& invocation)
      : policy_(policy), call_(invocation), words_(invocation.words) {
    if (const Program* common = policy.program(common_key)) {
      scopes_.push_back(common);
    }
    if (is_cmdlet(call_.grammar)) {
      scopes_.push_back(policy.program(program_key(common_key, Style::powershell)));
    }
    if (call_.grammar != nullptr) {
      enter(*call_.grammar);
    }
  }

  void read() {
    call_.operands.reserve(words_.size() - 1);
    while (next_ < words_.size()) {
      const std::string& word = words_[next_++];
      const bool after_unknown = std::exchange(after_unknown_, false);
      if (word == "--" && !call_.dashes && (!options_ended_ || call_.operands.size() <= 1)) {
        call_.dashes = call_.operands.size();
        options_ended_ = true;
      } else if (options_ended_ || !read_option(word)) {
        read_operand(word, after_unknown);
      }
    }
  }

 private:
  void enter(const Program& grammar) {
    if (call_.grammar->options_first && call_.grammar != &grammar) {
      scopes_.pop_back();  // `git -C` is not `git commit -C`
    }
    call_.grammar = &grammar;
    scopes_.push_back(&grammar);
    for (const auto& name : grammar.implies) {
      call_.options.push_back({base::find_by(grammar.options, &Option::name, name), name, {}});
    }
  }

  [[nodiscard]] Style style() const {
    return call_.grammar != nullptr ? call_.grammar->style : Style::gnu;
  }

  void read_operand(const std::string& word, bool after_unknown) {
    const Program* grammar = call_.grammar;
    const bool only_values_so_far = !base::has(call_.may_be_value, false);
    if (grammar != nullptr && grammar->has_subcommands && only_values_so_far &&
        word.size() < max_name) {
      if (const Program* subcommand = policy_.program(subcommand_key(*grammar, word))) {
        call_.operands.clear();
        call_.may_be_value.clear();
        call_.doubtful_words.clear();
        call_.subcommands.push_back(subcommand->name.substr(subcommand->name.rfind(' ') + 1));
        enter(*subcommand);
        return;
      }
    }
    call_.operands.push_back(word);
    call_.may_be_value.push_back(after_unknown && call_.operands.size() <= 16);
    if (call_.may_be_value.back()) {
      call_.doubtful_words.push_back(next_ - 1);
    }
    if (grammar != nullptr && grammar->options_first) {
      const bool is_target = grammar->takes_target_first && call_.operands.size() == 1;
      options_ended_ =
          options_ended_ || !(is_target || (grammar->has_subcommands && after_unknown));
    }
  }

  bool read_option(const std::string& word) {
    switch (style()) {
      case Style::key_value:
        return base::contains(word, '=') && read_named(word, "=");
      case Style::slash:
        return word.starts_with('/') && read_slashed(word);
      case Style::powershell:
        return is_parameter(word) && read_named(word, ":");
      case Style::bundled:
        if (next_ == 2 && !word.starts_with('-')) {
          return read_cluster(word, false);
        }
        break;
      default:
        break;
    }
    if (word.size() < 2 || !word.starts_with('-') || word.starts_with("---")) {
      return false;
    }
    const bool is_long = word[1] == '-' || style() == Style::single_dash ||
                         (word.size() > 2 &&
                          find_exact(word.substr(0, word.find('='))) != nullptr && word[2] != '=');
    if (is_long) {
      return read_named(word, "=");
    }
    return read_cluster(std::string_view(word).substr(1), true);
  }

  template <typename Matches>
  [[nodiscard]] const Option* find(Matches matches) const {
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
      for (const Option& option : (*scope)->options) {
        if (std::ranges::any_of(option.spellings, matches)) {
          return &option;
        }
      }
    }
    return nullptr;
  }

  [[nodiscard]] const Option* find_exact(std::string_view name) const {
    if (style() == Style::single_dash && name.starts_with("--") && name != "--help") {
      name.remove_prefix(1);
    }
    return find([&](const std::string& spelling) {
      return spelling == name ||
             (ignores_case(style()) && base::equal_ignoring_case(spelling, name));
    });
  }

  // Where an abbreviation is ambiguous the program refuses it, so the first match serves.
  [[nodiscard]] const Option* find_abbreviated(std::string_view name) const {
    const bool abbreviates = style() == Style::powershell ||
                             (style() != Style::single_dash && name.size() > 2 && name[1] == '-');
    const Option* option = find([&](const std::string& spelling) {
      return abbreviates && !base::contains(spelling, '=') &&
             base::equal_ignoring_case(spelling.substr(0, name.size()), name) &&
             (style() == Style::powershell || spelling[name.size()] != '-');
    });
    // A program need not have the common options, so `--he` may mean one of its own.
    if (std::ranges::any_of(scopes_.front()->options,
                            [&](const auto& it) { return &it == option; })) {
      return nullptr;
    }
    return option;
  }

  bool read_named(const std::string& word, std::string_view separator) {
    const auto cut = word.find(separator);
    const std::string name = word.substr(0, cut);
    const Option* option = find_exact(name);
    if (option == nullptr) {
      option = find_abbreviated(name);
    }
    if (option == nullptr && name.starts_with("--no-")) {
      const Option* negated = find_exact("--" + name.substr(5));
      std::erase_if(call_.options, [&](const auto& given) {
        return negated != nullptr && given.option == negated;
      });
    }
    std::optional<std::string> value;
    if (cut != std::string::npos) {
      value = word.substr(cut + 1);
    }
    add(option, name, std::move(value));
    return true;
  }

  bool read_slashed(const std::string& word) {
    const Strings switches = base::split_words(word, "/");
    const auto option_of = [&](const std::string& letters) {
      return find_exact("/" + letters.substr(0, letters.find(':')));
    };
    // `/tmp/x` is a path.
    if (!std::ranges::all_of(switches, [&](const std::string& it) {
          return it.size() == 1 || base::contains(it, ':') || option_of(it) != nullptr;
        })) {
      return false;
    }
    for (const auto& letters : switches) {
      add(option_of(letters), "/" + letters, std::nullopt);
    }
    return !switches.empty();
  }

  bool read_cluster(std::string_view letters, bool value_may_be_attached) {
    if (call_.grammar == nullptr && letters.size() > 1) {  // it may be one long option
      add(nullptr, fmt::format("-{}", letters.substr(0, letters.find('='))), std::nullopt);
    }
    for (std::size_t i = 0; i < std::min(letters.size(), max_name) && letters[i] != '='; ++i) {
      const std::string spelling = {'-', letters[i]};
      const Option* option = find_exact(spelling);
      const auto rest = letters.substr(i + 1);
      if (value_may_be_attached && !rest.empty() &&
          (rest.starts_with('=') || (option != nullptr && option->takes != Takes::nothing))) {
        add(option, spelling, std::string(base::without_prefix(rest, "=")));
        break;
      }
      add(option, spelling, std::nullopt);
    }
    return true;
  }

  void add(const Option* option, std::string spelling, std::optional<std::string> value) {
    after_unknown_ = option == nullptr && !value;
    // A flag may be spelled with a value: `--update=none`, and `-d=recurse` for `-d recurse`.
    const bool takes_next = option != nullptr && option->takes == Takes::value && !value;
    if (const Option* flag =
            value || takes_next
                ? find_exact(spelling + "=" + value.value_or(base::at_or(words_, next_)))
                : nullptr) {
      next_ += static_cast<std::size_t>(takes_next);
      call_.options.push_back({flag, std::move(spelling), {}});
      return;
    }
    // BSD's `sed -i ''`
    if (option != nullptr && option->takes == Takes::attached && next_ < words_.size() &&
        words_[next_].empty()) {
      ++next_;
    }
    if (option != nullptr) {
      if (option->takes == Takes::nothing && value &&
          base::is_one_of(base::lower(*value), {"false", "none", "0", "no"})) {
        return;  // --dry-run=none, -WhatIf:$false
      }
      if (option->takes == Takes::pair && !value) {
        ++next_;  // the NAME of `--arg NAME VALUE`
      }
      if ((option->takes == Takes::value || option->takes == Takes::pair) && !value &&
          next_ < words_.size()) {
        value = words_[next_++];
      }
      options_ended_ = call_.grammar != nullptr && base::has(call_.grammar->last, option->name);
      // `...` among its spellings: it takes every word up to the next option.
      while (base::has(option->spellings, "...") && next_ < words_.size() &&
             !words_[next_].starts_with('-')) {
        call_.options.push_back({option, spelling, words_[next_++]});
      }
    }
    if (value || !repeats_past_counting(option, spelling)) {
      call_.options.push_back({option, std::move(spelling), std::move(value)});
    }
  }

  // `-uu` is not `-u`, but no program counts a flag past a few.
  [[nodiscard]] bool repeats_past_counting(const Option* option, std::string_view spelling) const {
    if (call_.options.size() < max_repeated_flags) {
      return false;
    }
    const Invocation::Given& last = call_.options.back();
    return !last.value && last.option == option && last.spelling == spelling;
  }

  const Policy& policy_;
  Invocation& call_;
  const Strings& words_;
  std::vector<const Program*> scopes_;
  std::size_t next_ = 1;
  bool options_ended_ = false;
  bool after_unknown_ = false;
};

Invocation read_by(const Policy& policy, const Program* grammar, Strings words) {
  Invocation invocation{.words = std::move(words), .grammar = grammar, .outermost = grammar};
  if (grammar != nullptr && !grammar->name.ends_with('*')) {
    invocation.program = grammar->name;
  } else {
    invocation.program = program_name(invocation.words.front());
  }
  ArgumentReader(policy, invocation).read();
  return invocation;
}

// `Verb-Noun`, and not the path of a script.
bool has_cmdlet_form(std::string_view word) {
  return base::contains(word, '-') && base::is_upper(word.front()) &&
         word.find_first_of("./\\") == std::string_view::npos;
}

// `rm` is Remove-Item on Windows and the native program elsewhere. Its options tell which is meant.
Invocation read_from_powershell(const Policy& policy, const std::string& name,
                                const Strings& words) {
  const Program* grammar = find_program(policy, name, Style::powershell);
  const Program* native = find_program(policy, name, Style::gnu);
  if (is_cmdlet(grammar)) {
    Invocation invocation = read_by(policy, grammar, words);
    if (native == nullptr || native == grammar || reads_as_cmdlet(invocation)) {
      bind_parameters(invocation);
      return invocation;
    }
    grammar = native;
  }
  // A cmdlet that has no grammar here still takes `-WhatIf`.
  if (grammar == nullptr && has_cmdlet_form(words.front())) {
    const Program* common = policy.program(program_key(common_key, Style::powershell));
    if (Invocation invocation = read_by(policy, common, words); invocation.has("dry_run")) {
      return invocation;
    }
  }
  return read_by(policy, grammar, with_lists_spread(words));
}

Strings values_of(const Invocation& call, std::string_view name) {
  Strings found;
  for (const Invocation::Given& given : call.options) {
    if (given.is_named(name) && given.value) {
      found.push_back(*given.value);
    }
  }
  return found;
}

}  // namespace

std::string program_key(std::string_view name, Style style) {
  if (ignores_case(style)) {
    return fmt::format("{}:{}", name_of(style), base::lower(name));
  }
  return std::string(name);
}

std::string subcommand_key(const Program& parent, std::string_view name) {
  return fmt::format("{} {}", parent.name, name);
}

Invocation read_invocation(const Policy& policy, Strings words, Style style) {
  const std::string name = program_name(words.front());
  if (style == Style::powershell) {
    return read_from_powershell(policy, name, words);
  }
  return read_by(policy, find_program(policy, name, style), std::move(words));
}

Strings other_reading(const Invocation& command) {
  Strings words;
  for (std::size_t i = 0; i < command.words.size(); ++i) {
    if (base::has(command.doubtful_words, i)) {
      words.back() += "=" + command.words[i];
    } else {
      words.push_back(command.words[i]);
    }
  }
  return words;
}

bool Invocation::has(OptionName name) const { return has_option(name.text()); }

Strings Invocation::values(OptionName name) const { return values_of(*this, name.text()); }

std::optional<std::string> Invocation::last_value(OptionName name) const {
  Strings all = values(name);
  if (all.empty()) {
    return std::nullopt;
  }
  return std::move(all.back());
}

Strings Invocation::operands_at(Position position) const {
  const std::size_t count = operands.size();
  const auto range = [&](std::size_t from, std::size_t to) -> Strings {
    to = std::min(to, count);
    if (from >= to) {
      return {};
    }
    const auto some = std::span(operands).subspan(from, to - from);
    return {some.begin(), some.end()};
  };
  switch (position) {
    case Position::all:
      return operands;
    case Position::first:
      return range(0, 1);
    case Position::second:
      return range(1, 2);
    case Position::last:
      return range(count - 1, count);
    case Position::all_but_first:
      return range(1, count);
    case Position::all_but_last:
      return range(0, count - 1);
    case Position::after_dashes:
      return range(dashes.value_or(count), count);
    case Position::before_dashes:
      return range(0, dashes.value_or(count));
    case Position::here:
      return {"."};
    case Position::args:
      return {words.begin() + 1 + std::ssize(subcommands), words.end()};
    case Position::input:  // no word of the command
      break;
  }
  return {};
}

bool Invocation::has_option(std::string_view selector) const {
  return std::ranges::any_of(options, [&](const Given& given) { return given.is_named(selector); });
}

Strings Invocation::select(std::string_view selector) const {
  if (const auto position = from_name<Position>(selector)) {
    return operands_at(*position);
  }
  return values_of(*this, selector);
}

}  // namespace harness::policy
