#pragma once

#include <string>
#include <string_view>

namespace harness::shell {

// `${value OPERATION operand}` for `#`, `%`, `/`, `:` and `,,`, where `operand` is a glob. Any
// other operation gives a hole.
std::string apply_operation(std::string_view operation, const std::string& value,
                            std::string_view operand);

}  // namespace harness::shell
