#pragma once

#include "check/repository.hpp"

namespace harness::check {

// A table that assigns work to seats: for routing or, with a column of models, of tiers.
struct SeatTable {
  struct Entry {
    std::string seat;    // `<domain>-dev`, which stands for many, is the glob `*-dev`
    std::string effort;  // from `janitor` (low)
    std::string model;
    int line = 1;
  };

  Place place;
  bool states_tiers = false;
  std::vector<Entry> entries;
};

// A column headed "Owner" or "Agent" may be of people or products, so such a table counts only if
// it names a seat that exists or, under "Agent" or "Seat", has names in code marks.
std::vector<SeatTable> seat_tables(const Document& document, const Names& seats);

}  // namespace harness::check
