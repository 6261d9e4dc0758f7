#include "base/path.hpp"
#include "shell/escapes.hpp"
#include "shell/interpreter.hpp"
#include "shell/unknown.hpp"

namespace harness::shell {
namespace {

using Arguments = std::span<const std::string>;

// No variable can have this name.
constexpr const char* folder_stack = "folder stack";

// What follows the options. `valued` has the letters of those that take a value.
Arguments operands(Arguments arguments, std::string_view valued = {}) {
  while (!arguments.empty() && arguments[0].size() > 1 && arguments[0].starts_with('-')) {
    const bool last = arguments[0] == "--";
    const bool takes_value = base::contains(valued, arguments[0].back());
    arguments = arguments.subspan(takes_value && arguments.size() > 1 ? 2 : 1);
    if (last) {
      break;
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

void read_into(Arguments names, const Stream* input, World& world) {
  const std::string text = input != nullptr && !input->empty() ? input->text() : hole();
  const Strings* chosen = world.find("IFS");
  const std::string separators = chosen != nullptr ? base::join(*chosen, "") : " \t";
  std::string_view line = std::string_view(text).substr(0, text.find('\n'));
  const std::string filler = is_known(line) ? "" : only_holes(line);
  for (const auto& name : names) {
    line.remove_prefix(std::min(line.find_first_not_of(separators), line.size()));
    const auto field =
        &name == &names.back() ? line : line.substr(0, line.find_first_of(separators));
    world.assign(name, {field.empty() ? filler : std::string(field)});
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
    const auto count = arguments.empty() ? 1 : base::parse_integer(arguments[0]).value_or(1);
    const auto dropped = std::clamp<std::int64_t>(count, 0, std::ssize(*all));
    world.assign("@", {all->begin() + dropped, all->end()});
  }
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
    world.assign(arguments.back(),
                 input != nullptr ? base::split_words(input->text(), "\n") : Strings{hole()});
  } else if (name == "printf" && arguments.size() > 2 && arguments[0] == "-v") {
    world.assign(arguments[1], {printf_output(arguments.subspan(2))});
  } else if (name == "shopt" && base::has(arguments, "dotglob")) {
    world.globs_dotfiles = base::has(arguments, "-s");
  } else if (name == "exit" || name == "return") {
    world.leaving = name == "exit" ? World::Leaving::shell : World::Leaving::function;
    world.status = arguments.empty() || arguments[0] == "0" ? Status::either : Status::failed;
  } else if (name == "break" || name == "continue") {
    world.leaving = World::Leaving::loop;
  } else {
    return false;
  }
  return true;
}

}  // namespace

std::optional<Worlds> Interpreter::run_builtin(Arguments words, World& world, Io io) {
  if (auto worlds = dialect_ != Dialect::bash ? run_windows_builtin(words, world) : std::nullopt) {
    return worlds;
  }
  const std::string& name = words.front();
  const Arguments arguments = words.subspan(1);
  if (name == "cd" || name == "pushd" || name == "popd") {
    return change_folder(words, std::move(world));
  }
  if (name == "eval") {
    steps_ += 2 * arguments.size();  // each is read again, and held while the rest runs
    return run_source(base::join(arguments, " "), {std::move(world)}, io);
  }
  if (name == "source" || name == ".") {
    return source(arguments, std::move(world), io);
  }
  if (name == "test" || name == "[") {
    const bool closed = name == "[" && !arguments.empty();
    return test_file(arguments.first(arguments.size() - (closed ? 1 : 0)), std::move(world));
  }
  if (name == "trap") {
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
  Strings stack = world.find(folder_stack) != nullptr ? *world.find(folder_stack) : Strings();
  std::string target = given.empty() ? value_of("HOME") : given[0];
  if (words[0] == "popd") {
    target = stack.empty() ? hole() : stack.back();
    stack.resize(stack.empty() ? 0 : stack.size() - 1);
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
  // Each step costs as much as the path is long, so one that leads ever deeper into nothing ends.
  const auto depth = std::ranges::count(moved.cwd, '/');
  if (moved.cwd.size() > 4096 || depth > 128 ||
      (depth > 24 && !host_.is_folder(moved.cwd, world))) {
    moved.cwd = "/" + hole();
  }
  // A folder that is missing now may be made by a program that we do not follow, so both can
  // happen.
  if (host_.is_folder(moved.cwd, world)) {
    return {std::move(moved)};
  }
  world.status = Status::failed;
  return {std::move(moved), std::move(world)};
}

// In `[ -f .env ] || cp .env.example .env`, the copy happens only where there is no such file.
Worlds Interpreter::test_file(Arguments words, World world) {
  const bool negated = !words.empty() && words[0] == "!";
  words = words.subspan(negated ? 1 : 0);
  world.status = Status::either;
  if (words.size() != 2 || !base::is_one_of(words[0], {"-e", "-f", "-s"})) {
    return {std::move(world)};
  }
  World missing = world;
  missing.history = host_.assume_missing(words[1], world);
  world.status = negated ? Status::failed : Status::succeeded;
  missing.status = negated ? Status::succeeded : Status::failed;
  Worlds worlds{std::move(world), std::move(missing)};
  merge(worlds);
  return worlds;
}

Worlds Interpreter::source(Arguments arguments, World world, Io io) {
  const auto text = arguments.empty() ? std::nullopt : host_.written_text(arguments[0], world);
  if (!text) {
    world.status = Status::either;
    return {std::move(world)};
  }
  return run_source(*text, {std::move(world)}, io);
}

}  // namespace harness::shell
