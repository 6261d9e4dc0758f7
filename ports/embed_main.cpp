// A build step: harness_embed_hosts OUTPUT.cpp HOST.yaml...
//
// Writes each description as a constant `HostSpec`, so that the hook parses nothing.

#include <functional>

#include "base/formats/json.hpp"
#include "base/os/file.hpp"
#include "base/os/system.hpp"
#include "policy/compiler/reader.hpp"

namespace harness::ports {
namespace {

using base::Yaml;

struct Description {
  policy::Reader reader;
  Yaml root;
};

// Spells the nodes of one description as C++ initialisers.
class SpecWriter {
 public:
  // The arrays that an initialiser points to are added to `arrays`.
  SpecWriter(const policy::Reader& reader, Strings& arrays) : reader_(reader), arrays_(arrays) {}

  std::string host(const Yaml& root) {
    const Form pairs = table("KeyValue", text_);
    return record(
        {{"host", text_},
         {"title", text_},
         {"like", nullptr},
         {"aliases", names_},
         {"is_default", flag_},
         {"is_always_ported", flag_},
         {"signs", names_},
         {"program", text_},
         {"marks", list("Mark", mark())},
         {"instructions", text_},
         {"settings", settings()},
         {"entries", entries()},
         {"payload", payload()},
         {"events", table("EventSpec", enumerator("EventKind"))},
         {"asks_at", names_},
         {"replaces_output_at", names_},
         {"subscriptions", pairs},
         {"replies", replies()},
         {"tools", named_records("ToolSpec", tool_members())},
         {"mcp", record({{"prefix", text_}, {"separator", text_}, {"splits_at_last", flag_}})},
         {"path_prefixes", names_},
         {"seats", pairs},
         {"command_keys", names_},
         {"folder_keys", names_},
         {"inert_tools", names_},
         {"unseen_tools", names_},
         {"guarded", list("GuardedCalls", record({{"names", names_}, {"covers", names_}}))},
         {"transcripts", record({{"folders", names_}, {"can_be_forked", flag_}})},
         {"trials", list("TrialSpec", trial())},
         {"notes", record({{"found", text_},
                           {"registered", text_},
                           {"registered_for_user", text_},
                           {"scaffolded", text_},
                           {"project_only", text_}})}})(root);
  }

 private:
  using Form = std::function<std::string(const Yaml&)>;

  // In the order of the struct.
  struct Member {
    std::string key;
    Form form;              // null for a key that the struct does not keep
    std::string type = {};  // for an alternative of the member `action`
  };
  using Members = std::vector<Member>;

  Form mark() {
    return record({{"has", names_}, {"lacks", names_}, {"events", names_}, {"variable", text_}});
  }

  Form replies() {
    return record({{"deny", json_},
                   {"denies_with_success", flag_},
                   {"deny_on_windows", text_},
                   {"ask", json_},
                   {"approve", json_},
                   {"refuse_prompt", json_},
                   {"send_back", json_},
                   {"notice", json_},
                   {"pass", json_},
                   {"advice", json_},
                   {"note", json_},
                   {"replace", json_}});
  }

  Form trust() {
    return record({{"file", text_},
                   {"list", text_},
                   {"not_needed", key_value()},
                   {"needed", key_value()},
                   {"variable", text_},
                   {"fix", text_}});
  }

  Form settings() {
    return record({{"format", enumerator("SettingsFormat")},
                   {"takes_comments", flag_},
                   {"is_ours_alone", flag_},
                   {"reads_whole_folder", flag_},
                   {"project", text_},
                   {"local", text_},
                   {"user", text_},
                   {"managed", text_},
                   {"folder", text_},
                   {"folder_variable", text_},
                   {"beside", names_},
                   {"others", names_},
                   {"guarded", names_},
                   {"off_switch", key_value()},
                   {"off_list", text_},
                   {"trust", trust()},
                   {"holds_permissions", flag_},
                   {"veto_rule", text_},
                   {"blanked_for_rules", table("KeyValue", text_)},
                   {"unread", table("KeyValue", text_)}});
  }

  Form entries() {
    const Members bad_key = {
        {"id", text_}, {"problem", text_}, {"fix", text_}, {"hides_calls", flag_}};
    return record({{"are_flat", flag_},
                   {"are_bare", flag_},
                   {"start_at_root", flag_},
                   {"header", table("KeyValue", text_)},
                   {"fixed", table("KeyValue", text_)},
                   {"command_key", text_},
                   {"powershell_key", text_},
                   {"runs_in_cmd", flag_},
                   {"timeout_key", text_},
                   {"counts_milliseconds", flag_},
                   {"fail_closed", key_value()},
                   {"matcher_separators", text_},
                   {"project_variable", text_},
                   {"takes_args", flag_},
                   {"bad_keys", named_records("BadKey", bad_key)},
                   {"only_keys", names_},
                   {"all_events", names_},
                   {"tool_events", names_},
                   {"matcher_choices", table("KeyValue", text_)},
                   {"unset_variables", names_},
                   {"plugin_variable", text_},
                   {"quotes_variables", flag_},
                   {"guesses_milliseconds", flag_}});
  }

  Form payload() {
    Members members;
    for (const char* key : {"event",   "cwd",          "roots",           "session", "transcript",
                            "seat",    "agent",        "permission_mode", "call_id", "moment",
                            "tool",    "input",        "text_input",      "can_ask", "output",
                            "failure", "status_text",  "is_interrupt",    "prompt",  "source",
                            "file",    "final_message"}) {
      const bool is_text = base::is_one_of(key, {"text_input", "status_text"});
      members.push_back({key, is_text ? text_ : names_});
    }
    return record(std::move(members));
  }

  Members tool_members() {
    const Member path{"path", names_};
    return {
        {"when", key_value()},
        {"as", text_},
        {"each", names_},
        {"each_url", text_},
        {"commands", text_},
        {"input", table("Renaming", names_)},
        {"drops", names_},
        {"adds", table("KeyValue", text_)},
        {"folder", names_},
        {"shell", record({{"command", names_}, {"unless", text_}, {"is_powershell", flag_}}),
         "ShellKeys"},
        {"read", record({path}), "ReadKeys"},
        {"write", record({path, {"content", names_}}), "WriteKeys"},
        {"edit",
         record({path, {"from", text_}, {"to", names_}, {"everywhere", text_}, {"list", text_}}),
         "EditKeys"},
        {"delete", record({path}), "DeleteKeys"},
        {"search",
         record({{"pattern", text_},
                 {"path", text_},
                 {"globs", text_},
                 {"type", text_},
                 {"ignores_case", text_},
                 {"is_literal", text_},
                 {"takes_ignored", text_},
                 {"shows_lines", key_value()}}),
         "SearchKeys"},
        {"patch", record({{"text", names_}}), "PatchKeys"},
        {"dispatch",
         record({{"seat", text_}, {"brief", text_}, {"model", text_}, {"default_seat", text_}}),
         "DispatchKeys"},
        {"fetch", record({{"url", names_}}), "FetchKeys"}};
  }

  Form trial() {
    return record({{"name", text_}, {"tool", text_}, {"input", key_value()}, {"rule", text_}});
  }

  Form key_value() { return record({{"key", text_}, {"value", text_}}); }

  // The compiler refuses one that does not exist.
  Form enumerator(const char* type) {
    return [this, type](const Yaml& node) {
      return fmt::format("{}::{}", type, base::replace_all(reader_.text(node), "-", "_"));
    };
  }

  // The members that a map has, as designated initialisers.
  [[nodiscard]] Strings initialisers(const Yaml& node, const Members& members) const {
    Strings keys;
    std::ranges::transform(members, std::back_inserter(keys), &Member::key);
    reader_.map(node, keys);

    Strings parts;
    for (const auto& [key, form, type] : members) {
      if (const Yaml* value = node.find(key); value != nullptr && form) {
        parts.push_back(
            fmt::format(".{} = {}{}", type.empty() ? key : "action", type, form(*value)));
      }
    }
    return parts;
  }

  Form record(Members members) {
    return [this, all = std::move(members)](const Yaml& node) {
      return braced(initialisers(node, all));
    };
  }

  // `{a: {...}, b: [{...}, {...}]}`, where each key is the member `name`.
  Form named_records(const char* type, Members members) {
    return [this, type, all = std::move(members)](const Yaml& node) {
      Strings items;
      for (std::size_t i = 0; i < reader_.map(node).keys.size(); ++i) {
        for (const Yaml& item : policy::Reader::one_or_more(node.items[i])) {
          Strings parts = {".name = " + text_(node.keys[i])};
          base::append(parts, initialisers(item, all));
          items.push_back(braced(parts));
        }
      }
      return array(type, items);
    };
  }

  // `{a: 1, b: 2}`, as pairs.
  Form table(const char* type, Form value) {
    return [this, type, form = std::move(value)](const Yaml& node) {
      Strings items;
      for (std::size_t i = 0; i < reader_.map(node).keys.size(); ++i) {
        items.push_back(braced({text_(node.keys[i]), form(node.items[i])}));
      }
      return array(type, items);
    };
  }

  Form list(const char* type, Form item) {
    return [this, type, form = std::move(item)](const Yaml& node) {
      Strings items;
      std::ranges::transform(policy::Reader::one_or_more(node), std::back_inserter(items), form);
      return array(type, items);
    };
  }

  static std::string braced(const Strings& parts) {
    return fmt::format("{{{}}}", base::join(parts, ", "));
  }

  std::string array(const char* type, const Strings& items) {
    if (items.empty()) {
      return "{}";
    }
    std::string name = fmt::format("array_{}", arrays_.size());
    arrays_.push_back(fmt::format("constexpr {} {}[] = {};\n", type, name, braced(items)));
    return name;
  }

  const policy::Reader& reader_;
  Strings& arrays_;
  // JSON's escapes are among those of C++.
  Form text_ = [this](const Yaml& node) { return Json(reader_.text(node)).dump(); };
  Form flag_ = [this](const Yaml& node) { return fmt::format("{}", reader_.boolean(node)); };
  Form names_ = list("std::string_view", text_);
  Form json_ = [this](const Yaml& node) {
    if (node.text.empty()) {
      return text_(node);
    }
    const auto value = base::parse_json(node.text);
    if (!value) {
      reader_.fail(node, value.error().message);
    }
    return Json(value->dump()).dump();
  };
};

// Gives `map` the member `key` of `model`: all of it, or of a map those keys that it lacks.
void inherit(Yaml& map, const Yaml& model, std::string_view key) {
  const Yaml* theirs = model.find(key);
  const Yaml* own_key = base::find_by(map.keys, &Yaml::text, key);
  if (theirs == nullptr) {
    return;
  }
  if (own_key == nullptr) {
    map.keys.push_back({.type = Yaml::Type::scalar, .text = std::string(key)});
    map.items.push_back(*theirs);
    return;
  }
  Yaml& own = map.items[static_cast<std::size_t>(own_key - map.keys.data())];
  for (std::size_t i = 0; i < theirs->keys.size(); ++i) {
    if (own.find(theirs->keys[i].text) == nullptr) {
      own.keys.push_back(theirs->keys[i]);
      own.items.push_back(theirs->items[i]);
    }
  }
}

void inherit_from_model(Description& host, std::span<const Description> earlier) {
  const Yaml* like = host.root.find("like");
  if (like == nullptr) {
    return;
  }
  const Description* model = base::find_first(earlier, [&](const Description& it) {
    return it.reader.text(it.root, "host") == like->text;
  });
  if (model == nullptr) {
    host.reader.fail(*like, "`like` must name the default host, or one that sorts before this one");
  }
  for (const char* key : {"payload", "events", "replies", "trials"}) {
    inherit(host.root, model->root, key);
  }
}

Result<std::vector<Description>> read_descriptions(std::span<char*> files) {
  std::vector<Description> hosts;
  for (const char* file : files) {
    const auto text = base::read_text_file(file);
    HARNESS_TRY(text);
    auto root = base::parse_yaml(*text).with_context(fmt::format("{}:", file));
    HARNESS_TRY(root);
    const bool is_default = root->find("is_default") != nullptr;
    hosts.insert(is_default ? hosts.begin() : hosts.end(),
                 {policy::Reader(file), *std::move(root)});
  }
  return hosts;
}

Result<> embed_hosts(const std::string& output, std::span<char*> files) try {
  auto hosts = read_descriptions(files);
  HARNESS_TRY(hosts);
  Strings arrays;
  Strings specs;
  for (Description& host : *hosts) {
    inherit_from_model(host, std::span(*hosts).first(specs.size()));
    specs.push_back(SpecWriter(host.reader, arrays).host(host.root));
  }
  return base::write_file(output, fmt::format(R"(#include "ports/host_spec.hpp"

namespace harness::ports {{
namespace {{
{}constexpr HostSpec specs[] = {{{}}};
}}

std::span<const HostSpec> host_specs() {{ return specs; }}
}}
)",
                                              base::join(arrays, ""), base::join(specs, ",\n")));
} catch (const policy::Invalid& error) {
  return Error{error.what()};
}

}  // namespace
}  // namespace harness::ports

int main(int count, char** arguments) {
  const std::span words(arguments, static_cast<std::size_t>(count));
  harness::Result<> done = harness::Error{"usage: OUTPUT.cpp HOST.yaml..."};
  if (words.size() > 2) {
    done = harness::ports::embed_hosts(words[1], words.subspan(2));
  }
  if (!done) {
    harness::base::write_stderr(done.error().message + "\n");
    return 1;
  }
  return 0;
}
