#pragma once

#include <stdexcept>

#include "base/formats/json.hpp"
#include "base/formats/yaml.hpp"
#include "policy/layer.hpp"

namespace harness::policy {

using base::Yaml;

// Thrown by a Reader, and caught where a whole file is compiled.
class Invalid : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Strict reading of one YAML file. Every complaint has the file, line and column.
class Reader {
 public:
  // A use of a name that can only be checked once all files are read.
  struct Reference {
    std::string name;
    std::string place;
  };

  explicit Reader(std::string file) : file_(std::move(file)) {}

  [[nodiscard]] std::string place(const Yaml& node) const;
  [[nodiscard]] std::string origin(const Yaml& node) const;
  [[noreturn]] void fail(const Yaml& node, std::string_view message) const;

  // An empty node counts as an empty map, or an empty sequence.
  const Yaml& map(const Yaml& node) const;
  const Yaml& map(const Yaml& node, const Strings& keys) const;
  [[nodiscard]] std::span<const Yaml> sequence(const Yaml& node) const;
  // A sequence, or one item that stands for a sequence of one.
  [[nodiscard]] static std::span<const Yaml> one_or_more(const Yaml& node);
  // An empty node if there is no such member.
  [[nodiscard]] static const Yaml& member(const Yaml& map, std::string_view key);
  [[nodiscard]] const Yaml& required(const Yaml& map, std::string_view key) const;

  [[nodiscard]] const std::string& text(const Yaml& node) const;
  [[nodiscard]] Strings texts(const Yaml& node) const;
  [[nodiscard]] bool boolean(const Yaml& node) const;
  [[nodiscard]] std::uint32_t count(const Yaml& node) const;

  // The same for a member that may be absent.
  [[nodiscard]] std::string text(const Yaml& map, std::string_view key) const;
  [[nodiscard]] Strings texts(const Yaml& map, std::string_view key) const;
  [[nodiscard]] std::optional<bool> boolean(const Yaml& map, std::string_view key) const;

  template <typename Enum>
  [[nodiscard]] Enum term(const Yaml& node, std::string_view what) const {
    const auto value = from_name<Enum>(text(node));
    if (!value) {
      fail_unknown(node, what, names_of<Enum>());
    }
    return *value;
  }
  [[noreturn]] void fail_unknown(const Yaml& node, std::string_view what,
                                 const Strings& names) const;

  std::vector<Reference> lists_used;

 private:
  std::string file_;
};

// read_conditions.cpp
Patterns read_patterns(Reader& reader, const Yaml& node);
Condition read_condition(Reader& reader, const Yaml& node);
// read_rules.cpp
void read_rule(Reader& reader, const Yaml& node, const std::string& pack, Draft& draft);
workspace::Given read_given(const Reader& reader, const Yaml& node);
// read_settings.cpp
// Before anything else, so that a policy for a later release says so, whatever keys it has.
void check_versions(const Reader& reader, const Yaml& root);
// Whether it is `observe`.
bool read_mode(const Reader& reader, const Yaml& node);
void read_new_verdict(const Reader& reader, const Yaml& node, Override& change);
// read_programs.cpp
void read_programs(Reader& reader, const Yaml& node, Draft& draft);

}  // namespace harness::policy
