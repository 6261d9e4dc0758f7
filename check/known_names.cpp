#include "check/known_names.hpp"

namespace harness::check {
namespace {

std::string bare_letters(std::string_view name) {
  std::string letters = base::lower(name.substr(0, 80));
  std::erase_if(letters, [](char c) { return c == '-' || c == '_'; });
  return letters;
}

bool is_one_slip_apart(const std::string& a, const std::string& b) {
  const auto [first, other] = std::ranges::mismatch(a, b);
  std::string swapped = a;
  if (const auto at = static_cast<std::size_t>(first - a.begin()); at + 1 < a.size()) {
    std::swap(swapped[at], swapped[at + 1]);
  }
  return a.size() > 3 && (swapped == b || base::edit_distance(a, b) == 1);
}

}  // namespace

std::optional<Slip> slip_for(std::string_view name, const Strings& known) {
  const std::string letters = bare_letters(name);
  std::optional<Slip> slip;
  for (const std::string& candidate : known) {
    const std::string wanted = bare_letters(candidate);
    if (wanted == letters) {
      return Slip{candidate, true};
    }
    if (!slip && is_one_slip_apart(letters, wanted)) {
      slip = Slip{candidate, false};
    }
  }
  return slip;
}

std::string did_you_mean(const std::optional<Slip>& slip) {
  return slip ? fmt::format("; did you mean `{}`?", slip->meant) : "";
}

}  // namespace harness::check
