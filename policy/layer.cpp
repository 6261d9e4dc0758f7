#include "policy/layer.hpp"

#include <cstring>
#include <deque>

#include "base/glob.hpp"
#include "base/hash.hpp"
#include "policy/codec.hpp"

// The image is 32-bit words, then bytes: the number of entries N, then 2N + 1 offsets, which bound
// the N keys and then their N values. So a search touches only the image's first pages.
namespace harness::policy {
namespace {

using codec::decode;
using codec::encode;

using Table = std::map<std::string, std::string>;

std::string pack_table(const Table& table) {
  std::vector<std::uint32_t> words = {static_cast<std::uint32_t>(table.size())};
  const std::size_t header = (2 * table.size() + 2) * sizeof(std::uint32_t);
  std::string image(header, '\0');
  const auto add = [&](const std::string& bytes) {
    words.push_back(static_cast<std::uint32_t>(image.size()));
    image += bytes;
  };
  for (const auto& entry : table) {
    add(entry.first);
  }
  for (const auto& entry : table) {
    add(entry.second);
  }
  words.push_back(static_cast<std::uint32_t>(image.size()));
  std::memcpy(image.data(), words.data(), header);
  return image;
}

// For each glob that `field` has to match one of, what `key_in` makes of it. None if the condition
// can hold without such a glob, or if one of them has no key.
Strings required(const Condition& condition, Field field, std::string (*key_in)(std::string_view)) {
  Strings keys;
  if (condition.kind == Condition::Kind::test && condition.field == field) {
    for (const Pattern& pattern : condition.patterns) {
      const std::string key = base::lower(key_in(pattern.text));
      if (pattern.kind != Pattern::Kind::glob || key.empty()) {
        return {};
      }
      base::append_once(keys, key);
    }
  }
  for (const Condition& child : condition.children) {
    Strings some = required(child, field, key_in);
    // One part with keys settles an `all`, and one without settles anything else.
    if ((condition.kind == Condition::Kind::all) != some.empty()) {
      return some;
    }
    if (condition.kind == Condition::Kind::any) {
      std::ranges::for_each(some, [&](const auto& key) { base::append_once(keys, key); });
    }
  }
  return keys;
}

// The longest piece that any match holds as it is; of two, the later, which says more.
std::string needle_in(std::string_view glob) {
  if (base::contains_any(glob, "[\\")) {
    return {};
  }
  std::string needle;
  for (auto& piece : base::split_words(glob, "*?/~ \t\r\n")) {
    if (piece.size() >= needle.size() && piece != ".") {
      needle = std::move(piece);
    }
  }
  return needle;
}

struct CommandKey {
  std::string program;
  std::string needle;
};

// `git push` is looked for under its program, and `Remove-Az*` under any program, by its needle.
CommandKey command_key(std::string_view glob) {
  const auto program = glob.substr(0, glob.find(' '));
  if (base::has_glob(program)) {
    return {any_program, needle_in(glob)};
  }
  return {std::string(program), needle_in(glob.substr(program.size()))};
}

// The glob itself, unless it would have to be tried on every command.
std::string if_it_narrows(std::string_view glob) {
  const CommandKey key = command_key(glob);
  return key.program == any_program && key.needle.empty() ? "" : std::string(glob);
}

Strings needles_for(const Condition& condition, EffectKind kind) {
  if (kind != EffectKind::tool && !is_on_path(kind)) {
    return {};
  }
  return required(condition, field_of(kind), needle_in);
}

template <typename T>
std::optional<T> decode_if_present(std::optional<std::string_view> bytes) {
  if (!bytes) {
    return std::nullopt;
  }
  return decode<T>(*bytes);
}

// A call makes hundreds, and formatting each would cost more than finding it.
std::string key_of(std::string_view folder, std::string_view name) {
  return std::string(folder).append(name);
}

std::string feature_key(Feature feature) { return key_of("feature/", name_of(feature)); }

Patterns with_globs_joined(const Patterns& patterns) {
  using enum Pattern::Kind;
  // A glob may match a hole, which is made of NULs.
  const auto can_join = [](const Pattern& it) {
    return it.kind == glob && !base::contains(it.text, '\0');
  };
  Patterns joined;
  for (const Pattern& pattern : patterns) {
    const bool continues_run = can_join(pattern) && !joined.empty() &&
                               (can_join(joined.back()) || joined.back().kind == globs) &&
                               joined.back().ignores_case == pattern.ignores_case &&
                               encode(joined.back().except) == encode(pattern.except);
    if (continues_run) {
      joined.back().kind = globs;
      joined.back().text += '\0' + pattern.text;
    } else {
      joined.push_back(pattern);
    }
  }
  for (Pattern& pattern : joined) {
    pattern.except = with_globs_joined(pattern.except);
  }
  return joined;
}

void join_globs(Condition& condition) {
  condition.patterns = with_globs_joined(condition.patterns);
  std::ranges::for_each(condition.children, join_globs);
}

// With no needle, any subject will do.
template <typename Key>
void add_needles(std::map<Key, Strings>& filed, const Key& key, const Strings& needles) {
  Strings& known = filed.try_emplace(key, needles).first->second;
  if (known.empty() || needles.empty()) {
    known.clear();
    return;
  }
  std::ranges::for_each(needles, [&](const auto& it) { base::append_once(known, it); });
}

// Where a rule is filed, with its needles there: under the programs that it names, and under the
// kinds of effect that it can meet without one.
struct Filing {
  std::map<std::string, Strings> programs = {};
  std::map<EffectKind, Strings> kinds = {};

  void add(const Filing& alternative) {
    for (const auto& [program, needles] : alternative.programs) {
      add_needles(programs, program, needles);
    }
    for (const auto& [kind, needles] : alternative.kinds) {
      add_needles(kinds, kind, needles);
    }
  }
};

Filing filing_of_commands(const Strings& globs) {
  Filing filing;
  for (const auto& glob : globs) {
    const auto [program, needle] = command_key(glob);
    add_needles(filing.programs, program, needle.empty() ? Strings() : Strings{needle});
  }
  return filing;
}

std::optional<Filing> filing_of_test(const Condition& test) {
  // A test of the tool or the command can stand beside any effect, but an MCP tool's is its own.
  const auto kind = effect_of(test.field);
  const auto is_mcp = [](const Pattern& it) { return it.text.starts_with("mcp__"); };
  if (!kind || kind == EffectKind::run ||
      (kind == EffectKind::tool && !std::ranges::all_of(test.patterns, is_mcp))) {
    return std::nullopt;
  }
  return Filing{.kinds = {{*kind, needles_for(test, *kind)}}};
}

// None if the condition can hold for any effect.
std::optional<Filing> filing_of(const Condition& condition) {
  if (const Strings globs = required(condition, Field::run, if_it_narrows); !globs.empty()) {
    return filing_of_commands(globs);
  }
  if (condition.kind == Condition::Kind::test) {
    return filing_of_test(condition);
  }
  Filing all;
  for (const Condition& child : condition.children) {
    auto part = filing_of(child);
    const bool is_on_tool = child.kind == Condition::Kind::test && child.field == Field::tool;
    if (condition.kind == Condition::Kind::all && part && !is_on_tool) {
      return part;
    }
    if (condition.kind == Condition::Kind::any) {
      if (!part) {
        return std::nullopt;
      }
      all.add(*part);
    }
  }
  return condition.kind == Condition::Kind::any ? std::optional(all) : std::nullopt;
}

Filing filing_of(const Rule& rule) {
  if (auto filing = filing_of(rule.when)) {
    return *std::move(filing);
  }
  Filing everywhere;
  for (const EffectKind kind : rule.kinds) {
    everywhere.kinds[kind] = needles_for(rule.when, kind);
  }
  return everywhere;
}

void add_rules(const Draft& draft, Table& table) {
  std::map<std::string, std::vector<IndexEntry>> index;
  std::deque<std::string> needles;
  const auto kept = [&](const Strings& words) -> std::string_view {
    return needles.emplace_back(base::join(words, " "));
  };
  for (std::uint32_t number = 0; number < draft.rules.size(); ++number) {
    const Rule& rule = draft.rules[number];
    Rule stored = rule;
    join_globs(stored.when);
    table[fmt::format("rule/{}", number)] = encode(std::move(stored));
    table[fmt::format("~examples/{}", number)] = encode(draft.examples[number]);
    if (rule.verdict == Verdict::approve) {
      index[approval_key].push_back({number, rule.pack});
      continue;
    }
    if (rule.trigger != Trigger::before_call) {
      index[index_key(rule.trigger)].push_back({number, rule.pack});
      continue;
    }
    const Filing filing = filing_of(rule);
    for (const auto& [program, words] : filing.programs) {
      index[index_key(program)].push_back({number, rule.pack, kept(words)});
    }
    for (const auto& [kind, words] : filing.kinds) {
      index[index_key(kind)].push_back({number, rule.pack, kept(words)});
    }
  }
  for (const auto& [key, entries] : index) {
    table[key] = encode(entries);
  }
  table["rules"] = encode(draft.rules.size());
}

void add_list(const std::string& name, const ListEdit& list, Table& table) {
  table["list/" + name] = encode(ListEdit{list.replaces, with_globs_joined(list.add), list.remove});
  Strings keywords;
  for (const Pattern& pattern : list.add) {
    if (pattern.keywords.empty()) {
      return;
    }
    for (const auto& keyword : pattern.keywords) {
      base::append_once(keywords, keyword);
    }
  }
  table["keywords/" + name] = base::join(keywords, {"\0", 1});
}

}  // namespace

std::string index_key(Trigger trigger) { return key_of("trigger/", name_of(trigger)); }
std::string index_key(EffectKind kind) { return key_of("on/", name_of(kind)); }
std::string index_key(std::string_view program) { return key_of("run/", base::lower(program)); }

Layer build_layer(const Draft& draft) {
  Table table = {{"settings", encode(draft.settings)}, {"packs", encode(draft.packs)}};
  add_rules(draft, table);
  for (const auto& [feature, pack] : draft.features) {
    table[feature_key(feature)] = pack;
  }
  for (const auto& [name, list] : draft.lists) {
    add_list(name, list, table);
  }
  for (const auto& [name, program] : draft.programs) {
    table["program/" + name] = encode(program);
  }
  for (const auto& [alias, name] : draft.aliases) {
    table["alias/" + alias] = name;
  }
  const std::string id = base::checksum(pack_table(table));
  table["id"] = id;
  return Layer::owning(pack_table(table));
}

Layer Layer::owning(std::string image) {
  const auto kept = std::make_shared<const std::string>(std::move(image));
  return Layer(*kept, kept);
}

std::uint32_t Layer::word(std::size_t index) const {
  std::uint32_t value = 0;
  if ((index + 1) * sizeof value <= image_.size()) {
    std::memcpy(&value, &image_[index * sizeof value], sizeof value);
  }
  return value;
}

std::string_view Layer::piece(std::size_t index) const {
  const std::uint32_t start = word(index + 1);
  return image_.substr(start, word(index + 2) - start);
}

std::size_t Layer::lower_bound(std::string_view key) const {
  std::size_t low = 0;
  for (std::size_t high = word(0); low < high;) {
    const std::size_t middle = (low + high) / 2;
    if (piece(middle) < key) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

std::optional<std::string_view> Layer::find(std::string_view key) const {
  const std::size_t at = lower_bound(key);
  if (at >= word(0) || piece(at) != key) {
    return std::nullopt;
  }
  return piece(word(0) + at);
}

Strings Layer::keys_under(std::string_view prefix) const {
  Strings keys;
  for (auto at = lower_bound(prefix); at < word(0) && piece(at).starts_with(prefix); ++at) {
    keys.emplace_back(piece(at).substr(prefix.size()));
  }
  return keys;
}

std::string_view Layer::id() const { return find("id").value(); }
Settings Layer::settings() const { return decode<Settings>(find("settings").value()); }
std::vector<Pack> Layer::packs() const { return decode<std::vector<Pack>>(find("packs").value()); }
std::uint32_t Layer::rule_count() const { return decode<std::uint32_t>(find("rules").value()); }
Strings Layer::list_names() const { return keys_under("list/"); }
Strings Layer::program_names() const { return keys_under("program/"); }

std::string_view Layer::pack_with(Feature feature) const {
  return find(feature_key(feature)).value_or("");
}

Rule Layer::rule(std::uint32_t number) const {
  return decode<Rule>(find(fmt::format("rule/{}", number)).value());
}

std::vector<Example> Layer::examples(std::uint32_t rule) const {
  return decode<std::vector<Example>>(find(fmt::format("~examples/{}", rule)).value());
}

std::vector<IndexEntry> Layer::index(std::string_view key) const {
  return decode_if_present<std::vector<IndexEntry>>(find(key)).value_or(std::vector<IndexEntry>());
}

std::optional<ListEdit> Layer::list(std::string_view name) const {
  return decode_if_present<ListEdit>(find(key_of("list/", name)));
}

std::optional<std::vector<std::string_view>> Layer::keywords(std::string_view list) const {
  const auto joined = find(key_of("keywords/", list));
  if (!joined && find(key_of("list/", list))) {
    return std::nullopt;
  }
  std::vector<std::string_view> words = base::split(joined.value_or(""), '\0');
  std::erase(words, "");
  return words;
}

std::optional<Program> Layer::program(std::string_view name) const {
  const std::string_view program = find(key_of("alias/", name)).value_or(name);
  return decode_if_present<Program>(find(key_of("program/", program)));
}

}  // namespace harness::policy
