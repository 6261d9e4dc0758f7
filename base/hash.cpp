#include "base/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace harness::base {

std::string checksum(std::string_view bytes) {
  constexpr std::string_view hex = "0123456789abcdef";
  XXH64_hash_t hash = XXH3_64bits(bytes.empty() ? "" : bytes.data(), bytes.size());
  std::string text(16, '0');
  for (auto digit = text.rbegin(); digit != text.rend(); ++digit, hash >>= 4U) {
    *digit = hex[hash & 15U];
  }
  return text;
}

}  // namespace harness::base
