#include "sessions/learn/import.hpp"

#include "base/hash.hpp"
#include "check/cases/examples.hpp"
#include "policy/load.hpp"
#include "sessions/learn/policy_edit.hpp"
#include "sessions/learn/rule_text.hpp"

namespace harness::sessions::learn {
namespace {

// The same entry gets the same id each time, so a second import adds nothing.
std::string id_for(const ports::NativeRule& native) {
  std::string words = base::lower(native.text);
  std::ranges::replace_if(words, std::not_fn(base::is_word_char), ' ');
  const std::string name = base::join(base::split_words(words), "-").substr(0, 40);
  return fmt::format("imported.{}-{}", name,
                     base::checksum(native.verdict + native.text).substr(0, 4));
}

Json rule_for(const ports::NativeRule& native) {
  const auto& [when, example, harmless] = *native.translation;
  const char* usual = native.verdict == "ask" ? "`{command}` needs a person's approval here."
                                              : "`{command}` is not allowed here.";
  return Json::object({{"id", id_for(native)},
                       {"when", when},
                       {"verdict", native.verdict},
                       {"reason", base::or_else(native.reason, usual)},
                       {"examples", Json::object({{native.verdict, Json::array({example})},
                                                  {"allow", Json::array({harmless})}})}});
}

Result<> check_it_holds(const Json& rule) {
  const auto alone = policy::policy_from_text("rules:\n" + rules_text({rule}), "the rule");
  HARNESS_TRY(alone);
  const auto report = check::run_examples(*alone, 1);
  if (!report.failures.empty()) {
    return Error{fmt::format("the nearest rule does not hold for `{}`", report.failures[0].call)};
  }
  return {};
}

}  // namespace

Result<Import> import_rules(const Strings& files, const policy::Policy& present) {
  std::set<std::string> ids;
  for (const policy::ActiveRule* active : present.all_rules()) {
    ids.insert(active->rule.id);
  }
  Import done;
  for (const auto& file : files) {
    const auto natives = ports::read_native_rules(file);
    HARNESS_TRY(natives);
    for (const ports::NativeRule& native : *natives) {
      const Result<> holds =
          native.translation ? check_it_holds(rule_for(native)) : native.translation.error();
      if (!holds) {
        done.left.push_back({native.place, native.text, holds.error().message});
      } else if (ids.insert(id_for(native)).second) {
        done.rules.push_back(rule_for(native));
      } else {
        ++done.already_there;
      }
    }
  }
  return done;
}

std::string rules_text(const std::vector<Json>& rules) {
  std::string text;
  for (const Json& rule : rules) {
    const auto node = base::parse_yaml(rule.dump());
    const std::string lines = node ? block_text(*node) : "";
    text += fmt::format("  - {}\n", base::replace_all(base::trim(lines), "\n", "\n    "));
  }
  return text;
}

Result<std::string> with_rules(std::string bytes, const std::vector<Json>& rules) {
  for (const Json& rule : rules) {
    const auto node = base::parse_yaml(rule.dump());
    HARNESS_TRY(node);
    auto longer = with_rule(bytes, *node);
    HARNESS_TRY(longer);
    bytes = *std::move(longer);
  }
  return bytes;
}

}  // namespace harness::sessions::learn
