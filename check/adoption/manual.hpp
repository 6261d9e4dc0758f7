#pragma once

#include <optional>

#include "base/result.hpp"

namespace harness::check {

// A page of the manual, as it was when the binary was built. Only `lint.md` is there.
std::optional<std::string_view> manual_page(std::string_view name);

// What a check requires and reports, and how to quiet it.
Result<std::string> explain_check(const std::string& id);

}  // namespace harness::check
