#pragma once

#include <stdexcept>
#include <string>
#include <tuple>

#include "policy/program.hpp"

// The binary form of policy values. A struct is its members in order, and a number a varint.
namespace harness::policy::codec {

inline auto members(Pattern& v) {
  return std::tie(v.kind, v.text, v.ignores_case, v.keywords, v.marks, v.except, v.ignoring,
                  v.word_size);
}
inline auto members(Condition& v) {
  return std::tie(v.kind, v.children, v.field, v.key, v.patterns, v.fact);
}
inline auto members(Rule& v) {
  return std::tie(v.id, v.pack, v.origin, v.when, v.kinds, v.verdict, v.reason, v.instead, v.brief,
                  v.trigger, v.repeats);
}
inline auto members(Example& v) {
  return std::tie(v.expected, v.origin, v.tool, v.input, v.given, v.trigger, v.trigger_text,
                  v.failures, v.host, v.permission_mode);
}
inline auto members(workspace::Given& v) {
  return std::tie(v.branch, v.files, v.links, v.dirty, v.staged, v.untracked, v.ignored, v.large,
                  v.unmerged, v.stash, v.empty);
}
inline auto members(ListEdit& v) { return std::tie(v.replaces, v.add, v.remove); }
inline auto members(Override& v) {
  return std::tie(v.target, v.origin, v.verdict, v.unless, v.observes);
}
inline auto members(Gate& v) { return std::tie(v.name, v.seats, v.command, v.is_review); }
inline auto members(Pack& v) { return std::tie(v.name, v.description); }
inline auto members(Settings& v) {
  return std::tie(v.owner, v.file, v.text_sum, v.packs, v.overrides, v.locked, v.no_allow,
                  v.observes, v.strict, v.log_allowed, v.dispatch_budget, v.gates);
}
inline auto members(IndexEntry& v) { return std::tie(v.rule, v.pack, v.needles); }
inline auto members(Option& v) { return std::tie(v.name, v.spellings, v.takes); }
inline auto members(ArgumentUse& v) {
  return std::tie(v.verb, v.from, v.fallback, v.only_if, v.unless, v.args, v.extract, v.language,
                  v.output, v.recursive, v.remote, v.files, v.before);
}
inline auto members(Program& v) {
  return std::tie(v.name, v.style, v.options_first, v.takes_target_first, v.has_subcommands,
                  v.is_complete, v.options, v.implies, v.last, v.positional, v.uses, v.model);
}
inline auto members(std::pair<std::string, std::string>& v) { return std::tie(v.first, v.second); }

template <typename T>
concept Number = std::is_integral_v<T> || std::is_enum_v<T>;

// One traversal serves both directions: `Direction` either records each leaf or fills it in.
template <typename Direction, typename T>
void visit(Direction& direction, T& value) {
  if constexpr (Number<T>) {
    value = static_cast<T>(direction.number(static_cast<std::uint64_t>(value)));
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    direction.text(value);
  } else if constexpr (requires { value.has_value(); }) {
    if (direction.number(value.has_value()) != 0) {
      visit(direction, value ? *value : value.emplace());
    }
  } else if constexpr (requires { value.resize(0); }) {
    value.resize(direction.number(value.size()));
    for (auto& item : value) {
      visit(direction, item);
    }
  } else {
    std::apply([&](auto&... member) { (visit(direction, member), ...); }, members(value));
  }
}

struct Encoder {
  std::string bytes;

  std::uint64_t number(std::uint64_t value) {
    std::uint64_t rest = value;
    for (; rest >= 0x80; rest >>= 7U) {
      bytes += static_cast<char>(rest | 0x80U);
    }
    bytes += static_cast<char>(rest);
    return value;
  }
  void text(std::string_view value) {
    number(value.size());
    bytes += value;
  }
};

struct Decoder {
  std::string_view bytes;

  std::uint64_t number(std::uint64_t /*present*/) {
    if (!bytes.empty() && static_cast<unsigned char>(bytes.front()) < 0x80) {
      const auto small = static_cast<unsigned char>(bytes.front());
      bytes.remove_prefix(1);
      return small;
    }
    return long_number();
  }
  std::uint64_t long_number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
      const auto byte = static_cast<unsigned char>(bytes.front());
      bytes.remove_prefix(1);
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) {
        return value;
      }
    }
    throw std::runtime_error("a compiled policy is damaged");
  }
  // Where it lies.
  std::string_view next_text() {
    const std::size_t size = number(0);
    const std::string_view value = bytes.substr(0, size);
    bytes.remove_prefix(value.size());
    return value;
  }
  void text(std::string_view& value) { value = next_text(); }
  void text(std::string& value) {
    if (const std::string_view stored = next_text(); !stored.empty()) {
      value = stored;
    }
  }
};

template <typename T>
std::string encode(T value) {
  Encoder encoder;
  visit(encoder, value);
  return std::move(encoder.bytes);
}

template <typename T>
T decode(std::string_view bytes) {
  Decoder decoder{bytes};
  T value{};
  visit(decoder, value);
  return value;
}

}  // namespace harness::policy::codec
