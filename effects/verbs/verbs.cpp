#include "effects/verbs/verbs.hpp"

#include "effects/scripts/scripts.hpp"

namespace harness::effects {
namespace {

using policy::Language;
using policy::Position;
using policy::Verb;

// Between the pieces of code in `psql -c A -c B`, `perl -e A -e B` and `ssh host A B`.
std::string_view separator_of(Language language) {
  switch (language) {
    case Language::sql:
      return "\n;";
    case Language::perl:
    case Language::ruby:
      return "\n";
    default:
      return " ";
  }
}

Code code_in(const CommandView& command, const policy::ArgumentUse& use, const Strings& pieces) {
  Code code{use.language, base::join(pieces, separator_of(use.language))};
  // sh -c CODE NAME ARGUMENT...
  if (use.from.size() == 1 && use.from[0] == name_of(Position::first)) {
    code.arguments = command.call.operands_at(Position::all_but_first);
  }
  return code;
}

}  // namespace

Findings trace_use(const CommandView& command, const policy::ArgumentUse& use, Strings values) {
  switch (use.verb) {
    case Verb::copies:
    case Verb::moves:
    case Verb::links:
      return trace_transfers(command, use, std::move(values));
    case Verb::runs:
      return trace_wrapped(command, std::move(values));
    case Verb::interprets:
      return trace_code(command, code_in(command, use, values));
    case Verb::sources:
      return trace_script(command, use.language, std::move(values));
    case Verb::follows:
      return follow_script(command, use.language, values);
    case Verb::contacts:
      return trace_contacts(command, values);
    case Verb::reaches:
      return trace_reaches(command, values);
    default:
      return just(use_files(use.verb, use.recursive, std::move(values)));
  }
}

}  // namespace harness::effects
