#include "ports/actions.hpp"

namespace harness::ports {
namespace {

using effects::Action;

// "*.js *.{ts,tsx}" and "*.js,*.ts" are two globs each.
Strings split_globs(std::string_view text) {
  Strings globs;
  for (const auto& word : base::split_words(text)) {
    if (base::contains(word, '{')) {
      globs.push_back(word);
    } else {
      base::append(globs, base::split_words(word, ","));
    }
  }
  return globs;
}

// The first that `fields` has, or else the last.
std::string_view key_among(Names keys, const Json& fields) {
  for (const auto key : keys) {
    if (!fields[key].is_null()) {
      return key;
    }
  }
  return base::last_or(keys);
}

// One overload for each kind of action.
class ActionReader {
 public:
  explicit ActionReader(effects::ToolCall& call) : call_(call), input_(call.input) {}

  Action operator()(std::monostate /*none*/) const { return effects::Other(); }

  Action operator()(const ShellKeys& keys) const {
    const Json& command = input_[key_among(keys.command, input_)];
    if (command.is_null() && !keys.unless.empty() && !input_[keys.unless].is_null()) {
      return effects::Other{.is_known = true};
    }
    effects::RunShell shell{required(keys.command)};
    if (!command.is_string()) {
      return effects::Other{.is_known = true};
    }
    if (keys.is_powershell) {
      shell.dialect = shell::Dialect::powershell;
    }
    return shell;
  }

  Action operator()(const ReadKeys& keys) const { return effects::ReadFile{required(keys.path)}; }

  Action operator()(const WriteKeys& keys) const {
    return effects::WriteFile{required(keys.path), input_[key_among(keys.content, input_)].text()};
  }

  Action operator()(const EditKeys& keys) const {
    effects::EditFile edit{required(keys.path)};
    const auto add = [&](const Json& fields) {
      const Json& from = fields[keys.from];
      const Json& to = fields[key_among(keys.to, fields)];
      if (!from.is_null() || !to.is_null()) {
        edit.replacements.push_back({from.text(), to.text(), fields[keys.everywhere].is_true()});
      }
    };
    add(input_);
    std::ranges::for_each(input_[keys.list].items(), add);
    return edit;
  }

  Action operator()(const DeleteKeys& keys) const {
    return effects::DeleteFile{required(keys.path)};
  }

  Action operator()(const SearchKeys& keys) const {
    return effects::Search{
        .pattern = input_[keys.pattern].text(),
        .path = input_[keys.path].text(),
        .globs = split_globs(input_[keys.globs].text()),
        .type = input_[keys.type].text(),
        .shows_lines = input_[keys.shows_lines.key].text() == keys.shows_lines.value,
        .ignores_case = input_[keys.ignores_case].text() == "true",
        .is_literal = input_[keys.is_literal].is_true(),
        .takes_ignored = input_[keys.takes_ignored].is_true()};
  }

  Action operator()(const PatchKeys& keys) const { return effects::Patch{required(keys.text)}; }

  Action operator()(const DispatchKeys& keys) const {
    return effects::Dispatch{.seat = base::or_else(input_[keys.seat].text(), keys.default_seat),
                             .brief = input_[keys.brief].text(),
                             .model = input_[keys.model].text()};
  }

  Action operator()(const FetchKeys& keys) const {
    return effects::Fetch{input_[key_among(keys.url, input_)].text()};
  }

 private:
  // A text without which the call cannot be judged.
  [[nodiscard]] std::string required(Names keys) const {
    const std::string_view key = key_among(keys, input_);
    const Json& value = input_[key];
    if (!value.is_string()) {
      call_.fault =
          Error{fmt::format("the {} call has no `{}` text in its input", call_.tool, key)};
    } else if (base::contains(value.text(), '\0')) {
      call_.fault = Error{fmt::format("the `{}` of the call has a NUL character", key)};
    }
    return value.text();
  }

  effects::ToolCall& call_;
  const Json& input_;
};

}  // namespace

void read_action(const ActionKeys& keys, effects::ToolCall& call) {
  call.action = std::visit(ActionReader(call), keys);
}

}  // namespace harness::ports
