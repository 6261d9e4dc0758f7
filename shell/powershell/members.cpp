#include "shell/powershell/members.hpp"

#include "base/path.hpp"
#include "shell/unknown.hpp"

namespace harness::shell {
namespace {

using base::is_one_of;
using Property = std::optional<std::string>;

Property of_file(std::string_view name, const std::string& path, Host& host, const World& world) {
  const std::string file(base::file_name(path));
  const std::size_t dot = std::min(file.rfind('.'), file.size());
  if (is_one_of(name, {"fullname", "path", "pspath", "providerpath"})) {
    return path;
  }
  if (!path.starts_with('/') || !is_known(path)) {
    return std::nullopt;
  }
  if (name == "name" || name == "pschildname") {
    return file;
  }
  if (name == "basename") {
    return file.substr(0, dot);
  }
  if (name == "extension") {
    return file.substr(dot);
  }
  if (is_one_of(name, {"directory", "directoryname", "parent", "psparentpath"})) {
    return std::string(base::parent_path(path));
  }
  if (name == "psiscontainer") {
    return host.is_folder(path, world) ? "True" : "False";
  }
  return std::nullopt;
}

Property of_variable(std::string_view name, const std::string& entry) {
  const std::size_t equals = entry.find('=');
  if (equals == std::string::npos || !base::is_identifier(entry.substr(0, equals)) ||
      !is_one_of(name, {"name", "key", "keys", "value", "values"})) {
    return std::nullopt;
  }
  return name.starts_with("value") ? entry.substr(equals + 1) : entry.substr(0, equals);
}

// `"ab".StartsWith("a")` and its like.
bool passes(std::string_view test, std::string_view text, std::string_view part) {
  if (test == "startswith") {
    return text.starts_with(part);
  }
  if (test == "endswith") {
    return text.ends_with(part);
  }
  if (test == "contains") {
    return base::contains(text, part);
  }
  return text == part;
}

Property of_text(std::string_view name, const std::string& text, const Strings& given) {
  if (is_one_of(name, {"tostring", "guid"}) || (name == "trim" && given.empty())) {
    return std::string(base::trim(text));
  }
  if (!is_one_of(name, {"startswith", "endswith", "contains", "equals"})) {
    return std::nullopt;
  }
  if (given.size() != 1 || !is_known(text + given[0])) {
    return hole();
  }
  return passes(name, text, given[0]) ? "True" : "False";
}

}  // namespace

Strings member_of(std::string_view name, std::span<const Strings> inputs, Host& host,
                  World& world) {
  if (is_one_of(name, {"count", "length", "linenumber", "filename"})) {
    use_unseen(inputs[0], host, world);
    return {hole()};
  }
  Strings given;
  for (const Strings& input : inputs.subspan(1)) {
    base::append(given, input);
  }
  const std::string key = fmt::format("-{}:", name);
  Strings found;
  for (const auto& value : inputs[0]) {
    if (base::equal_ignoring_case(value.substr(0, key.size()), key)) {
      return base::split_words(value.substr(key.size()), list_separator);
    }
    Property property = of_variable(name, value);
    if (!property) {
      property = of_file(name, value, host, world);
    }
    if (!property) {
      property = of_text(name, value, given);
    }
    found.push_back(property.value_or(only_holes(value)));
  }
  if (const std::string passed = base::join(given, ""); !is_known(passed) && !found.empty()) {
    found.back() += only_holes(passed);
  }
  return found;
}

void use_unseen(const Strings& values, Host& host, const World& world) {
  host.write("/dev/null", Redirect::Kind::write, Stream(base::join(values, "")), world);
}

std::string local_path(std::string_view word, const std::optional<std::string>& home) {
  std::string path = base::from_windows_path(word);
  if (path == "~" || path.starts_with("~/")) {
    return home.value_or(hole()) + path.substr(1);
  }
  return path;
}

}  // namespace harness::shell
