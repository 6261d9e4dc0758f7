#pragma once

#include <span>

#include "base/result.hpp"
#include "policy/layer.hpp"

namespace harness::policy {

inline constexpr int format_version = 1;
inline constexpr std::size_t max_policy_size = std::size_t{4} << 20U;

struct Source {
  std::string file;
  std::string text;
};

// A rule, pack or list that a file names and no layer has, and that resembles none that one has.
struct Stray {
  std::string name;
  std::string place;  // FILE:LINE:COLUMN
};

// A policy file, on top of the layers in `below`, which include those that it extends. Its own
// rules form the pack that is named after `owner`. An error reads "FILE:LINE:COLUMN: cause".
// With `strays`, those are gathered there and are no error: the caller has left layers out.
Result<Layer> compile(const Source& source, Owner owner, std::span<const Layer> below,
                      std::vector<Stray>* strays = nullptr);

// An entry of `extends`, as it is written.
struct Extension {
  std::string path;
  std::string place;  // FILE:LINE:COLUMN
};
Result<std::vector<Extension>> extensions_of(const Source& source);

// The files of `packs/`, `programs/` and `lists/`, and the hosts' descriptions.
Result<Layer> compile_builtin(std::span<const Source> sources);

}  // namespace harness::policy
