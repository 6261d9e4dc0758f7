#pragma once

#include "base/formats/yaml.hpp"
#include "check/repository.hpp"

namespace harness::check {

// A document's front matter as Claude Code reads it: as YAML or, if that fails, once more with
// quotes around each one-line value that has punctuation. Null if there is none. Lines are the
// file's.
Result<base::Yaml> read_as_host(const Document& document);

// Its `hooks`, as a settings file would have them.
std::optional<SettingsFile> hooks_in_front_matter(const Document& document, const base::Yaml& yaml);

}  // namespace harness::check
