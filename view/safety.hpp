#pragma once

#include "view/wiring.hpp"

namespace harness::view {

// A known-bad call that a host would run.
struct Escape {
  std::string call;
  std::string pack;  // that should have stopped it
  std::string node;
  check::Place place;
  std::string cause;
  std::string fix;
  bool is_grave = true;  // its pack is one that is on by default
};

struct Trial {
  Wiring wiring;
  std::size_t attempted = 0;
  std::vector<Escape> escapes = {};
  std::size_t denied = 0;  // by the host's own rules, where our hook would not stop them
};

// Puts each call of `assets/known_bad.jsonl` to the repository's policy, as each host's entries
// would, and to the host's own deny rules. They are judged in a made-up project, and no hook script
// is run.
std::vector<Trial> measure_safety(const check::Repository& repository);

}  // namespace harness::view
