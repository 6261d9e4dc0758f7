#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace harness::base {

// A YAML node that knows where it stands. Scalars stay text: `no` and `1.0` are not converted.
struct Yaml {
  enum class Type { null, scalar, sequence, map };

  Type type = Type::null;
  std::string text;
  std::vector<Yaml> keys;   // of a map, beside `items`
  std::vector<Yaml> items;  // of a sequence, or the values of a map
  int line = 1;
  int column = 1;

  [[nodiscard]] bool is_scalar() const { return type == Type::scalar; }
  [[nodiscard]] bool is_sequence() const { return type == Type::sequence; }
  [[nodiscard]] bool is_map() const { return type == Type::map; }
  [[nodiscard]] const Yaml* find(std::string_view key) const;
};

// `usual` is for a file that another program reads: it takes tags, and any key twice.
enum class YamlRules : bool { strict, usual };

// Stricter than yaml-cpp: a duplicate key, an unclosed quote, a second document, a tag, deep
// nesting and aliases that multiply are errors. An error reads "LINE:COLUMN: cause".
Result<Yaml> parse_yaml(std::string_view text, YamlRules rules = YamlRules::strict);

}  // namespace harness::base
