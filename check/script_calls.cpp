#include "check/script_calls.hpp"

#include "base/path.hpp"
#include "check/known_names.hpp"
#include "shell/bash/bash.hpp"

namespace harness::check {
namespace {

using Runner = ScriptCall::Runner;

// Stand-ins within a word: for the repository's root, and for text that cannot be known.
constexpr std::string_view project_marker = "/\x01";
constexpr std::string_view unknown = "\x02";

bool names_root(const shell::Part& part, const Strings& roots) {
  if (part.kind == shell::Part::Kind::substitution && !part.expansion->script.empty()) {
    const auto* simple = std::get_if<shell::Simple>(&part.expansion->script.front().node);
    return simple != nullptr && !simple->words.empty() &&
           shell::literal_text(simple->words.back()) == "--show-toplevel";
  }
  return part.kind == shell::Part::Kind::parameter && base::has(roots, part.text);
}

std::string text_with_stand_ins(const shell::Word& word, const Strings& roots) {
  std::string text;
  for (const shell::Part& part : word.parts) {
    const std::string_view stand_in = names_root(part, roots) ? project_marker : unknown;
    text += part.kind == shell::Part::Kind::literal ? std::string_view(part.text) : stand_in;
  }
  return text;
}

// Only commands that run unconditionally or in a chain: one under an `if` may well be optional.
void add_commands(const shell::Script& script, std::vector<const shell::Simple*>& commands) {
  for (const shell::Statement& statement : script) {
    if (const auto* simple = std::get_if<shell::Simple>(&statement.node)) {
      commands.push_back(simple);
    } else if (const auto* chain = std::get_if<shell::Chain>(&statement.node)) {
      add_commands(chain->links, commands);
    } else if (const auto* pipeline = std::get_if<shell::Pipeline>(&statement.node)) {
      add_commands(pipeline->stages, commands);
    } else if (const auto* group = std::get_if<shell::Group>(&statement.node)) {
      add_commands(group->body, commands);
    }
  }
}

// A PowerShell line that starts a script reads as bash once its spellings are bash's.
std::string in_bash_spelling(std::string_view command) {
  if (!base::contains(command, ".ps1")) {
    return std::string(command);
  }
  command = base::without_prefix(command, "& ");
  const std::string line = base::replace_all(command, "$env:", "$");
  return base::contains(line, "\\\"") ? line : base::replace_all(line, "\\", "/");
}

Result<std::vector<Strings>> commands_of(const Json& handler, const Strings& roots) {
  std::vector<Strings> commands;
  if (handler["args"].is_array()) {
    Strings& words = commands.emplace_back(1, handler["command"].text());
    for (const Json& argument : handler["args"].items()) {
      words.push_back(argument.text());
    }
    for (std::string& word : words) {
      for (const std::string& root : roots) {
        word = base::replace_all(word, fmt::format("${{{}}}", root), project_marker);
      }
      word = base::replace_all(word, "$", unknown);
    }
  } else if (const auto script = shell::parse_bash(in_bash_spelling(handler["command"].text()))) {
    std::vector<const shell::Simple*> simples;
    add_commands(*script, simples);
    for (const shell::Simple* simple : simples) {
      Strings& words = commands.emplace_back();
      for (const shell::Word& word : simple->words) {
        words.push_back(text_with_stand_ins(word, roots));
      }
    }
  } else if (handler["shell"].text() != "powershell") {
    return script.error();
  }
  std::erase(commands, Strings());
  return commands;
}

Runner runner_named(std::string_view program, const policy::Policy& policy) {
  if (KnownNames(policy, "posix_shells").has(program)) {
    return Runner::posix_shell;
  }
  if (KnownNames(policy, "powershells").has(program)) {
    return Runner::powershell;
  }
  return KnownNames(policy, "script_runners").has(program) ? Runner::other : Runner::itself;
}

// The word that names the script; empty if there is none.
std::string script_word(const Strings& words, Runner runner) {
  if (runner == Runner::itself) {
    return base::contains(words[0], '/') ? words[0] : "";
  }
  for (const std::string& word : std::span(words).subspan(1)) {
    if (base::is_one_of(word, {"-c", "-lc", "-m", "-Command", "--eval"}) ||
        (runner == Runner::other && base::is_one_of(word, {"-e", "-p"}))) {
      break;
    }
    if (!word.starts_with('-') && has_script_extension(word)) {
      return word;
    }
  }
  return {};
}

std::string resolved(const std::string& folder, const std::string& word) {
  const bool is_elsewhere = word.starts_with('~') || base::contains(word, unknown) ||
                            base::has_drive_letter(word) || word.empty();
  return is_elsewhere ? "/" : base::resolve_path(folder, word);
}

}  // namespace

bool has_script_extension(std::string_view file) {
  const auto dot = file.rfind('.');
  return dot != std::string_view::npos &&
         base::is_one_of(file.substr(dot + 1),
                         {"sh", "bash", "ps1", "py", "js", "mjs", "cjs", "ts", "rb", "pl", "php"});
}

Result<std::vector<ScriptCall>> script_calls(const Json& handler, const policy::Policy& policy,
                                             const Strings& roots) {
  const auto commands = commands_of(handler, roots);
  HARNESS_TRY(commands);
  std::vector<ScriptCall> calls;
  std::string folder(project_marker);
  bool is_anchored = false;
  bool has_looked = false;
  for (const Strings& words : *commands) {
    has_looked = has_looked || base::is_one_of(words[0], {"[", "test"});
    if (words[0] == "cd") {
      folder = resolved(folder, words.back());
      is_anchored = is_anchored || words.back().starts_with(project_marker);
      continue;
    }
    Runner runner = runner_named(words[0].substr(words[0].rfind('/') + 1), policy);
    const std::string word = script_word(words, runner);
    if (runner == Runner::itself && handler["shell"].text() == "powershell") {
      runner = Runner::powershell;
    }
    if (const std::string path = resolved(folder, word); base::is_below(path, project_marker)) {
      calls.push_back({std::string(base::path_below(path, project_marker)), runner,
                       !is_anchored && word[0] != '/', has_looked, word});
    }
  }
  return calls;
}

std::size_t count_unquoted(const std::string& command, std::string_view variable) {
  const shell::Script script = shell::parse_bash(command).value_or({});
  std::vector<const shell::Simple*> simples;
  add_commands(script, simples);
  std::ptrdiff_t count = 0;
  for (const shell::Simple* simple : simples) {
    for (const shell::Word& word : simple->words) {
      count += std::ranges::count_if(word.parts, [&](const shell::Part& part) {
        return part.kind == shell::Part::Kind::parameter && part.text == variable && !part.quoted;
      });
    }
  }
  return static_cast<std::size_t>(count);
}

}  // namespace harness::check
