#pragma once

#include <optional>
#include <string_view>

namespace harness::scaffold {

// A file below `templates/`, as it was when the binary was built.
std::optional<std::string_view> template_text(std::string_view name);

}  // namespace harness::scaffold
