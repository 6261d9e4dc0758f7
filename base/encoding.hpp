#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/result.hpp"

namespace harness::base {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// UTF-8 without a byte-order mark, from UTF-8 with or without one, or from UTF-16 with one.
Result<std::string> decode_text(std::string bytes);

enum class ByteOrder { little, big };
std::string from_utf16(std::string_view bytes, ByteOrder order);

// A surrogate or a value past Unicode becomes U+FFFD.
void append_utf8(std::string& text, char32_t code_point);
// Each byte that is not part of a valid sequence becomes U+FFFD.
std::string repair_utf8(std::string_view bytes);

std::optional<std::string> decode_base64(std::string_view text);

}  // namespace harness::base
