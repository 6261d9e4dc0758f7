#pragma once

#include "base/formats/json.hpp"

// Changing a person's JSON text, which may have comments, in just the places that have to change.
namespace harness::base {

// With spaces in the place of each `//` and `/* */` comment. Lines and offsets stay as they were.
std::string without_comments(std::string_view text);

// Where a value stands in the text.
struct JsonSpan {
  std::size_t lead = 0;  // the start of its key, if it has one
  std::size_t start = 0;
  std::size_t end = 0;
  std::vector<JsonSpan> children = {};
};

// By a key such as `hooks.Stop[0].matcher`. `text` must hold valid JSON.
std::optional<JsonSpan> find_in_json(std::string_view text, std::string_view key);

// `text` must hold valid JSON. The result holds `wanted`, and every byte of `text` that is not in
// a value that differs. New values are indented by `indent`, and their lines end as the text's do.
std::string edit_json(std::string_view text, const Json& wanted, std::string_view indent);

}  // namespace harness::base
