#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "app/cli/command_table.hpp"
#include "app/cli/console.hpp"
#include "base/version.hpp"

namespace harness::app {
namespace {

// `2h`, `7d` or `2026-03-01`.
std::optional<std::int64_t> parse_since(const std::string& text) {
  static const std::map<char, std::int64_t> units = {
      {'s', 1}, {'m', 60}, {'h', 3600}, {'d', 86400}, {'w', 604800}};
  const auto count = base::parse_integer(std::string_view(text).substr(0, text.size() - 1));
  if (count && *count >= 0 && text.size() < 8 && units.contains(text.back())) {
    return base::now() - *count * units.at(text.back());
  }
  return base::parse_time(text);
}

// One overload for each kind of `Target`.
class OptionAdder {
 public:
  OptionAdder(CLI::App& app, const Parameter& parameter)
      : app_(app), name_(parameter.name), help_(parameter.help) {}

  CLI::Option* operator()(bool* flag) const {
    return app_.add_flag_callback(
        name_, [flag] { *flag = true; }, help_);
  }

  CLI::Option* operator()(std::string* text) const { return app_.add_option(name_, *text, help_); }

  CLI::Option* operator()(std::optional<std::string>* text) const {
    return add<std::string>([text](const std::string& given) { *text = given; });
  }

  CLI::Option* operator()(Strings* texts) const {
    // An option takes one value each time, so that it does not swallow the operands.
    return app_.add_option(name_, *texts, help_)->allow_extra_args(!name_.starts_with('-'));
  }

  CLI::Option* operator()(std::optional<std::size_t>* count) const {
    const auto take = [count, name = name_](const std::string& given) {
      const auto number = base::parse_integer(given);
      if (!number || *number < 0) {
        throw CLI::ValidationError(name + " takes a number");
      }
      *count = static_cast<std::size_t>(*number);
    };
    return add<std::string>(take)->type_name("NUMBER");
  }

  CLI::Option* operator()(Since* since) const {
    const auto take = [since, name = name_](const std::string& given) {
      const auto seconds = parse_since(given);
      if (!seconds) {
        throw CLI::ValidationError(name +
                                   " takes an age such as 2h or 7d, or a date such as 2026-03-01");
      }
      since->seconds = *seconds;
    };
    return add<std::string>(take)->type_name("WHEN");
  }

 private:
  template <typename T>
  CLI::Option* add(const std::function<void(const T&)>& take) const {
    return app_.add_option_function<T>(name_, take, help_);
  }

  CLI::App& app_;
  std::string name_;
  std::string help_;
};

void add_parameter(CLI::App& app, const Parameter& parameter) {
  CLI::Option* option = std::visit(OptionAdder(app, parameter), parameter.target);
  option->required(parameter.is_required);
  if (!parameter.choices.empty()) {
    option->check(CLI::IsMember(parameter.choices));
  }
  if (parameter.excludes != nullptr) {
    option->excludes(app.get_option(parameter.excludes));
  }
}

CLI::App* add_command(CLI::App& program, const Command& command) {
  const Strings path = base::split_words(command.name);
  CLI::App* app = &program;
  if (path.size() == 1) {
    app = program.add_subcommand(path[0], command.summary)->group(command.heading);
  } else if (path.size() == 2) {
    app = program.get_subcommand(path[0])
              ->add_subcommand(path[1], command.summary)
              ->group("Commands");
  }
  for (const Parameter& parameter : command.parameters) {
    add_parameter(*app, parameter);
  }
  return app;
}

// `group` and its members, named as if the group were the program.
Commands commands_in(std::string_view group) {
  if (group.empty()) {
    return all_commands();
  }
  Commands commands;
  for (Command& command : all_commands()) {
    if (base::first_or(base::split_words(command.name)) == group) {
      command.name += group.size();
      command.heading = "Commands";
      commands.push_back(std::move(command));
    }
  }
  return commands;
}

// The complaint about a word that stands where a command should, if one does.
std::optional<std::string> unknown_command(CLI::App& program, const Strings& words) {
  CLI::App* app = &program;
  for (const std::string& word : words) {
    Strings names;
    for (const CLI::App* member : app->get_subcommands(nullptr)) {
      names.push_back(member->get_name());
    }
    if (names.empty() || word.starts_with('-')) {
      break;
    }
    if (!base::has(names, word)) {
      return fmt::format("there is no command `{}`{}", word, base::suggest(word, names));
    }
    app = app->get_subcommand(word);
  }
  return std::nullopt;
}

// CLI11 would split a word such as `[a,b]` in it.
void take_wrapped_command(const Commands& commands, Strings& words) {
  const auto dashes = std::ranges::find(words, "--");
  if (words.size() < 3 || words.end() - dashes < 2) {
    return;
  }
  const std::string name = fmt::format("{} {}", words[0], words[1]);
  if (const Command* command = base::find_by(commands, &Command::name, name)) {
    if (const Parameter* wrapped =
            base::find_first(command->parameters, &Parameter::follows_dashes)) {
      std::get<Strings*>(wrapped->target)->assign(dashes + 1, words.end());
      words.erase(dashes, words.end());
    }
  }
}

int run_command(const Command& command) {
  const Result<int> status = command.run();
  if (!status) {
    complain(status.error().message);
    return findings;
  }
  return *status;
}

}  // namespace

int bad_usage(std::string_view complaint) {
  complain(complaint);
  return usage_error;
}

int run_command_line(std::string_view group, Strings words) try {
  const Commands commands = commands_in(group);
  std::string name = "harness";
  if (!group.empty()) {
    name += fmt::format("-{}", group);
  }
  CLI::App program(commands.front().summary, name);
  program.set_version_flag("--version", fmt::format("harness {}", base::version()));
  program.require_subcommand(0, commands.size() > 1 ? 1 : 0);
  std::vector<CLI::App*> apps;
  for (const Command& command : commands) {
    apps.push_back(add_command(program, command));
  }

  if (const auto complaint = unknown_command(program, words)) {
    return bad_usage(*complaint);
  }
  take_wrapped_command(commands, words);
  try {
    program.parse(Strings(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? success : usage_error;
  }

  for (std::size_t i = 0; i < commands.size(); ++i) {
    if (apps[i]->parsed() && apps[i]->get_subcommands().empty() && commands[i].run) {
      return run_command(commands[i]);
    }
  }
  base::write_stderr(program.help());
  return usage_error;
} catch (const std::exception& error) {
  complain(error.what());
  return findings;
}

}  // namespace harness::app
