#include "workspace/json_file.hpp"

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/formats/json_edit.hpp"
#include "base/hash.hpp"
#include "base/os/file.hpp"

namespace harness::workspace {
namespace {

// Puts each number that the library would spell otherwise, such as `1.50`, into a string that
// starts with `mark`, and lists its spelling.
void mark_numbers(Json& value, const std::string& mark, Strings& spellings) {
  if (value.type() == Json::Type::number && value.dump() != value.text()) {
    base::append_once(spellings, value.text());
    value = mark + value.text();
  }
  for (Json& item : value.items()) {
    mark_numbers(item, mark, spellings);
  }
  for (Json::Member& member : value.members()) {
    mark_numbers(member.value, mark, spellings);
  }
}

std::string dump_as_spelled(Json value, std::string_view indent) {
  const std::string mark = base::checksum(value.dump());  // no text holds its own checksum
  Strings spellings;
  mark_numbers(value, mark, spellings);
  std::string text = value.dump(indent);
  for (const std::string& spelling : spellings) {
    text = base::replace_all(text, Json(mark + spelling).dump(), spelling);
  }
  return text;
}

std::string indent_of(std::string_view text) {
  for (const auto line : base::split_lines(text)) {
    if (const auto width = line.find_first_not_of(" \t");
        width > 0 && width < line.size() && line[width] != '\r') {
      return std::string(line.substr(0, width));
    }
  }
  return "  ";
}

}  // namespace

Result<Json> parse_settings(std::string_view text) {
  if (base::trim(text).empty()) {
    return Json::object();
  }
  auto content = base::parse_json(text);
  if (content && !content->is_object()) {
    return Error{"it must hold one JSON object"};
  }
  return content;
}

Result<> check_byte_order(const std::string& path) {
  const auto file = base::File::open_to_read(path);
  if (file && file->read(0, 2).value_or("") == "\xFE\xFF") {
    return Error{fmt::format("{} is big-endian UTF-16; save it as UTF-8", path)};
  }
  return {};
}

Result<JsonFile> JsonFile::load(const std::string& path, Comments comments) {
  JsonFile file;
  file.path_ = path;
  if (!base::exists(path)) {
    return file;
  }
  const std::string does_not_parse = path + " does not parse: ";
  const auto bytes = base::read_file(path);
  HARNESS_TRY(bytes);
  const auto text = base::decode_text(*bytes).with_context(does_not_parse);
  HARNESS_TRY(text);
  if (base::trim(*text).empty()) {
    return file;
  }
  HARNESS_TRY(check_byte_order(path));
  // Writing it back would lose the bytes that are not UTF-8.
  if (base::repair_utf8(*text) != *text) {
    return Error{fmt::format("{} is not UTF-8; save it as UTF-8", path)};
  }
  std::string plain = comments == Comments::allowed ? base::without_comments(*text) : *text;
  if (plain != *text) {
    file.commented_text_ = *text;
  }
  if (base::trim(plain).empty()) {
    plain = "{}";
    file.commented_text_ += "\n{}\n";
  }
  auto parsed = base::parse_json(plain).with_context(does_not_parse);
  HARNESS_TRY(parsed);
  if (!parsed->is_object()) {
    return Error{does_not_parse + "it must hold one JSON object"};
  }
  file.content = file.loaded_ = *std::move(parsed);
  file.has_mark_ = bytes->starts_with(base::byte_order_mark);
  file.has_crlf_ = base::contains(*text, "\r\n");
  file.ends_in_newline_ = text->ends_with('\n');
  file.indent_ = indent_of(plain);
  return file;
}

std::string JsonFile::bytes() const {
  const std::string mark(has_mark_ ? base::byte_order_mark : "");
  if (!commented_text_.empty()) {
    return mark + base::edit_json(commented_text_, content, indent_);
  }
  std::string text = mark + dump_as_spelled(content, indent_);
  if (ends_in_newline_) {
    text += '\n';
  }
  return has_crlf_ ? base::replace_all(text, "\n", "\r\n") : text;
}

Result<> JsonFile::save() const {
  if (!changed()) {
    return {};
  }
  return base::write_file(path_, bytes());
}

}  // namespace harness::workspace
