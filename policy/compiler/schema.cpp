#include "policy/compiler/schema.hpp"

#include "policy/compiler/checks.hpp"
#include "policy/compiler/compile.hpp"

namespace harness::policy {
namespace {

using Members = std::vector<Json::Member>;

Json ref(std::string_view name) {
  return Json::object({{"$ref", fmt::format("#/definitions/{}", name)}});
}
Json type(const char* name) { return Json::object({{"type", name}}); }
Json any_of(std::vector<Json> choices) {
  return Json::object({{"anyOf", Json::array(std::move(choices))}});
}
Json one_of(const Strings& names) { return Json::object({{"enum", names}}); }
Json array_of(Json item) {
  return Json::object({{"type", Strings{"array", "null"}}, {"items", std::move(item)}});
}
Json one_or_more(const Json& item) { return any_of({item, array_of(item)}); }
Json map_of(Json value, Members known = {}) {
  return Json::object({{"type", Strings{"object", "null"}},
                       {"properties", Json::object(std::move(known))},
                       {"additionalProperties", std::move(value)}});
}
Json record(Members members) { return map_of(false, std::move(members)); }

// Beside a `$ref`, draft 7 ignores other keys.
Json described(std::string_view description, Json schema) {
  return Json::object({{"description", description}, {"allOf", Json::array({std::move(schema)})}});
}

template <typename Enum>
Json term() {
  std::vector<Json> choices;
  for (const Term& each : terms<Enum>()) {
    choices.push_back(Json::object({{"const", each.name}, {"description", each.meaning}}));
  }
  return any_of(std::move(choices));
}

Json scalar() { return Json::object({{"type", Strings{"string", "number", "boolean"}}}); }

Json patterns() {
  return one_or_more(any_of({scalar(), record({{"glob", ref("texts")},
                                               {"regex", ref("texts")},
                                               {"list", ref("texts")},
                                               {"longer_than", type("integer")},
                                               {"word_size", type("integer")},
                                               {"ignore_case", type("boolean")},
                                               {"except", ref("patterns")},
                                               {"ignoring", ref("patterns")}})}));
}

Json condition() {
  Members members = {{"all", ref("conditions")},
                     {"any", ref("conditions")},
                     {"not", ref("conditions")},
                     {"fact", described("All of these hold.", one_or_more(term<Fact>()))}};
  for (const Term& field : terms<Field>()) {
    const bool keyed = is_keyed(from_name<Field>(field.name).value());
    members.push_back(
        {std::string(field.name),
         described(field.meaning, keyed ? map_of(ref("patterns")) : ref("patterns"))});
  }
  return record(std::move(members));
}

Json given() {
  const Json files = one_or_more(any_of({scalar(), map_of(scalar())}));
  Members members = {{"branch", scalar()},
                     {"files", files},
                     {"links", files},
                     {"stash", type("boolean")},
                     {"empty", type("boolean")}};
  for (const char* key : {"dirty", "staged", "untracked", "ignored", "large", "unmerged"}) {
    members.push_back({key, ref("texts")});
  }
  return record(std::move(members));
}

Json rule() {
  const Json example = any_of({type("string"),
                               record({{"command", type("string")},
                                       {"tool", type("string")},
                                       {"input", type("object")},
                                       {"output", type("string")},
                                       {"failures", type("integer")},
                                       {"host", type("string")},
                                       {"permission_mode", type("string")},
                                       {"given", ref("given")}}),
                               ref("given")});
  Members examples = {{"given", ref("given")}};
  for (const auto& verdict : names_of<Verdict>()) {
    examples.push_back({verdict, one_or_more(example)});
  }
  Json schema =
      record({{"id", type("string")},
              {"on", term<Trigger>()},
              {"when", ref("condition")},
              {"unless", ref("conditions")},
              {"verdict", ref("verdict")},
              {"reason", type("string")},
              {"instead", type("string")},
              {"brief", described("Told to the agent when a session starts.", type("string"))},
              {"repeat", described("Give this advice every time.", type("boolean"))},
              {"locked", type("boolean")},
              {"examples", record(std::move(examples))}});
  schema.set("required", Strings{"id", "verdict"});
  schema.set("anyOf", Json::array({Json::object({{"required", Strings{"when"}}}),
                                   Json::object({{"required", Strings{"on"}}})}));
  return schema;
}

Json program() {
  Members verbs;
  for (const Term& verb : terms<Verb>()) {
    verbs.push_back(
        {std::string(verb.name),
         described(verb.meaning, verb.name == "outputs" ? term<Output>() : ref("texts"))});
  }
  Members action = {{"or", ref("texts")},           {"if", ref("texts")},
                    {"unless", ref("texts")},       {"args", ref("patterns")},
                    {"extract", ref("patterns")},   {"language", term<Language>()},
                    {"recursive", type("boolean")}, {"remote", type("boolean")},
                    {"files", ref("texts")},        {"before", ref("texts")}};
  base::append(action, verbs);
  Members members = {{"aliases", ref("texts")},
                     {"style", term<Style>()},
                     {"target_first", type("boolean")},
                     {"options_first", type("boolean")},
                     {"complete", type("boolean")},
                     {"implies", ref("texts")},
                     {"last", ref("texts")},
                     {"positional", ref("texts")},
                     {"operands", record(verbs)},
                     {"effects", array_of(record(std::move(action)))},
                     {"outputs", term<Output>()},
                     {"model", one_of(names_of<Model>())},
                     {"subcommands", map_of(ref("program"))}};
  for (const char* key : {"flags", "options", "attached", "pairs"}) {
    members.push_back({key, map_of(ref("texts"))});
  }
  return record(std::move(members));
}

Json checks() {
  Members members;
  for (const auto& [id, requirement] : all_checks()) {
    members.push_back({std::string(id), described(requirement, one_of(check_level_names()))});
  }
  return record(std::move(members));
}

}  // namespace

Json policy_schema(const Layer& builtin) {
  Strings packs;
  Members overrides;
  Members lists;
  for (const Pack& pack : builtin.packs()) {
    packs.push_back(pack.name);
    overrides.push_back({pack.name, described(pack.description, ref("override"))});
  }
  for (std::uint32_t number = 0; number < builtin.rule_count(); ++number) {
    overrides.push_back({builtin.rule(number).id, ref("override")});
  }
  for (const auto& name : builtin.list_names()) {
    lists.push_back({name, ref("list")});
  }
  Json schema = Json::object({{"$schema", "http://json-schema.org/draft-07/schema#"},
                              {"$comment", "The policy of harness"}});
  const Json top = record({
      {"version", Json::object({{"const", format_version}})},
      {"requires", described("The oldest release of harness that can read this file.", scalar())},
      {"extends", described("Files whose policy comes before this one's.", ref("texts"))},
      {"mode",
       described("`observe` only logs what would be stopped.", one_of({"observe", "enforce"}))},
      {"no_allow", described("Locked, and closed to `harness allow`. Only for the organisation.",
                             ref("texts"))},
      {"packs", described("Adds to the packs that are on by default.", one_or_more(one_of(packs)))},
      {"strict", described("Ask about every word that cannot be known.", type("boolean"))},
      {"log_allowed", described("Log allowed calls too.", type("boolean"))},
      {"locked", described("Rules, packs and lists that no later layer loosens.", ref("texts"))},
      {"lists", map_of(ref("list"), std::move(lists))},
      {"overrides", map_of(ref("override"), std::move(overrides))},
      {"dispatch_budget", described("How many dispatches a task may have.", type("integer"))},
      {"gates", map_of(record({{"seats", ref("texts")},
                               {"command", type("string")},
                               {"kind", one_of({"review", "suite"})}}))},
      {"checks", described("What harness-check makes of each check.", checks())},
      {"learn", record({{"draft_at_stop", described("Draft rules in the background after a turn.",
                                                    type("boolean"))}})},
      {"undo", described("The bounds of the checkpoint store. Only in the user's policy.",
                         record({{"keep_days", type("integer")}, {"max_mib", type("integer")}}))},
      {"figures",
       map_of(
           record({{"command", type("string")}, {"quoted", ref("texts")}, {"in", ref("texts")}}))},
      {"programs", map_of(ref("program"))},
      {"rules", array_of(rule())},
  });
  base::append(schema.members(), top.members());
  const Json list_edit =
      record({{"add", ref("patterns")}, {"remove", ref("patterns")}, {"locked", type("boolean")}});
  const Json new_verdict = one_of({"allow", "advise", "ask", "deny", "observe", "enforce"});
  const Json full_override = record(
      {{"verdict", new_verdict}, {"unless", ref("conditions")}, {"locked", type("boolean")}});
  schema.set("definitions", Json::object({{"texts", one_or_more(scalar())},
                                          {"verdict", term<Verdict>()},
                                          {"patterns", patterns()},
                                          {"condition", condition()},
                                          {"conditions", one_or_more(ref("condition"))},
                                          {"given", given()},
                                          {"list", any_of({ref("patterns"), list_edit})},
                                          {"override", any_of({new_verdict, full_override})},
                                          {"program", program()}}));
  return schema;
}

}  // namespace harness::policy
