#include <chrono>

#include "base/os/system.hpp"

namespace harness::base {
namespace {

// What follows the seconds of a time: a fraction, then `Z`, `+01:30` or nothing.
std::optional<std::chrono::minutes> zone_offset(std::string_view text) {
  if (text.starts_with('.')) {
    text.remove_prefix(std::min(text.find_first_not_of("0123456789", 1), text.size()));
  }
  if (is_one_of(text, {"", "Z", "z"})) {
    return std::chrono::minutes(0);
  }
  if (text.size() != 6 || !contains("+-", text[0]) || text[3] != ':') {
    return std::nullopt;
  }
  const auto hours = parse_integer(text.substr(1, 2));
  const auto minutes = parse_integer(text.substr(4));
  if (!hours || !minutes) {
    return std::nullopt;
  }
  return std::chrono::minutes((*hours * 60 + *minutes) * (text[0] == '-' ? -1 : 1));
}

}  // namespace

std::int64_t now_ns() {
  const auto since_epoch = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::nanoseconds>(since_epoch).count();
}

std::int64_t now() { return now_ns() / ns_per_second; }

std::string format_time(std::int64_t seconds) {
  using namespace std::chrono;
  const sys_seconds time{std::chrono::seconds(seconds)};
  const year_month_day date{floor<days>(time)};
  const hh_mm_ss clock{time - floor<days>(time)};
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count());
}

std::optional<std::int64_t> parse_time(std::string_view text) {
  using namespace std::chrono;
  if ((text.size() != 10 && text.size() < 19) || text[4] != '-' || text[7] != '-') {
    return std::nullopt;
  }
  bool valid = true;
  const auto field = [&](std::size_t at, std::size_t width, int most) {
    if (at >= text.size()) {
      return 0;  // a bare date
    }
    const auto value = parse_integer(text.substr(at, width));
    valid = valid && value && *value >= 0 && *value <= most;
    return static_cast<int>(value.value_or(0));
  };
  const year_month_day date = year(field(0, 4, 9999)) / field(5, 2, 12) / field(8, 2, 31);
  const seconds clock =
      hours(field(11, 2, 23)) + minutes(field(14, 2, 59)) + seconds(field(17, 2, 60));
  const auto offset = zone_offset(text.substr(std::min<std::size_t>(19, text.size())));
  if (!valid || !date.ok() || !offset) {
    return std::nullopt;
  }
  return (sys_days(date) + clock - *offset).time_since_epoch().count();
}

}  // namespace harness::base
