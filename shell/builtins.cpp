#include "base/path.hpp"
#include "shell/conditions.hpp"
#include "shell/escapes.hpp"
#include "shell/interpreter.hpp"
#include "shell/unknown.hpp"

namespace harness::shell {
namespace {

using Arguments = std::span<const std::string>;

// No variable can have this name.
constexpr const char* folder_stack = "folder stack";

// Each step costs as much as the path is long, so a `cd` that leads ever deeper into nothing ends.
constexpr std::size_t max_cwd_bytes = 4096;
constexpr int max_cwd_depth = 128;
constexpr int max_missing_cwd_depth = 24;

// What follows the options. `valued` has the letters of those that take a value.
Arguments operands(Arguments arguments, std::string_view valued = {}) {
  while (!arguments.empty() && arguments[0].size() > 1 && arguments[0].starts_with('-')) {
    const std::string& option = arguments[0];
    arguments = arguments.subspan(1);
    if (option == "--") {
      break;
    }
    if (base::contains(valued, option.back()) && !arguments.empty()) {
      arguments = arguments.subspan(1);
    }
  }
  return arguments;
}

void set_options(Arguments arguments, World& world) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& word = arguments[i];
    if (word == "--" || word.find_first_of("-+") != 0) {
      const auto values = arguments.subspan(word == "--" ? i + 1 : i);
      world.assign("@", {values.begin(), values.end()});
      return;
    }
    const bool named = word.ends_with('o') && ++i < arguments.size();
    if (base::contains(word, 'e') || (named && arguments[i] == "errexit")) {
      world.exits_on_error = word.starts_with('-');
    }
  }
}

std::string text_or_hole(const Stream* input) {
  if (input == nullptr || input->empty()) {
    return hole();
  }
  return input->text();
}

void read_into(Arguments names, const Stream* input, World& world) {
  const std::string text = text_or_hole(input);
  std::string separators = " \t";
  if (const Strings* chosen = world.find("IFS")) {
    separators = base::join(*chosen, "");
  }
  std::string_view line = std::string_view(text).substr(0, text.find('\n'));
  // Where the line is not known, any of the names may get a part of it.
  const std::string filler = is_known(line) ? "" : only_holes(line);
  for (const auto& name : names) {
    line.remove_prefix(std::min(line.find_first_not_of(separators), line.size()));
    std::string_view field = line;  // the last name takes the rest
    if (&name != &names.back()) {
      field = line.substr(0, line.find_first_of(separators));
    }
    world.assign(name, {base::or_else(field, filler)});
    line.remove_prefix(field.size());
  }
  world.status = is_known(text) ? Status::succeeded : Status::either;
}

void export_words(Arguments words, World& world) {
  for (const auto& word : words) {
    const std::string name = word.substr(0, word.find('='));
    if (name.size() < word.size() && base::is_identifier(name)) {
      world.assign(name, {word.substr(name.size() + 1)});
    }
    world.mark_exported(name);
  }
}

void shift(Arguments arguments, World& world) {
  if (const Strings* all = world.find("@")) {
    const auto count = base::parse_integer(base::first_or(arguments)).value_or(1);
    const auto dropped = std::clamp<std::int64_t>(count, 0, std::ssize(*all));
    world.assign("@", {all->begin() + dropped, all->end()});
  }
}

Strings lines_of(const Stream* input) {
  if (input == nullptr) {
    return {hole()};
  }
  return base::split_words(input->text(), "\n");
}

void leave(World::Leaving what, Arguments arguments, World& world) {
  world.leaving = what;
  world.status = base::first_or(arguments, "0") == "0" ? Status::either : Status::failed;
}

// Applies a builtin that only changes the shell's own state. False if `name` is none.
bool change_state(const std::string& name, Arguments arguments, const Stream* input, World& world) {
  if (name == "set" && !arguments.empty()) {
    set_options(arguments, world);
  } else if (name == "export" && !operands(arguments).empty()) {
    export_words(operands(arguments), world);
  } else if (name == "unset") {
    for (const auto& variable : operands(arguments)) {
      world.assign(variable, {""});
    }
  } else if (name == "shift") {
    shift(arguments, world);
  } else if (name == "read") {
    read_into(operands(arguments, "dnNptu"), input, world);
  } else if ((name == "mapfile" || name == "readarray") && !arguments.empty()) {
    world.assign(arguments.back(), lines_of(input));
  } else if (name == "printf" && arguments.size() > 2 && arguments[0] == "-v") {
    world.assign(arguments[1], {printf_output(arguments.subspan(2))});
  } else if (name == "shopt" && base::has(arguments, "dotglob")) {
    world.globs_dotfiles = base::has(arguments, "-s");
  } else if (name == "exit") {
    leave(World::Leaving::shell, arguments, world);
  } else if (name == "return") {
    leave(World::Leaving::function, arguments, world);
  } else if (name == "break" || name == "continue") {
    world.leaving = World::Leaving::loop;
  } else {
    return false;
  }
  return true;
}

}  // namespace

std::optional<Worlds> Interpreter::run_builtin(Arguments words, World& world, Io io) {
  if (dialect_ != Dialect::bash) {
    if (auto worlds = run_windows_builtin(words, world)) {
      return worlds;
    }
  }
  const std::string& name = words.front();
  const Arguments arguments = words.subspan(1);
  if (name == "cd" || name == "pushd" || name == "popd") {
    return change_folder(words, std::move(world));
  }
  if (name == "eval") {
    // In `eval eval eval`, each word is read again and again, and held while the rest runs.
    budget_.spend(position_.is_own_text ? 0 : 2 * arguments.size());
    return run_source(base::join(arguments, " "), {std::move(world)}, io);
  }
  if (name == "source" || name == ".") {
    return source(arguments, std::move(world), io);
  }
  if (name == "[" && !arguments.empty()) {
    return test_file(arguments.first(arguments.size() - 1), std::move(world));
  }
  if (name == "test" || name == "[") {
    return test_file(arguments, std::move(world));
  }
  if (coverage_ == Coverage::reachable && (name == "true" || name == "false")) {
    world.status = name == "true" ? Status::succeeded : Status::failed;
  } else if (coverage_ == Coverage::reachable && name == "getopts" && arguments.size() == 2) {
    take_option(arguments[0], arguments[1], world);
  } else if (name == "trap") {
    if (const auto given = operands(arguments); given.size() > 1 && given[0] != "-") {
      base::append_once(exit_traps_, given[0]);
    }
  } else if (!change_state(name, arguments, io.input, world)) {
    return std::nullopt;
  }
  return Worlds{std::move(world)};
}

Worlds Interpreter::change_folder(Arguments words, World world) {
  const Arguments given = operands(words.subspan(1));
  const auto value_of = [&](const char* name) { return expander_.lookup(name, world).back(); };
  Strings stack;
  if (const Strings* pushed = world.find(folder_stack)) {
    stack = *pushed;
  }
  std::string target = given.empty() ? value_of("HOME") : given[0];
  if (words[0] == "popd") {
    target = base::last_or(stack, hole());
    if (!stack.empty()) {
      stack.pop_back();
    }
  } else if (words[0] == "pushd") {
    stack.push_back(world.cwd);
  }
  if (target == "-") {
    target = value_of("OLDPWD");
  }

  World moved = world;
  moved.status = Status::succeeded;
  moved.assign("OLDPWD", {world.cwd});
  if (words[0] != "cd") {
    moved.assign(folder_stack, std::move(stack));
  }
  if (dialect_ != Dialect::bash || base::has_drive_letter(target)) {
    target = base::from_windows_path(target);
  }
  moved.cwd = base::resolve_path(target.starts_with('\0') ? "/" : world.cwd, target);
  const auto depth = std::ranges::count(moved.cwd, '/');
  if (moved.cwd.size() > max_cwd_bytes || depth > max_cwd_depth ||
      (depth > max_missing_cwd_depth && !host_.is_folder(moved.cwd, world))) {
    host_.skipped(Skipped::limit, "a folder too deep to follow");
    moved.cwd = "/" + hole();
  }
  // A folder that is missing now may be made by a program that we do not follow, so both can
  // happen.
  if (coverage_ == Coverage::reachable || host_.is_folder(moved.cwd, world)) {
    return {std::move(moved)};
  }
  world.status = Status::failed;
  return {std::move(moved), std::move(world)};
}

// In `[ -f .env ] || cp .env.example .env`, the copy happens only where there is no such file.
Worlds Interpreter::test_file(Arguments words, World world) {
  if (coverage_ == Coverage::reachable) {
    // PowerShell's condition is one word, its truth.
    const bool is_false = dialect_ != Dialect::bash && base::first_or(words) == "False";
    world.status = is_false ? Status::failed : outcome_of_test(words);
    if (world.status != Status::either) {
      return {std::move(world)};
    }
  }
  const bool negated = !words.empty() && words[0] == "!";
  if (negated) {
    words = words.subspan(1);
  }
  world.status = Status::either;
  if (words.size() != 2 || !base::is_one_of(words[0], {"-e", "-f", "-s"})) {
    return {std::move(world)};
  }
  World missing = world;
  missing.history = host_.assume_missing(words[1], world);
  world.status = Status::succeeded;
  missing.status = Status::failed;
  if (negated) {
    std::swap(world.status, missing.status);
  }
  Worlds worlds{std::move(world), std::move(missing)};
  merge(worlds);
  return worlds;
}

Worlds Interpreter::source(Arguments arguments, World world, Io io) {
  if (!arguments.empty()) {
    if (const auto text = host_.written_text(arguments[0], world)) {
      return run_source(*text, {std::move(world)}, io, arguments[0]);
    }
    host_.skipped(Skipped::script, arguments[0]);
  }
  world.status = Status::either;
  return {std::move(world)};
}

}  // namespace harness::shell
