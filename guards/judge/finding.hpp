#pragma once

#include "guards/judge/decision.hpp"
#include "guards/judge/effect_subject.hpp"

namespace harness::guards {

// Fills in the placeholders of the rule's `reason` and `instead`.
Finding make_finding(const policy::ActiveRule& active, EffectSubject& subject,
                     const JudgedCall& judged);

// A short, redacted and printable form of text from a call, with its holes shown.
std::string safe_text(const Redactor& redactor, std::string_view text);

// These are safe in the same way.
std::string describe_files(const Strings& paths, const CallContext& context);
std::string describe_subject(const Effect& effect, const JudgedCall& judged);
std::string describe_command(const Effect& effect, const JudgedCall& judged);

// With each `{list:NAME}` replaced by the list's entries.
std::string with_lists_filled(std::string_view text, const policy::Policy& policy);

}  // namespace harness::guards
