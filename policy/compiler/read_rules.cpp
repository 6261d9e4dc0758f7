#include "policy/compiler/reader.hpp"

namespace harness::policy {
namespace {

using Kinds = std::vector<EffectKind>;

// The kinds of effect that a test is about, and how firmly: `writes` outranks `run`, which any
// effect of a command can satisfy, and that outranks `tool`, which all can.
struct Reach {
  int firmness = 0;
  Kinds kinds = {EffectKind::tool};
};

Reach reach_of(Field field) {
  using enum EffectKind;
  switch (field) {
    case Field::tool:
    case Field::input:
      return {2, {tool}};
    case Field::branch:
    case Field::gates:
    case Field::output:
    case Field::prompt:
    case Field::source:
    case Field::script:
    case Field::via:
    case Field::database:
    case Field::seat:
    case Field::host:
    case Field::permission_mode:
      return {};
    case Field::added:
      return {4, {writes, commits}};
    case Field::content:
      return {1, {tool, writes}};
    case Field::run:
    case Field::args:
    case Field::flags:
    case Field::options:
    case Field::variables:
    case Field::wrapper:
      return {3, {run}};
    case Field::path:
    case Field::to:
    case Field::file_content:
      return {4, {reads, writes, deletes, discards, stages}};
    case Field::subject:
    case Field::message:
      return {5, {commits}};
    default:
      return {5, {effect_of(field).value()}};
  }
}

Reach reach_of(const Condition& condition) {
  if (condition.kind == Condition::Kind::test) {
    return reach_of(condition.field);
  }
  if (condition.children.empty() || condition.kind == Condition::Kind::none) {
    return {};
  }
  Reach reach{-1, {}};
  for (const Condition& child : condition.children) {
    const Reach part = reach_of(child);
    if (condition.kind == Condition::Kind::any) {
      reach.firmness = std::max(reach.firmness, part.firmness);
      std::ranges::for_each(part.kinds, [&](auto kind) { base::append_once(reach.kinds, kind); });
    } else if (part.firmness > reach.firmness) {
      reach = part;
    }
  }
  return reach;
}

constexpr bool has_call(Trigger trigger) {
  return trigger != Trigger::prompt && trigger != Trigger::session_start &&
         trigger != Trigger::stop;
}

// What comes with a trigger.
constexpr std::optional<Field> text_field_of(Trigger trigger) {
  switch (trigger) {
    case Trigger::after_call:
    case Trigger::failure:
    case Trigger::secret_output:
      return Field::output;
    case Trigger::prompt:
      return Field::prompt;
    case Trigger::session_start:
      return Field::source;
    case Trigger::before_call:
    case Trigger::stop:
      break;
  }
  return std::nullopt;
}

// A rule that could never do what it says is an error.
void check_trigger(const Reader& reader, const Yaml& node, const Rule& rule) {
  const bool can_deny = rule.trigger == Trigger::prompt || rule.trigger == Trigger::stop;
  const bool needs_call = rule.verdict == Verdict::ask || rule.verdict == Verdict::approve ||
                          (rule.verdict == Verdict::deny && !can_deny);
  if (rule.trigger != Trigger::before_call && needs_call) {
    reader.fail(*node.find("verdict"),
                fmt::format("with `on: {}` there is no call to stop; use {}`advise`",
                            name_of(rule.trigger), can_deny ? "`deny` or " : ""));
  }
  for (const Trigger trigger : {Trigger::failure, Trigger::prompt, Trigger::session_start}) {
    const Field field = text_field_of(trigger).value_or(Field::output);
    if (text_field_of(rule.trigger) != field && looks_at(rule.when, field)) {
      reader.fail(node, fmt::format("`{}` needs `on: {}{}", name_of(field), name_of(trigger),
                                    trigger == Trigger::failure ? "` or `on: after-call`" : "`"));
    }
  }
  if (!has_call(rule.trigger) && !base::has(rule.kinds, EffectKind::tool)) {
    reader.fail(node,
                fmt::format("with `on: {}` there is no call to match", name_of(rule.trigger)));
  }
}

Json to_json(const Reader& reader, const Yaml& node) {
  if (node.is_scalar()) {
    const std::string& text = reader.text(node);
    return text == "true" || text == "false" ? Json(text == "true") : Json(text);
  }
  Json value = node.is_sequence() ? Json::array() : Json::object();
  for (std::size_t i = 0; i < node.items.size(); ++i) {
    if (node.is_map()) {
      value.set(node.keys[i].text, to_json(reader, node.items[i]));
    } else {
      value.push(to_json(reader, node.items[i]));
    }
  }
  return value;
}

workspace::Given::Texts read_files(const Reader& reader, const Yaml* node) {
  workspace::Given::Texts files;
  for (const Yaml& item : node != nullptr ? Reader::one_or_more(*node) : std::span<const Yaml>()) {
    if (!item.is_map()) {
      files.emplace_back(reader.text(item), "made up\n");
    }
    for (std::size_t i = 0; i < item.keys.size(); ++i) {
      files.emplace_back(item.keys[i].text, reader.text(item.items[i]));
    }
  }
  return files;
}

Example read_example(const Reader& reader, const Yaml& node, Example example) {
  example.origin = reader.origin(node);
  if (example.trigger == Trigger::stop) {
    example.input = "{}";
    example.given = read_given(reader, node);
    return example;
  }
  if (!has_call(example.trigger)) {
    example.input = "{}";
    example.trigger_text = reader.text(node);
    return example;
  }
  example.tool = "Bash";
  const Yaml* command = &node;
  if (node.is_map()) {
    reader.map(node, {"command", "tool", "input", "given", "output", "failures", "host",
                      "permission_mode"});
    example.host = reader.text(node, "host");
    example.permission_mode = reader.text(node, "permission_mode");
    example.trigger_text = reader.text(node, "output");
    if (const Yaml* failures = node.find("failures")) {
      example.failures = reader.count(*failures);
    }
    command = node.find("command");
    if (const Yaml* tool = node.find("tool")) {
      example.tool = reader.text(*tool);
    }
    if (const Yaml* given = node.find("given")) {
      example.given = read_given(reader, *given);
    }
    if (command == nullptr && node.find("tool") == nullptr) {
      reader.fail(node, "an example needs a `command`, or a `tool` and its `input`");
    }
  }
  const Yaml* given_input = node.find("input");
  Json input = given_input != nullptr ? to_json(reader, reader.map(*given_input)) : Json::object();
  if (command != nullptr) {
    input.set("command", reader.text(*command));
  }
  example.input = input.dump();
  return example;
}

std::vector<Example> read_examples(const Reader& reader, const Yaml& node, Trigger trigger) {
  reader.map(node, {"deny", "ask", "advise", "allow", "approve", "given"});
  Example shared;
  shared.trigger = trigger;
  if (const Yaml* given = node.find("given")) {
    shared.given = read_given(reader, *given);
  }
  std::vector<Example> examples;
  for (std::size_t i = 0; i < node.keys.size(); ++i) {
    if (const auto expected = from_name<Verdict>(node.keys[i].text)) {
      shared.expected = *expected;
      for (const Yaml& item : Reader::one_or_more(node.items[i])) {
        examples.push_back(read_example(reader, item, shared));
      }
    }
  }
  return examples;
}

bool is_valid_id(std::string_view id) {
  return !id.empty() && std::ranges::all_of(id, [](char c) {
    return base::is_word_char(c) || base::contains("-./:", c);
  });
}

}  // namespace

workspace::Given read_given(const Reader& reader, const Yaml& node) {
  reader.map(node, {"branch", "files", "links", "dirty", "staged", "untracked", "ignored", "large",
                    "unmerged", "stash", "empty"});
  workspace::Given given{.files = read_files(reader, node.find("files")),
                         .links = read_files(reader, node.find("links")),
                         .dirty = reader.texts(node, "dirty"),
                         .staged = reader.texts(node, "staged"),
                         .untracked = reader.texts(node, "untracked"),
                         .ignored = reader.texts(node, "ignored"),
                         .large = reader.texts(node, "large"),
                         .unmerged = reader.texts(node, "unmerged"),
                         .stash = reader.boolean(node, "stash").value_or(false),
                         .empty = reader.boolean(node, "empty").value_or(false)};
  if (const Yaml* branch = node.find("branch")) {
    given.branch = reader.text(*branch);
  }
  return given;
}

void read_rule(Reader& reader, const Yaml& node, const std::string& pack, Draft& draft) {
  reader.map(node, {"id", "on", "when", "unless", "verdict", "reason", "instead", "brief", "repeat",
                    "locked", "examples"});
  const Yaml* on = node.find("on");
  const Trigger trigger =
      on != nullptr ? reader.term<Trigger>(*on, "trigger") : Trigger::before_call;
  const bool is_unconditional = trigger != Trigger::before_call && node.find("when") == nullptr;
  Rule rule{.id = reader.text(reader.required(node, "id")),
            .pack = pack,
            .origin = reader.origin(node),
            .when = is_unconditional ? Condition()
                                     : read_condition(reader, reader.required(node, "when")),
            .verdict = reader.term<Verdict>(reader.required(node, "verdict"), "verdict"),
            .instead = std::string(base::trim(reader.text(node, "instead"))),
            .brief = std::string(base::trim(reader.text(node, "brief"))),
            .trigger = trigger,
            .repeats = reader.boolean(node, "repeat").value_or(false)};
  if (!is_valid_id(rule.id)) {
    reader.fail(*node.find("id"), "an id has only letters, digits and `-_./:`");
  }
  if (rule.verdict == Verdict::approve) {
    rule.reason = base::trim(reader.text(node, "reason"));
  } else if (rule.verdict != Verdict::allow) {
    rule.reason = base::trim(reader.text(reader.required(node, "reason")));
  }
  rule.kinds = reach_of(rule.when).kinds;
  if (const Yaml* unless = node.find("unless")) {
    Condition none{Condition::Kind::none};
    for (const Yaml& exception : Reader::one_or_more(*unless)) {
      none.children.push_back(read_condition(reader, exception));
    }
    rule.when = {Condition::Kind::all, {std::move(rule.when), std::move(none)}};
  }
  check_trigger(reader, node, rule);
  if (reader.boolean(node, "locked").value_or(false)) {
    draft.settings.locked.push_back(rule.id);
  }
  const Yaml* examples = node.find("examples");
  draft.examples.emplace_back();
  if (examples != nullptr) {
    draft.examples.back() = read_examples(reader, *examples, rule.trigger);
  }
  draft.rules.push_back(std::move(rule));
}

}  // namespace harness::policy
