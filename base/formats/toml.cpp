#include "base/formats/toml.hpp"

// toml++ 3.3 asserts that a table's name starts well, and then reports the error if it does not.
// Under NDEBUG it would have the compiler assume it.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

namespace harness::base {
namespace {

Json to_json(const toml::node& node) {
  if (const auto* table = node.as_table()) {
    Json object = Json::object();
    for (const auto& [key, value] : *table) {
      object.members().push_back({std::string(key.str()), to_json(value)});
    }
    return object;
  }
  if (const auto* items = node.as_array()) {
    Json array = Json::array();
    for (const toml::node& item : *items) {
      array.push(to_json(item));
    }
    return array;
  }
  if (const auto* text = node.as_string()) {
    return text->get();
  }
  if (const auto* integer = node.as_integer()) {
    return integer->get();
  }
  if (const auto* truth = node.as_boolean()) {
    return truth->get();
  }
  return {};
}

}  // namespace

Result<Json> parse_toml(std::string_view text) try {
  return to_json(toml::parse(text));
} catch (const toml::parse_error& error) {
  return Error{fmt::format("line {}: {}", error.source().begin.line, error.description())};
}

}  // namespace harness::base
