#pragma once

#include <functional>

#include "shell/host.hpp"

namespace harness::shell {

// Turns words into the arguments that a program would receive.
class Expander {
 public:
  // Runs a substitution in `world`, and gives what it printed.
  using Capture = std::function<Stream(const Script& script, World& world)>;

  Expander(Host& host, Capture capture) : host_(host), capture_(std::move(capture)) {}

  // With braces, tildes, splitting and globs. Appends to `out`.
  void fields(const Word& word, World& world, Strings& out);
  // As on the right of an assignment: one text, and no splitting or globs.
  std::string text(const Word& word, World& world);
  // A variable's values; a hole if it is not known.
  Strings lookup(std::string_view name, const World& world);

 private:
  Strings patterns(const Word& word, World& world);
  Strings values(const Part& part, World& world);
  Strings parameter(const Part& part, World& world);
  Strings computed(const Part& part, World& world);
  Strings with_default(const Part& part, const Strings& values, World& world);
  std::string expand_tilde(std::string_view text, const World& world);
  void charge(std::size_t bytes);

  Host& host_;
  Capture capture_;
  std::size_t bytes_ = 0;
};

}  // namespace harness::shell
