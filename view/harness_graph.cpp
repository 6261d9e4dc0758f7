#include "view/harness_graph.hpp"

#include "base/path.hpp"
#include "check/prose.hpp"
#include "check/seat_tables.hpp"
#include "check/seat_traits.hpp"
#include "ports/all_hosts.hpp"
#include "view/code_graph.hpp"
#include "view/graph.hpp"
#include "view/wiring.hpp"

namespace harness::view {
namespace {

using Kind = check::Document::Kind;

constexpr const char* gate_node = "gate:merge-request";

std::string stem_of(std::string_view file) {
  const auto name = file.substr(file.rfind('/') + 1);
  return std::string(name.substr(0, name.rfind('.')));
}

// Each word that could be the name of a seat or a pack.
check::Names words_in(std::string_view text) {
  const Strings words = base::split_words(text, " \t\r\n`*_\"'()[]<>|,.;:/@+");
  return {words.begin(), words.end()};
}

Json description_of(const check::Document& document) {
  return base::shorten(document.matter.value("description"), 300);
}

Json process_tiers(const check::Document& document) {
  Json tiers = Json::array();
  for (const auto& table : document.tables) {
    for (const auto& [cells, line, offset, end] : table.rows) {
      if (table.column({"tier"}) == 0 && !table.column({"model"}) && cells.size() >= 4) {
        tiers.push(Json::object({{"tier", base::plain_text(cells[0].text)},
                                 {"change", cells[1].text},
                                 {"who", cells[2].text},
                                 {"adds", cells[3].text}}));
      }
    }
  }
  return tiers;
}

class Builder {
 public:
  explicit Builder(const check::Repository& repository) : repository_(repository) {}

  Json build(const std::vector<check::Task>& tasks) {
    graph_.add_node("human", "human", "Human", "");
    graph_.add_node(gate_node, "gate", "Merge request", "");
    graph_.add_edge(gate_node, "escalates", "human");
    for (const check::Document& document : repository_.documents) {
      add_document(document);
    }
    for (const auto& entry : base::list_folder(repository_.root + "/.claude/scripts")) {
      if (entry.kind != base::FileKind::folder) {
        graph_.add_node("script:" + stem_of(entry.name), "script", entry.name,
                        ".claude/scripts/" + entry.name);
      }
    }
    add_hooks();
    add_parked();
    add_modules();
    for (const check::Task& task : tasks) {
      add_task(task);
    }
    return graph_.as_json();
  }

 private:
  void add_document(const check::Document& document) {
    const std::string id = node_of(document);
    Json meta = Json::object({{"description", description_of(document)}});
    if (document.kind == Kind::seat) {
      add_seat(id, document, std::move(meta));
    } else if (document.kind == Kind::rule) {
      add_rule(id, document, std::move(meta));
    } else if (document.kind == Kind::command) {
      static const auto script = *base::Regex::compile(R"(\.claude/scripts/([\w-]+)\.\w+)");
      graph_.add_node(id, "command", "/" + document.name, document.file, meta);
      graph_.add_edge("human", "invokes", id);
      for (const auto& name : check::matches_in(document.text, script)) {
        graph_.add_edge(id, "runs", "script:" + name);
      }
    } else if (document.kind == Kind::skill) {
      const std::string folder = document.file.substr(0, document.file.rfind('/'));
      meta.set("own_agents",
               base::list_folder(fmt::format("{}/{}/agents", repository_.root, folder)).size());
      meta.set("own_scripts",
               base::list_folder(fmt::format("{}/{}/scripts", repository_.root, folder)).size());
      graph_.add_node(id, "skill", document.name, document.file, meta);
    } else if (document.kind == Kind::instruction) {
      add_instruction(id, document);
    }
  }

  void add_seat(const std::string& id, const check::Document& seat, Json meta) {
    const std::string model = seat.matter.value("model");
    meta.set("model", model.empty() ? "inherit" : model);
    meta.set("tools", seat.matter.list("tools"));
    if (const std::string effort = seat.matter.value("effort"); !effort.empty()) {
      meta.set("effort", effort);
    }
    if (const auto turns = base::parse_integer(seat.matter.value("maxTurns"))) {
      meta.set("maxTurns", *turns);
    }
    graph_.add_node(id, "agent", seat.name, seat.file, meta);
    if (check::is_reviewer(repository_.policy, seat.name)) {
      graph_.add_edge(id, "reviews", gate_node);
    }
    for (const auto& skill : check::skills_of(seat)) {
      graph_.add_edge(id, "uses", "skill:" + skill.first);
    }
    if (check::dispatches(seat)) {
      static const auto limit = *base::Regex::compile(R"((?:Agent|Task)\(([^)]*)\))");
      const std::string tools = base::join(seat.matter.list("tools"), ",");
      const auto only = limit.first_match(tools);
      for (const auto& name : only ? words_in(*only) : repository_.seats) {
        graph_.add_edge(id, "spawns", "agent:" + name);
      }
    }
  }

  // A rule that is always loaded binds every seat. A scoped one binds those that cite it.
  void add_rule(const std::string& id, const check::Document& rule, Json meta) {
    Strings paths = rule.matter.list("paths");
    meta.set("scoped", !paths.empty());
    paths.resize(std::min<std::size_t>(paths.size(), 8));
    meta.set("paths", paths);
    graph_.add_node(id, "rule", rule.name, rule.file, meta);
    for (const check::Document* seat : seats_) {
      if (paths.empty() || base::contains(seat->text, rule.name + ".md")) {
        graph_.add_edge(id, "gates", node_of(*seat));
      }
    }
    for (const auto& word : words_in(rule.text)) {
      if (base::contains(word, '-')) {
        graph_.add_edge("hook:" + word, "enforces", id);
      }
    }
  }

  void add_instruction(const std::string& id, const check::Document& document) {
    static const auto import = *base::Regex::compile(R"((?m)^@(?:\./)?([\w./-]+)\.md\b)");
    Strings tools;
    for (const ports::HostSpec& host : ports::host_specs()) {
      if (host.instructions == document.name + ".md") {
        tools.emplace_back(host.host);
      }
    }
    graph_
        .add_node(id, "instruction", document.file, document.file, Json::object({{"tools", tools}}))
        .set("tiers", process_tiers(document));
    add_citations(id, "cites", document.text);
    for (const auto& word : words_in(document.text)) {
      graph_.add_edge(id, "briefs", "agent:" + word);
    }
    for (const check::SeatTable& table : check::seat_tables(document, repository_.seats)) {
      for (const auto& entry : table.entries) {
        graph_.add_edge(id, "routes", "agent:" + entry.seat);
      }
    }
    for (const auto& name : check::matches_in(document.text, import)) {
      const auto path = base::resolve_path(base::parent_path("/" + document.file), name);
      graph_.add_edge(id, "imports", "instr:" + base::lower(path.substr(1)));
    }
  }

  void add_citations(const std::string& id, std::string_view type, std::string_view text) {
    static const auto citation = *base::Regex::compile(R"(([\w-]+)\.md\b)");
    for (const auto& name : check::matches_in(text, citation)) {
      graph_.add_edge(id, type, "rule:" + name);
    }
  }

  // With no `event`, it is not registered. A script and a pack may share a name; the one that is
  // added second is then known by `other_name`.
  Json& add_hook(const std::string& name, const std::string& other_name, const std::string& file,
                 const std::string& event, const std::string& matcher) {
    const std::string id = "hook:" + (graph_.has("hook:" + name) ? other_name : name);
    if (!event.empty()) {
      graph_.add_edge("settings", "triggers", id);
    }
    return graph_.add_node(
        id, "hook", name, file,
        Json::object({{"registered", !event.empty()},
                      {"event", event},
                      {"matcher", matcher},
                      {"blocking", event == event_for(ports::EventKind::before_call)}}));
  }

  static std::string_view event_for(ports::EventKind kind) {
    return ports::default_host().event_for(kind);
  }

  // As the default host runs them.
  void add_hooks() {
    const policy::Policy& policy = repository_.policy;
    const Wiring wiring = wirings_of(repository_).front();
    if (repository_.has_file(wiring.place.file)) {
      graph_.add_node("settings", "settings", "settings.json", wiring.place.file);
    }
    if (wiring.guards.empty()) {
      add_scripts();
    }
    for (const policy::Pack& pack : visible_packs(policy)) {
      const bool runs = wiring.runs(policy, pack.name);
      std::string event;
      std::string matcher;
      if (runs) {
        const bool acts_after = pack.name == policy.pack_with(policy::Feature::graph);
        event =
            event_for(acts_after ? ports::EventKind::after_call : ports::EventKind::before_call);
        matcher = wiring.guards[0].matcher;
      }
      Json& node =
          add_hook(pack.name, "harness/" + pack.name, workspace::policy_file_name, event, matcher);
      node.set("disabled", !runs && !policy.does_anything(pack.name));
      node.find("meta")->set("pack", true);
      node.find("meta")->set("description", pack.description);
    }
    if (!wiring.guards.empty()) {
      add_scripts();
    }
  }

  void add_scripts() {
    std::map<std::string, const check::Hook*> registered;
    for (const check::Hook& hook : repository_.hooks) {
      for (const check::ScriptCall& call :
           hook.calls ? *hook.calls : std::vector<check::ScriptCall>()) {
        registered.try_emplace(call.file, &hook);
      }
    }
    for (const auto& [file, script] : repository_.scripts) {
      const check::Hook* hook = registered.contains(file) ? registered.at(file) : nullptr;
      const Json& node =
          add_hook(stem_of(file), file.substr(file.rfind('/') + 1), file,
                   hook != nullptr ? hook->event : "", hook != nullptr ? hook->matcher : "");
      add_citations(node["id"].text(), "enforces", script.text);
    }
  }

  void add_parked() {
    for (const std::string& from : repository_.parked_files) {
      const auto parts = base::split(from, '/');
      const std::string folder(parts.size() > 2 ? parts[1] : "");
      if (!base::is_one_of(folder, {"agents", "rules", "commands", "hooks"})) {
        continue;
      }
      const std::string type = folder.substr(0, folder.size() - 1);
      const std::string name = stem_of(from);
      const std::string id = fmt::format("{}:{}", type == "command" ? "cmd" : type, name);
      graph_
          .add_node(graph_.has(id) ? fmt::format("{}:{}", type, parts.back()) : id, type,
                    type == "command" ? "/" + name : name,
                    base::replace_all(from, ".claude/", ".claude/disabled/"))
          .set("disabled", true);
    }
  }

  // As `code-graph` last found them: reading all the code would be too slow for a hook.
  void add_modules() {
    const auto text = base::read_text_file(base::child_path(repository_.root, code_graph_data));
    const Json code = text ? base::parse_json(*text).value_or({}) : Json();
    for (const auto& [name, fields] : code["modules"].members()) {
      modules_.insert(name);
      graph_.add_node(
          "mod:" + name, "module", name, name,
          Json::object({{"files", fields["files"].items().size()}, {"owner", fields["owner"]}}));
      graph_.add_edge("agent:" + fields["owner"].text(), "owns", "mod:" + name);
    }
    for (const Json& edge : code["edges"].items()) {
      graph_.add_edge("mod:" + edge["from"].text(), "references", "mod:" + edge["to"].text(),
                      edge["refs"]);
    }
  }

  void add_task(const check::Task& task) {
    const std::string id = "task:" + task.id;
    Json meta = Json::object();
    for (const char* key : {"title", "status", "fr", "owner", "deps", "priority", "phase"}) {
      if (const std::string value = task.value(key); !value.empty()) {
        meta.set(key, value);
      }
    }
    graph_.add_node(id, "task", task.id, task.file, std::move(meta));
    for (const auto& owner : task.owners()) {
      graph_.add_edge("agent:" + owner, "owns", id);
    }
    for (std::string path : base::split_words(task.related, " ,`")) {
      while (!modules_.contains(path) && base::contains(path, '/')) {
        path.erase(path.rfind('/'));
      }
      if (modules_.contains(path)) {
        graph_.add_edge(id, "references", "mod:" + path);
      }
    }
  }

  const check::Repository& repository_;
  std::vector<const check::Document*> seats_ = repository_.all(Kind::seat);
  check::Names modules_;
  Graph graph_;
};

}  // namespace

std::string node_of(const check::Document& document) {
  switch (document.kind) {
    case Kind::instruction:
      return "instr:" + base::lower(document.file.substr(0, document.file.rfind('.')));
    case Kind::seat:
      return "agent:" + document.name;
    case Kind::rule:
      return "rule:" + document.name;
    case Kind::command:
      return "cmd:" + document.name;
    case Kind::skill:
      return "skill:" + document.name;
    default:
      return {};
  }
}

Json harness_graph(const check::Repository& repository, const std::vector<check::Task>& tasks) {
  return Builder(repository).build(tasks);
}

Result<Json> store_harness_graph(const std::string& root) {
  const auto repository = check::read_repository(root);
  HARNESS_TRY(repository);
  Json graph = harness_graph(*repository, check::read_tasks(*repository));
  HARNESS_TRY(store_derived(repository->root, workspace::graph_file_name, canonical_text(graph)));
  return graph;
}

}  // namespace harness::view
