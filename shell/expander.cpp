#include "shell/expander.hpp"

#include <bit>

#include "base/glob.hpp"
#include "base/path.hpp"
#include "shell/braces.hpp"
#include "shell/powershell/operations.hpp"
#include "shell/string_operations.hpp"
#include "shell/unknown.hpp"

namespace harness::shell {
namespace {

constexpr std::size_t max_expanded_bytes = std::size_t{32} << 20U;
constexpr std::string_view pattern_characters = "*?[]\\{},~";

// ${a[subscript]}; `$a` is its first element.
std::string element_at(const Strings& values, std::string_view subscript) {
  if (values.empty()) {
    return {};
  }
  if (subscript.empty()) {
    return values.front();
  }
  const std::int64_t index = base::parse_integer(subscript).value_or(-1);
  if (index < 0 || index >= std::ssize(values)) {
    return only_holes(base::join(values, ""));
  }
  return values[static_cast<std::size_t>(index)];
}

std::string field_separators(const World& world) {
  const Strings* chosen = world.find("IFS");
  if (chosen != nullptr && chosen->size() == 1 && is_known(chosen->front())) {
    return chosen->front();
  }
  return " \t\n";
}

// Of a `~` that stands for a folder: at the start, or as in `--file=~/a`.
std::size_t find_tilde(std::string_view pattern) {
  if (pattern.starts_with('~')) {
    return 0;
  }
  return pattern.find('~', pattern.find("=~/"));
}

void append_escaped(std::string& pattern, std::string_view text, std::string_view special) {
  for (const char c : text) {
    if (!base::is_word_char(c) && base::contains(special, c)) {
      pattern += '\\';
    }
    pattern += c;
  }
}

}  // namespace

void Expander::charge(std::size_t bytes) {
  bytes_ += bytes + sizeof(std::string);
  if (bytes_ > max_expanded_bytes) {
    throw Unreadable("the command expands past the limit");
  }
}

Strings Expander::lookup(std::string_view name, const World& world) {
  if (const auto position = base::parse_integer(name); position && *position > 0) {
    const Strings* all = world.find("@");
    if (all == nullptr) {
      return {hole()};
    }
    return {base::at_or(*all, static_cast<std::size_t>(*position - 1))};
  }
  if (const Strings* values = world.find(name == "*" ? "@" : name)) {
    return *values;
  }
  if (const Strings* all = name == "#" ? world.find("@") : nullptr;
      all != nullptr && std::ranges::all_of(*all, is_known)) {
    return {std::to_string(all->size())};
  }
  if (name == "PWD") {
    return {world.cwd};
  }
  // Some number: which one never decides what a command touches.
  if (base::is_one_of(name, {"$", "!", "RANDOM", "BASHPID", "PPID", "EPOCHSECONDS"})) {
    return {"12345"};
  }
  return {host_.variable(name).value_or(hole(base::is_identifier(name) ? name : ""))};
}

// ${x:-a}, ${x:=a}, ${x:+a}, ${x:?a}
Strings Expander::with_default(const Part& part, const Strings& values, World& world) {
  const char operation = part.expansion->operation.back();
  const std::string operand = text(part.expansion->operand, world);
  const std::string value = base::join(values, "");
  if (operation == '+') {
    if (!is_known(value)) {
      return {only_holes(operand)};
    }
    return {value.empty() ? "" : operand};
  }
  if (!value.empty()) {
    return values;
  }
  if (operation == '?') {  // the shell stops here
    return {hole()};
  }
  if (operation == '=') {
    world.assign(part.text, {operand});
  }
  return {operand};
}

Strings Expander::parameter(const Part& part, World& world) {
  Strings values = lookup(part.text, world);
  const std::string subscript = part.expansion ? text(part.expansion->subscript, world) : "";
  if (part.text != "@" && part.text != "*" && subscript != "@" && subscript != "*") {
    values = {element_at(values, subscript)};
  }
  if (!part.expansion || part.expansion->operation.empty()) {
    return values;
  }
  if (base::contains("-=+?", part.expansion->operation.back())) {
    return with_default(part, values, world);
  }
  const std::string operand = base::join(patterns(part.expansion->operand, world), " ");
  for (auto& value : values) {
    value = apply_operation(part.expansion->operation, value, operand);
  }
  return values;
}

Strings Expander::computed(const Part& part, World& world) {
  std::vector<Strings> inputs;
  for (const Word& input : part.expansion->inputs) {
    fields(input, world, inputs.emplace_back());
  }
  return compute(part.text, inputs, host_, world);
}

Strings Expander::values(const Part& part, World& world) {
  Strings result;
  switch (part.kind) {
    case Part::Kind::literal:
    case Part::Kind::plain_words:
      result = {part.text};
      break;
    case Part::Kind::parameter:
      result = parameter(part, world);
      break;
    case Part::Kind::substitution:
      result = {capture_(part.expansion->script, world).text()};
      result[0].erase(result[0].find_last_not_of('\n') + 1);
      break;
    case Part::Kind::process:
      result = {host_.pipe_from(capture_(part.expansion->script, world))};
      break;
    case Part::Kind::opaque:
      text(part.expansion->operand, world);
      result = {hole()};
      break;
    case Part::Kind::computed:
      result = computed(part, world);
      break;
  }
  for (const auto& value : result) {
    charge(value.size());
  }
  return result;
}

// The fields before braces and globs. A backslash stands before each character that was quoted and
// would otherwise take part in them.
Strings Expander::patterns(const Word& word, World& world) {
  Strings fields;
  bool open = false;
  const auto add = [&](std::string_view piece, std::string_view special) {
    if (!std::exchange(open, true)) {
      fields.emplace_back();
    }
    append_escaped(fields.back(), piece, special);
  };
  for (const Part& part : word.parts) {
    if (part.kind == Part::Kind::literal) {
      add(part.text, part.quoted ? pattern_characters : "\\");
      continue;
    }
    const Strings all = values(part, world);
    const std::string separators = field_separators(world);
    for (const auto& value : all) {
      open = open && &value == all.data();
      if (part.quoted) {
        add(value, pattern_characters);
        continue;
      }
      for (const char& c : value) {
        if (base::contains(separators, c)) {
          open = false;
        } else {
          add({&c, 1}, "\\{},~");
        }
      }
    }
  }
  return fields;
}

// For text that starts with `~`.
std::string Expander::expand_tilde(std::string_view text, const World& world) {
  const auto user = text.substr(1, text.find('/') - 1);
  const auto rest = text.substr(1 + user.size());
  if (user == "+" || user == "-") {
    return fmt::format("{}{}", base::join(lookup(user == "+" ? "PWD" : "OLDPWD", world), ""), rest);
  }
  const std::string home = base::join(lookup("HOME", world), "");
  if (user.empty() || user == base::file_name(home)) {
    return fmt::format("{}{}", home, rest);
  }
  if (base::is_identifier(user)) {
    return fmt::format("{}/{}{}", home.starts_with("/Users/") ? "/Users" : "/home", user, rest);
  }
  return std::string(text);
}

void Expander::fields(const Word& word, World& world, Strings& out) {
  if (word.parts.size() == 1 && word.parts[0].kind == Part::Kind::plain_words) {
    std::string_view rest = word.parts[0].text;
    out.reserve(std::max(out.capacity(), std::bit_ceil(out.size() + rest.size() / 2)));
    for (; !rest.empty(); rest.remove_prefix(out.back().size() + 1)) {
      out.emplace_back(rest.substr(0, rest.find(' ')));
    }
    return;
  }
  if (word.parts.size() == 1 && word.parts[0].kind == Part::Kind::literal &&
      (word.parts[0].quoted || !base::contains_any(word.parts[0].text, "*?[{~"))) {
    out.push_back(word.parts[0].text);
    return;
  }
  for (const auto& field : patterns(word, world)) {
    for (auto& pattern : expand_braces(field)) {
      if (const std::size_t at = find_tilde(pattern); at != std::string::npos) {
        pattern = pattern.substr(0, at) + expand_tilde(pattern.substr(at), world);
      }
      Strings matches;
      if (base::has_glob(pattern) && is_known(pattern)) {
        matches = host_.glob(pattern, world);
      }
      if (matches.empty()) {
        matches.push_back(base::unescape_glob(pattern));
      }
      for (auto& match : matches) {
        charge(match.size());
        out.push_back(std::move(match));
      }
    }
  }
}

std::string Expander::text(const Word& word, World& world) {
  std::string joined;
  for (const Part& part : word.parts) {
    const bool tilde = &part == word.parts.data() && part.kind == Part::Kind::literal &&
                       !part.quoted && part.text.starts_with('~');
    if (tilde) {
      joined += expand_tilde(part.text, world);
    } else {
      joined += base::join(values(part, world), " ");
    }
  }
  return joined;
}

}  // namespace harness::shell
