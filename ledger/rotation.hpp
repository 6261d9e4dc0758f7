#pragma once

#include "ledger/ledger.hpp"

// A ledger that is only ever appended to and browsed is kept in parts, so that old ones can be
// archived: `log.jsonl`, and before it `log.1.jsonl`, `log.2.jsonl` and so on, oldest first. Each
// part has a chain of its own. No part is ever deleted.
namespace harness::ledger {

inline constexpr std::uint64_t default_part_size = 32 * base::mebibyte;

Result<> append_rotating(const std::string& path, const Json& fields,
                         std::uint64_t part_size = default_part_size);

// The same, unless one of the last lines holds `mark`. Of writers that come at once, one appends.
Result<> append_unless_recent(const std::string& path, const Json& fields, std::string_view mark,
                              std::uint64_t part_size = default_part_size);

// Those that exist, oldest first.
Strings parts_of(const std::string& path);

}  // namespace harness::ledger
