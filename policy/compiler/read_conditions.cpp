#include "base/glob.hpp"
#include "base/regex.hpp"
#include "policy/compiler/reader.hpp"

namespace harness::policy {
namespace {

using Kind = Condition::Kind;

void add_globs(const Reader& reader, const Yaml& node, Pattern pattern, Patterns& out) {
  const Strings globs = base::glob_alternatives(reader.text(node));
  if (globs.size() >= base::max_alternatives) {
    reader.fail(node, "the braces in this glob expand past the limit");
  }
  for (const auto& glob : globs) {
    pattern.text = glob;
    out.push_back(pattern);
  }
}

void add_regex(const Reader& reader, const Yaml& node, Pattern pattern, Patterns& out) {
  pattern.kind = Pattern::Kind::regex;
  pattern.text = fmt::format("{}{}", pattern.ignores_case ? "(?i)" : "", reader.text(node));
  const auto regex = base::Regex::compile(pattern.text);
  if (!regex) {
    reader.fail(node, fmt::format("bad regex (RE2 syntax): {}", regex.error().message));
  }
  pattern.keywords = regex->required_keywords();
  pattern.marks = regex->required_marks();
  out.push_back(std::move(pattern));
}

void add_patterns(Reader& reader, const Yaml& node, Patterns& out) {
  if (!node.is_map()) {
    add_globs(reader, node, {}, out);
    return;
  }
  reader.map(node, {"glob", "regex", "list", "longer_than", "ignore_case", "except", "ignoring",
                    "word_size"});
  const auto member = [&](const char* key) -> const Yaml& { return Reader::member(node, key); };
  Pattern pattern{.ignores_case = reader.boolean(node, "ignore_case").value_or(false),
                  .except = read_patterns(reader, member("except")),
                  .ignoring = read_patterns(reader, member("ignoring"))};
  if (const Yaml* size = node.find("word_size")) {
    pattern.word_size = static_cast<std::uint32_t>(reader.count(*size));
  }
  const std::size_t before = out.size();
  for (const Yaml& glob : Reader::one_or_more(member("glob"))) {
    add_globs(reader, glob, pattern, out);
  }
  for (const Yaml& regex : Reader::one_or_more(member("regex"))) {
    add_regex(reader, regex, pattern, out);
  }
  for (const Yaml& list : Reader::one_or_more(member("list"))) {
    pattern.kind = Pattern::Kind::list;
    pattern.text = reader.text(list);
    reader.lists_used.push_back({pattern.text, reader.place(list)});
    out.push_back(pattern);
  }
  for (const Yaml& length : Reader::one_or_more(member("longer_than"))) {
    pattern.kind = Pattern::Kind::longer_than;
    pattern.text = std::to_string(reader.count(length));
    out.push_back(pattern);
  }
  if (out.size() == before) {
    reader.fail(node, "a pattern needs `glob`, `regex`, `list` or `longer_than`");
  }
}

// Roughly what it takes to find out.
enum class Cost : std::uint8_t { nothing, a_match, a_look, a_read, a_process };

Cost cost_of(Fact fact) {
  if (source_of(fact) == FactSource::effect) {
    return Cost::nothing;
  }
  const bool asks_git = fact == Fact::ignored || fact == Fact::uncommitted ||
                        fact == Fact::unmerged || fact == Fact::changed || fact == Fact::new_branch;
  if (asks_git || source_of(fact) != FactSource::workspace) {
    return Cost::a_process;
  }
  return Cost::a_look;
}

Cost cost_of(Field field) {
  if (field == Field::gates) {
    return Cost::a_process;
  }
  if (field == Field::content || field == Field::file_content || field == Field::branch ||
      field == Field::added) {
    return Cost::a_read;
  }
  return Cost::a_match;
}

Cost cost(const Condition& condition) {
  if (condition.kind == Kind::fact) {
    return cost_of(condition.fact);
  }
  if (condition.kind == Kind::test) {
    return cost_of(condition.field);
  }
  Cost highest = Cost::nothing;
  for (const Condition& child : condition.children) {
    highest = std::max(highest, cost(child));
  }
  return highest;
}

Condition combine(Kind kind, std::vector<Condition> children) {
  if (children.size() == 1 && kind != Kind::none) {
    return std::move(children.front());
  }
  std::ranges::stable_sort(children, {}, cost);
  return {kind, std::move(children)};
}

Condition read_test(Reader& reader, Field field, std::string key, const Yaml& node) {
  const bool anything =
      node.is_scalar() && node.text == "true" && effect_of(field) && field != Field::run;
  Patterns patterns = anything ? Patterns(1, {.text = "*"}) : read_patterns(reader, node);
  for (Pattern& pattern : patterns) {
    pattern.ignores_case = pattern.ignores_case || field == Field::contacts;
  }
  if (patterns.empty()) {
    reader.fail(node, fmt::format("`{}` needs a value", name_of(field)));
  }
  return {
      .kind = Kind::test, .field = field, .key = std::move(key), .patterns = std::move(patterns)};
}

void read_member(Reader& reader, const Yaml& key, const Yaml& value, std::vector<Condition>& out) {
  if (key.text == "fact") {
    for (const Yaml& name : Reader::one_or_more(value)) {
      out.push_back({.kind = Kind::fact, .fact = reader.term<Fact>(name, "fact")});
    }
  } else if (const auto field = from_name<Field>(key.text); !field) {
    std::vector<Condition> children;
    for (const Yaml& child : Reader::one_or_more(value)) {
      children.push_back(read_condition(reader, child));
    }
    Kind kind = Kind::none;
    if (key.text == "all") {
      kind = Kind::all;
    } else if (key.text == "any") {
      kind = Kind::any;
    }
    if (!children.empty()) {
      out.push_back(combine(kind, std::move(children)));
    }
  } else if (!is_keyed(*field)) {
    out.push_back(read_test(reader, *field, "", value));
  } else {
    for (std::size_t i = 0; i < reader.map(value).keys.size(); ++i) {
      out.push_back(read_test(reader, *field, value.keys[i].text, value.items[i]));
    }
  }
}

}  // namespace

Patterns read_patterns(Reader& reader, const Yaml& node) {
  Patterns patterns;
  for (const Yaml& item : Reader::one_or_more(node)) {
    add_patterns(reader, item, patterns);
  }
  return patterns;
}

Condition read_condition(Reader& reader, const Yaml& node) {
  static const Strings keys = [] {
    Strings names = names_of<Field>();
    base::append(names, Strings{"fact", "all", "any", "not"});
    return names;
  }();
  std::vector<Condition> parts;
  const Yaml* effect = nullptr;
  for (std::size_t i = 0; i < reader.map(node, keys).keys.size(); ++i) {
    const Yaml& key = node.keys[i];
    const std::size_t before = parts.size();
    read_member(reader, key, node.items[i], parts);
    if (parts.size() == before) {
      reader.fail(key, fmt::format("`{}` needs a value", key.text));
    }
    // `tool` and `run` can stand beside any effect.
    const auto kind = from_name<EffectKind>(key.text);
    if (kind && kind != EffectKind::tool && kind != EffectKind::run &&
        std::exchange(effect, &key) != nullptr) {
      reader.fail(key, "a condition is about one effect; put these under `any`");
    }
  }
  if (parts.empty()) {
    reader.fail(node, "a condition cannot be empty");
  }
  return combine(Kind::all, std::move(parts));
}

}  // namespace harness::policy
