#pragma once

#include <string>

#include "base/formats/json.hpp"

namespace harness::workspace {

enum class Comments : std::uint8_t { refused, allowed };

// A person's JSON settings file, to be changed and written back with its key order, indentation,
// line endings, byte-order mark, comments and spelling of numbers.
class JsonFile {
 public:
  // A missing or blank file is an empty object. Anything else but an object is an error.
  static Result<JsonFile> load(const std::string& path, Comments comments = Comments::refused);

  Json content = Json::object();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool changed() const { return !(content == loaded_); }
  [[nodiscard]] std::string bytes() const;
  // Writes only if the content has changed.
  [[nodiscard]] Result<> save() const;

 private:
  std::string path_;
  Json loaded_ = Json::object();
  std::string commented_text_;  // empty if it has no comment
  std::string indent_ = "  ";
  bool has_mark_ = false;
  bool has_crlf_ = false;
  bool ends_in_newline_ = true;
};

// The text of a settings file, which is blank or one JSON object.
Result<Json> parse_settings(std::string_view text);

// An error for a file in big-endian UTF-16. We could read it, but Claude Code, which does read
// Windows' usual UTF-16, ignores it without a word.
Result<> check_byte_order(const std::string& path);

}  // namespace harness::workspace
