#include "packaging/man_page.hpp"

namespace harness::packaging {
namespace {

// Left alone, roff would typeset these as characters that cannot be pasted into a shell.
std::string roff(std::string_view text) {
  std::string result = base::replace_all(text, "\\", "\\e");
  result = base::replace_all(result, "-", "\\-");
  result = base::replace_all(result, "'", "\\(aq");
  return base::replace_all(result, "~", "\\(ti");
}

std::string bold(std::string_view text) { return fmt::format("\\fB{}\\fR", roff(text)); }
std::string italic(std::string_view text) { return fmt::format("\\fI{}\\fR", roff(text)); }

// What stands in backquotes is set in bold. The line may start with a dot.
std::string prose(std::string_view text) {
  std::string line = "\\&";
  bool quoted = false;
  for (const std::string_view part : base::split(text, '`')) {
    line += quoted ? bold(part) : roff(part);
    quoted = !quoted;
  }
  return line + ".\n";
}

std::string option_form(const Option& option) {
  std::string form = bold(base::join(option.names, ", "));
  if (option.takes_value) {
    form += " ";
    form += option.choices.empty() ? italic("VALUE") : bold(base::join(option.choices, " | "));
  }
  return form;
}

std::string synopsis(const Entry& entry) {
  std::string line = bold(entry.path);
  for (const Option& option : entry.options) {
    if (option.required) {
      line += " " + option_form(option);
    }
  }
  if (!std::ranges::all_of(entry.options, &Option::required)) {
    line += fmt::format(" [{}...]", italic("OPTION"));
  }
  for (const Option& operand : entry.operands) {
    const std::string form = italic(operand.names[0]) + (operand.repeats ? "..." : "");
    line += operand.required ? " " + form : fmt::format(" [{}]", form);
  }
  return line;
}

}  // namespace

std::string man_commands(const Outline& outline) {
  std::string text;
  for (const Entry& entry : std::span(outline).subspan(1)) {
    text += fmt::format(".TP 4\n{}\n{}.RS 4\n", synopsis(entry), prose(entry.summary));
    for (const Option& operand : entry.operands) {
      text += fmt::format(".TP 18\n{}\n{}", italic(operand.names[0]), prose(operand.help));
    }
    for (const Option& option : entry.options) {
      text += fmt::format(".TP 18\n{}\n{}", option_form(option), prose(option.help));
    }
    text += ".RE\n";
  }
  return text;
}

}  // namespace harness::packaging
