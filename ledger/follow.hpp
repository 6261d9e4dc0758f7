#pragma once

#include "ledger/ledger.hpp"

// Reading a rotating ledger bit by bit, so that each line is seen once.
namespace harness::ledger {

// Just past the last line that was seen. A part is renamed when it is full, so it is known by its
// first line.
struct Position {
  std::string part;  // that line's checksum; empty before anything is seen
  std::uint64_t offset = 0;
  std::string time;  // of the last line, for when its part has been archived
};

struct Batch {
  std::vector<Json> lines;  // without torn ones
  Position end;
};

// Up to `most` of the whole lines that follow. None once all have been seen.
Result<Batch> read_after(const std::string& path, const Position& position, std::size_t most);

}  // namespace harness::ledger
