#include "base/encoding.hpp"

#include "base/text.hpp"

namespace harness::base {
namespace {

constexpr char32_t replacement = 0xFFFD;

bool is_surrogate(char32_t c) { return c >= 0xD800 && c <= 0xDFFF; }

// The length of the valid sequence that `bytes` starts with, or 0.
std::size_t sequence_length(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes.front());
  if (lead < 0x80) {
    return 1;
  }
  const std::size_t length = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
  if (lead < 0xC2 || lead > 0xF4 || bytes.size() < length) {
    return 0;
  }
  char32_t value = lead & (0xFFU >> (length + 1));
  for (const char c : bytes.substr(1, length - 1)) {
    const auto byte = static_cast<unsigned char>(c);
    if ((byte & 0xC0U) != 0x80) {
      return 0;
    }
    value = value << 6U | (byte & 0x3FU);
  }
  const bool overlong = (length == 3 && value < 0x800) || (length == 4 && value < 0x10000);
  return overlong || is_surrogate(value) || value > 0x10FFFF ? 0 : length;
}

}  // namespace

Result<std::string> decode_text(std::string bytes) {
  if (bytes.starts_with(byte_order_mark)) {
    bytes.erase(0, byte_order_mark.size());
    return bytes;
  }
  const bool little = bytes.starts_with("\xFF\xFE");
  if (little || bytes.starts_with("\xFE\xFF")) {
    if (bytes.size() % 2 != 0) {
      return Error{"the text is UTF-16 but ends in half a character"};
    }
    return from_utf16(std::string_view(bytes).substr(2),
                      little ? ByteOrder::little : ByteOrder::big);
  }
  if (contains(std::string_view(bytes).substr(0, 4), '\0')) {
    return Error{"the text is binary, or UTF-16 with no byte-order mark; save it as UTF-8"};
  }
  return bytes;
}

std::string from_utf16(std::string_view bytes, ByteOrder order) {
  const auto unit = [&](std::size_t i) -> char32_t {
    if (i + 1 >= bytes.size()) {
      return 0;
    }
    const char32_t first = static_cast<unsigned char>(bytes[i]);
    const char32_t second = static_cast<unsigned char>(bytes[i + 1]);
    return order == ByteOrder::little ? second << 8U | first : first << 8U | second;
  };
  std::string text;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    char32_t c = unit(i);
    if ((c & 0xFC00U) == 0xD800 && (unit(i + 2) & 0xFC00U) == 0xDC00) {
      i += 2;
      c = 0x10000 + ((c & 0x3FFU) << 10U) + (unit(i) & 0x3FFU);
    }
    append_utf8(text, c);
  }
  return text;
}

void append_utf8(std::string& text, char32_t code_point) {
  const char32_t c = is_surrogate(code_point) || code_point > 0x10FFFF ? replacement : code_point;
  if (c < 0x80) {
    text += static_cast<char>(c);
    return;
  }
  unsigned trailing = 1U + (c >= 0x800 ? 1U : 0U) + (c >= 0x10000 ? 1U : 0U);
  text += static_cast<char>((0xFF80U >> trailing) | c >> (6 * trailing));
  while (trailing-- > 0) {
    text += static_cast<char>(0x80U | (c >> (6 * trailing) & 0x3FU));
  }
}

std::string repair_utf8(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  std::size_t copied = 0;
  for (std::size_t at = 0; at < bytes.size();) {
    if (static_cast<unsigned char>(bytes[at]) < 0x80) {
      ++at;
    } else if (const std::size_t length = sequence_length(bytes.substr(at))) {
      at += length;
    } else {
      text += bytes.substr(copied, at - copied);
      append_utf8(text, replacement);
      copied = ++at;
    }
  }
  text += bytes.substr(copied);
  return text;
}

std::optional<std::string> decode_base64(std::string_view text) {
  constexpr std::string_view alphabet =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  unsigned buffer = 0;
  unsigned bits = 0;
  for (const char c : text) {
    if (c == '=' || is_space(c)) {
      continue;
    }
    const auto value = alphabet.find(c);
    if (value == std::string_view::npos) {
      return std::nullopt;
    }
    buffer = buffer << 6U | static_cast<unsigned>(value);
    bits += 6;
    if (bits >= 8) {
      bits -= 8;
      bytes += static_cast<char>(buffer >> bits);
    }
  }
  return bytes;
}

}  // namespace harness::base
