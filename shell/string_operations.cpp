#include "shell/string_operations.hpp"

#include "base/glob.hpp"
#include "shell/unknown.hpp"

namespace harness::shell {
namespace {

constexpr std::size_t max_length = 512;  // trimming tries every cut

std::string trim_match(std::string_view operation, std::string_view value, std::string_view glob) {
  const bool longest = operation.size() == 2;
  const bool front = operation.front() == '#';
  for (std::size_t i = 0; i <= value.size(); ++i) {
    const std::size_t length = longest ? value.size() - i : i;
    const std::size_t kept = value.size() - length;
    if (base::glob_matches(glob, value.substr(front ? 0 : kept, length))) {
      return std::string(value.substr(front ? length : 0, kept));
    }
  }
  return std::string(value);
}

std::string substitute(std::string_view operation, std::string value, std::string_view operand) {
  const auto slash = std::min(operand.find('/'), operand.size());
  if (base::has_glob(operand.substr(0, slash)) || operand.find_first_of("#%/") == 0) {
    return hole();
  }
  const std::string from = base::unescape_glob(operand.substr(0, slash));
  const std::string to = base::unescape_glob(operand.substr(std::min(slash + 1, operand.size())));
  if (operation == "//") {
    return base::replace_all(value, from, to);
  }
  const auto at = value.find(from);
  return at == std::string::npos ? value : value.replace(at, from.size(), to);
}

// A few characters of a secret identify it without giving it away, so their hole loses its label.
std::string slice(const std::string& value, std::string_view operand) {
  const auto bounds = base::split(operand, ':');
  const auto offset = bounds[0].empty() ? 0 : base::parse_integer(base::trim(bounds[0]));
  const auto length = bounds.size() > 1 ? base::parse_integer(bounds[1]) : std::nullopt;
  if (!is_known(value) || !offset || *offset < 0 ||
      (bounds.size() > 1 && length.value_or(-1) < 0)) {
    const bool few =
        length ? *length >= 0 && *length <= 10 : offset && *offset < 0 && *offset >= -10;
    return few ? hole() : only_holes(value);
  }
  return value.substr(std::min(static_cast<std::size_t>(*offset), value.size()),
                      static_cast<std::size_t>(length.value_or(-1)));
}

}  // namespace

std::string apply_operation(std::string_view operation, const std::string& value,
                            std::string_view operand) {
  if (operation == ":") {
    return slice(value, operand);
  }
  if (!is_known(value) || !is_known(operand) || value.size() + operand.size() > max_length) {
    return only_holes(value);
  }
  if (operation.front() == '#' || operation.front() == '%') {
    return trim_match(operation, value, operand);
  }
  if (operation.front() == '/') {
    return substitute(operation, value, operand);
  }
  return operation == ",," ? base::lower(value) : hole();
}

}  // namespace harness::shell
