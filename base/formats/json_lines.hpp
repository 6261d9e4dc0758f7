#pragma once

#include <map>
#include <string>
#include <string_view>

namespace harness::base {

// Where each value of a JSON text stands, by a key such as `hooks.Stop[0].hooks[1].command`.
class JsonLines {
 public:
  using ByKey = std::map<std::string, int, std::less<>>;

  JsonLines() = default;
  // `text` must be valid JSON.
  explicit JsonLines(std::string_view text);
  explicit JsonLines(ByKey lines) : lines_(std::move(lines)) {}

  // For a key that is absent, the line of the nearest value around it.
  [[nodiscard]] int line_of(std::string_view key) const;

 private:
  ByKey lines_;
};

std::string item_key(std::string_view list, std::size_t index);

}  // namespace harness::base
