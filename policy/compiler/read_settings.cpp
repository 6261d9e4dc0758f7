#include "base/version.hpp"
#include "policy/compiler/compile.hpp"
#include "policy/compiler/reader.hpp"

namespace harness::policy {
namespace {

// `0.2` is 0.2.0. None for anything but one to three numbers.
std::optional<std::array<std::int64_t, 3>> parse_release(std::string_view text) {
  std::array<std::int64_t, 3> numbers{};
  const auto parts = base::split(text, '.');
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const auto number = base::parse_integer(parts[i]);
    if (i >= numbers.size() || !number || *number < 0) {
      return std::nullopt;
    }
    numbers.at(i) = *number;
  }
  return numbers;
}

}  // namespace

void check_versions(const Reader& reader, const Yaml& root) {
  if (const Yaml* needed = root.find("requires")) {
    const auto release = parse_release(reader.text(*needed));
    if (!release) {
      reader.fail(*needed, R"(`requires` takes the oldest release that will do, such as "0.2")");
    }
    if (release > parse_release(base::version())) {
      reader.fail(*needed, fmt::format("this policy needs harness {} or later, and this is {}, so "
                                       "upgrade it",
                                       needed->text, base::version()));
    }
  }
  const Yaml* version = root.find("version");
  if (version != nullptr && reader.count(*version) != format_version) {
    reader.fail(
        *version,
        fmt::format("policy version {} is not one that this harness reads; it reads version {}{}",
                    version->text, format_version,
                    reader.count(*version) > format_version ? ", so upgrade it" : ""));
  }
}

bool read_mode(const Reader& reader, const Yaml& node) {
  if (!base::is_one_of(reader.text(node), {"observe", "enforce"})) {
    reader.fail_unknown(node, "mode", {"observe", "enforce"});
  }
  return node.text == "observe";
}

void read_new_verdict(const Reader& reader, const Yaml& node, Override& change) {
  const Strings words = {"allow", "advise", "ask", "deny", "observe", "enforce"};
  if (!base::has(words, reader.text(node))) {
    reader.fail_unknown(node, "verdict", words);
  }
  change.verdict = from_name<Verdict>(node.text);
  if (!change.verdict) {
    change.observes = read_mode(reader, node);
  }
}

}  // namespace harness::policy
