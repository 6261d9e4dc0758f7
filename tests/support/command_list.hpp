#pragma once

#include <vector>

#include "base/text.hpp"
#include "shell/syntax.hpp"

namespace harness::testing {

// The words of every simple command in the tree, however deep: a command comes before those nested
// in it. Each part of a word that is not literal reads `?`.
std::vector<Strings> list_commands(const shell::Script& script);

}  // namespace harness::testing
