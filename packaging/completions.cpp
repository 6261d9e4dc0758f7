#include "packaging/completions.hpp"

namespace harness::packaging {
namespace {

using base::cat;
using base::join;
using base::shell_quote;

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    result += base::contains(special, c) ? std::string{'\\', c} : std::string{c};
  }
  return result;
}

std::string bash_case(std::string_view key, const Strings& words) {
  return cat("    ", shell_quote(key), ") offers=", shell_quote(join(words, " ")), " ;;\n");
}

std::string zsh_action(const Option& option) {
  return option.choices.empty() ? "_files" : cat("(", join(option.choices, " "), ")");
}

// As `_arguments` reads them.
Strings zsh_specs(const Entry& entry) {
  Strings specs;
  for (const Option& option : all_options(entry)) {
    for (const std::string& name : option.names) {
      specs.push_back(cat(option.repeats ? "*" : "", name,
                          option.takes_value && name.starts_with("--") ? "=" : "", "[",
                          escaped(option.help, "\\[]:"), "]",
                          option.takes_value ? cat(":value:", zsh_action(option)) : ""));
    }
  }
  for (const Option& operand : entry.operands) {
    specs.push_back(cat(operand.repeats ? "*:" : ":", operand.names[0], ":", zsh_action(operand)));
  }
  return specs;
}

std::string fish_quote(std::string_view text) { return cat("'", escaped(text, "\\'"), "'"); }

std::string fish_option(const Option& option) {
  std::string text;
  for (const std::string& name : option.names) {
    text += name.starts_with("--") ? cat(" -l ", name.substr(2)) : cat(" -s ", name.substr(1));
  }
  if (option.takes_value) {
    text += option.choices.empty() ? " -rF" : cat(" -xa ", fish_quote(join(option.choices, " ")));
  }
  return cat(text, " -d ", fish_quote(option.help));
}

}  // namespace

std::string bash_commands(const Outline& outline) {
  std::string text;
  for (const Entry& entry : outline) {
    Strings words;
    for (const Subcommand& subcommand : entry.subcommands) {
      words.push_back(subcommand.name);
    }
    for (const Option& option : all_options(entry)) {
      for (const std::string& name : option.names) {
        words.push_back(name);
        text += option.takes_value ? bash_case(cat(entry.path, " ", name), option.choices) : "";
      }
    }
    for (std::size_t i = 0; i < entry.operands.size(); ++i) {
      if (!entry.operands[i].choices.empty()) {
        text += bash_case(cat(entry.path, ":", std::to_string(i)), entry.operands[i].choices);
      }
    }
    text += bash_case(entry.path, words);
  }
  return text;
}

std::string zsh_commands(const Outline& outline) {
  std::string text;
  for (const Entry& entry : outline) {
    text += cat("    ", shell_quote(entry.path), ")\n");
    for (const std::string& spec : zsh_specs(entry)) {
      text += cat("      specs+=(", shell_quote(spec), ")\n");
    }
    for (const Subcommand& it : entry.subcommands) {
      text += cat("      members+=(", shell_quote(cat(it.name, ":", it.summary)), ")\n");
    }
    text += "      ;;\n";
  }
  return text;
}

std::string fish_commands(const Outline& outline) {
  std::string text;
  for (const Entry& entry : outline) {
    const std::string here = cat("complete -c harness -n '__harness_at ", entry.path);
    text += cat("set -a __harness_commands ", fish_quote(entry.path), "\n");
    for (const Subcommand& it : entry.subcommands) {
      text += cat(here, "' -fa ", it.name, " -d ", fish_quote(it.summary), "\n");
    }
    for (const Option& option : all_options(entry)) {
      text += cat(here, "'", fish_option(option), "\n");
    }
    std::size_t position = base::split_words(entry.path).size();
    for (const Option& operand : entry.operands) {
      if (!operand.choices.empty()) {
        text += cat(here, "; and __fish_is_nth_token ", std::to_string(position), "' -fa ",
                    fish_quote(join(operand.choices, " ")), "\n");
      }
      ++position;
    }
  }
  return text;
}

}  // namespace harness::packaging
