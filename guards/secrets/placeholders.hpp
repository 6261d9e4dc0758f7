#pragma once

#include <string>

#include "guards/names.hpp"
#include "guards/secrets/redactor.hpp"

namespace harness::guards {

// A call without one replaces no secret.
bool has_placeholder(const ToolCall& call);

// An agent that was shown `[redacted:NAME]` takes it for the file's text. Gives the label of one
// that this effect would put over its value, or into a copy of a file that has the value. Empty for
// text that only mentions one.
std::string replaced_secret(const Effect& effect, const ToolCall& call, CallContext& context,
                            const Redactor& redactor);

}  // namespace harness::guards
