#include "guards/approve/plain_commands.hpp"

#include "shell/bash/bash.hpp"

namespace harness::guards {
namespace {

// Outside quotes, zsh has `**`, `=program`, `^`, `#` and `<1-9>`, and both shells have `~user`.
bool is_plain(const shell::Word& word) {
  for (const shell::Part& part : word.parts) {
    const bool is_first = &part == &word.parts.front();
    const std::string_view text = part.text;
    if (part.kind != shell::Part::Kind::literal) {
      return false;
    }
    if (!part.quoted && (base::contains(text, "**") || base::contains_any(text, "{}") ||
                         (is_first && (text.starts_with('=') || text.starts_with('~'))))) {
      return false;
    }
  }
  // The program would only show its help, but may start a viewer for that.
  return !shell::literal_text(word).value_or("").starts_with("--help");
}

bool is_plain(const shell::Redirect& redirect) {
  using enum shell::Redirect::Kind;
  const std::string target = shell::literal_text(*redirect.target).value_or("");
  if (redirect.descriptor < 0 || !is_plain(*redirect.target)) {
    return false;
  }
  if (redirect.kind == duplicate) {
    return target == "1" || target == "2";
  }
  // The file of a `<` is an effect only where its text is shown, so it could lie anywhere.
  return target == "/dev/null";
}

bool is_plain(const shell::Statement& statement);

bool are_plain(const auto& items) {
  return std::ranges::all_of(items, [](const auto& item) { return is_plain(item); });
}

bool is_plain(const shell::Simple& simple) {
  if (simple.words.empty() || !simple.assignments.empty() || !are_plain(simple.words)) {
    return false;
  }
  // The interpreter passes over these to the command that follows.
  const std::string program = shell::literal_text(simple.words.front()).value_or("");
  return !base::is_one_of(program, {"command", "builtin", "noglob", "nocorrect"});
}

bool is_plain(const shell::Statement& statement) {
  return !statement.background && are_plain(statement.redirects) &&
         std::visit(base::Overloaded{
                        [](const shell::Simple& simple) { return is_plain(simple); },
                        [](const shell::Pipeline& pipeline) { return are_plain(pipeline.stages); },
                        [](const shell::Chain& chain) { return are_plain(chain.links); },
                        [](const shell::Group& group) { return are_plain(group.body); },
                        [](const auto& /*other*/) { return false; },
                    },
                    statement.node);
}

// `---` and `-1` are options to no program that takes them as values.
bool looks_like_option(std::string_view word) {
  const auto name = word.find_first_not_of('-');
  return word == "--" || (name > 0 && name <= 2 && base::is_letter(base::char_at(word, name)));
}

}  // namespace

Result<> check_plain_commands(const effects::RunShell& shell) {
  const auto script = shell::parse_bash(shell.command);
  if (shell.dialect != shell::Dialect::bash || shell.is_guessed || !script || !are_plain(*script)) {
    return Error{"it has more than plain words, globs, pipes and lists"};
  }
  return {};
}

Result<> check_options(const policy::Invocation& command) {
  for (const auto& [option, spelling, value] : command.options) {
    const bool is_implied = option != nullptr && spelling == option->name;
    const auto is_spelled_so = [&, &given = spelling](std::string_view known) {
      return known.substr(0, known.find('=')) == given;
    };
    // We take `--pre` for `--pretty`, and the program may have an option of just that name.
    if (option == nullptr ||
        (!is_implied && std::ranges::none_of(option->spellings, is_spelled_so))) {
      return Error{"an option is not spelled in full"};
    }
    if (value && looks_like_option(*value)) {
      return Error{"an option's value looks like another option"};
    }
  }
  // `echo` has no option but at its start.
  if (!command.grammar->options_first && std::ranges::any_of(command.operands, looks_like_option)) {
    return Error{"an operand looks like an option"};
  }
  return {};
}

bool names_all_its_changes(const policy::Program& grammar) {
  using enum policy::Verb;
  return grammar.model == policy::Model::none &&
         std::ranges::all_of(grammar.uses, [](const policy::ArgumentUse& use) {
           return base::has(std::array{reads, loads, outputs, writes, appends, edits, deletes},
                            use.verb);
         });
}

}  // namespace harness::guards
