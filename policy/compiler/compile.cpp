#include "policy/compiler/compile.hpp"

#include <set>

#include "base/glob.hpp"
#include "base/hash.hpp"
#include "base/path.hpp"
#include "policy/compiler/checks.hpp"
#include "policy/compiler/figures.hpp"
#include "policy/compiler/reader.hpp"
#include "policy/learning.hpp"
#include "policy/option_names.hpp"
#include "policy/undo_bounds.hpp"

namespace harness::policy {
namespace {

using Reference = Reader::Reference;

// The names that a layer may use.
struct Names {
  Strings packs;
  Strings rules;
  Strings lists;
};

Names names_in(std::span<const Layer> layers) {
  Names names;
  for (const Layer& layer : layers) {
    for (const Pack& pack : layer.packs()) {
      names.packs.push_back(pack.name);
    }
    for (std::uint32_t number = 0; number < layer.rule_count(); ++number) {
      names.rules.push_back(layer.rule(number).id);
    }
    base::append(names.lists, layer.list_names());
  }
  return names;
}

bool resembles_any(const std::string& name, const Strings& names) {
  return std::ranges::any_of(names, [&](const std::string& known) {
    return base::edit_distance(known, name.substr(0, 80)) <= 2;
  });
}

void require_known(const std::vector<Reference>& uses, std::string_view what, const Strings& names,
                   std::vector<Stray>* strays = nullptr) {
  const std::set<std::string_view> known(names.begin(), names.end());
  for (const auto& [name, place] : uses) {
    if (known.contains(name)) {
      continue;
    }
    if (strays != nullptr && !resembles_any(name, names)) {
      strays->push_back({name, place});
    } else {
      throw Invalid(
          fmt::format("{}: unknown {} `{}`{}", place, what, name, base::suggest(name, names)));
    }
  }
}

// So that renaming an option in a grammar cannot silently cut it off from the C++ that reads it.
void check_declared_options(const Draft& draft) {
  for (const DeclaredOptions& declared : declared_options) {
    for (const std::string& name : base::split_words(declared.names)) {
      const bool is_defined = std::ranges::any_of(draft.programs, [&](const auto& entry) {
        const Program& program = entry.second;
        return (declared.model == Model::none || program.model == declared.model) &&
               base::find_by(program.options, &Option::name, name) != nullptr;
      });
      if (!is_defined) {
        throw Invalid(fmt::format(
            "policy/option_names.hpp: no grammar with the model `{}` has the option `{}`",
            name_of(declared.model), name));
      }
    }
  }
}

// Reads files one by one into a draft, then checks the names that they use.
class Compiler {
 public:
  explicit Compiler(std::span<const Layer> below, std::vector<Stray>* strays = nullptr)
      : strays_(strays),
        below_(names_in(below)),
        builtin_(names_in(below.first(below.empty() ? 0 : 1))) {}

  void add_policy(Reader& reader, const Yaml& root, const Source& source, Owner owner) {
    const std::string pack(name_of(owner));
    reader.map(root, {"version", "requires", "extends", "mode", "packs", "strict", "log_allowed",
                      "locked", "no_allow", "lists", "overrides", "programs", "rules", "gates",
                      "dispatch_budget", "checks", "learn", "undo", "figures"});
    Settings& settings = draft_.settings;
    settings.owner = owner;
    settings.file = source.file;
    settings.text_sum = base::checksum(source.text);
    settings.packs = references(reader, root.find("packs"), packs_used_);
    settings.locked = references(reader, root.find("locked"), locks_);
    settings.no_allow = references(reader, root.find("no_allow"), overridden_);
    if (!settings.no_allow.empty() && owner != Owner::organisation) {
      reader.fail(*root.find("no_allow"), "`no_allow` goes in the organisation's policy");
    }
    base::append(settings.locked, settings.no_allow);
    if (const Yaml* mode = root.find("mode")) {
      settings.observes = read_mode(reader, *mode);
    }
    settings.strict = reader.boolean(root, "strict");
    settings.log_allowed = reader.boolean(root, "log_allowed");
    if (const Yaml* budget = root.find("dispatch_budget")) {
      settings.dispatch_budget = reader.count(*budget);
    }
    add_gates(reader, root);
    add_check_levels(reader, root);
    add_learning(reader, root);
    if (const Yaml* undo = root.find("undo")) {
      add_undo_bounds(reader, *undo, pack);
    }
    if (const Yaml* figures = root.find("figures")) {
      read_figures(reader, *figures, draft_);
    }
    settings.packs.push_back(pack);
    draft_.packs.push_back({pack, fmt::format("The rules of the {}'s own policy.", pack)});
    if (const Yaml* overrides = root.find("overrides")) {
      for (std::size_t i = 0; i < reader.map(*overrides).keys.size(); ++i) {
        add_override(reader, overrides->keys[i], overrides->items[i]);
      }
    }
    if (const Yaml* programs = root.find("programs")) {
      read_programs(reader, *programs, draft_);
    }
    add_lists_and_rules(reader, root, pack);
  }

  // A pack may span files; the one with the description introduces it.
  void add_pack(Reader& reader, const Yaml& root) {
    reader.map(root, {"pack", "description", "default", "features", "lists", "gates", "rules"});
    const Yaml& name = reader.required(root, "pack");
    packs_used_.push_back({reader.text(name), reader.place(name)});
    if (const Yaml* description = root.find("description")) {
      draft_.packs.push_back({name.text, std::string(base::trim(reader.text(*description)))});
    }
    if (reader.boolean(root, "default").value_or(false)) {
      draft_.settings.packs.push_back(name.text);
    }
    if (const Yaml* features = root.find("features")) {
      for (const Yaml& feature : Reader::one_or_more(*features)) {
        if (!draft_.features.emplace(reader.term<Feature>(feature, "feature"), name.text).second) {
          reader.fail(feature, "another pack has this feature");
        }
      }
    }
    add_gates(reader, root);
    add_lists_and_rules(reader, root, name.text);
  }

  void add_programs(Reader& reader, const Yaml& root) {
    read_programs(reader, root, draft_);
    base::append(lists_used_, reader.lists_used);
  }

  void add_lists(Reader& reader, const Yaml& root) {
    add_lists_and_rules(reader, reader.map(root, {"lists"}), "");
  }

  // A change to a host's settings could switch the guards off, wherever the file lies.
  void add_host(const Reader& reader, const Yaml& root) {
    const Yaml& settings = reader.required(root, "settings");
    Strings files = {reader.text(settings, "project"), reader.text(settings, "local"),
                     reader.text(settings, "user"), reader.text(settings, "managed")};
    for (const auto& name : reader.texts(settings, "beside")) {
      files.push_back(base::child_path(base::parent_path(files.front()), name));
    }
    base::append(files, reader.texts(settings, "others"));
    base::append(files, reader.texts(settings, "guarded"));
    if (const Yaml* trust = settings.find("trust")) {
      files.push_back(reader.text(*trust, "file"));
    }
    Patterns& guarded = draft_.lists["guard_files"].add;
    for (const auto& file : files) {
      const std::string anywhere =
          file.starts_with('/') ? file : fmt::format("**/{}", base::without_prefix(file, "~/"));
      for (const auto& glob : file.empty() ? Strings() : base::glob_alternatives(anywhere)) {
        if (base::find_by(guarded, &Pattern::text, glob) == nullptr) {
          guarded.push_back({.text = glob});
        }
      }
    }
  }

  [[nodiscard]] const Draft& draft() const { return draft_; }

  Layer finish() {
    Layer layer = build_layer(draft_);
    const Names own = names_in({&layer, 1});
    Names all = below_;
    base::append(all.packs, own.packs);
    base::append(all.lists, own.lists);
    require_known(packs_used_, "pack", all.packs);
    require_known(lists_used_, "list", all.lists, strays_);
    base::append(all.rules, own.rules);
    base::append(all.rules, all.packs);
    require_known(overridden_, "rule or pack", all.rules, strays_);
    base::append(all.rules, all.lists);
    base::append(all.rules, Strings{"mode", "log_allowed", "learn", "undo", "checks"});
    require_known(locks_, "rule, pack or list", all.rules, strays_);
    return layer;
  }

 private:
  static Strings references(const Reader& reader, const Yaml* node, std::vector<Reference>& uses) {
    if (node == nullptr) {
      return {};
    }
    for (const Yaml& item : Reader::one_or_more(*node)) {
      uses.push_back({reader.text(item), reader.place(item)});
    }
    return reader.texts(*node);
  }

  void add_gates(const Reader& reader, const Yaml& root) {
    const Yaml* gates = root.find("gates");
    for (std::size_t i = 0; gates != nullptr && i < reader.map(*gates).keys.size(); ++i) {
      const Yaml& node = reader.map(gates->items[i], {"seats", "command", "kind"});
      Gate& gate = draft_.settings.gates.emplace_back(Gate{gates->keys[i].text});
      if (const Yaml* seats = node.find("seats")) {
        gate.seats = reader.texts(*seats);
      }
      if (const Yaml* command = node.find("command")) {
        gate.command = base::trim(reader.text(*command));
      }
      if (const Yaml* kind = node.find("kind")) {
        if (!base::is_one_of(reader.text(*kind), {"review", "suite"})) {
          reader.fail_unknown(*kind, "kind", {"review", "suite"});
        }
        gate.is_review = kind->text == "review";
      }
    }
  }

  void add_check_levels(const Reader& reader, const Yaml& root) {
    const Yaml* checks = root.find("checks");
    if (checks == nullptr) {
      return;
    }
    for (std::size_t i = 0; i < reader.map(*checks).keys.size(); ++i) {
      const Yaml& check = checks->keys[i];
      const Yaml& level = checks->items[i];
      if (!base::has(check_ids(), check.text)) {
        reader.fail_unknown(check, "check", check_ids());
      }
      if (!base::has(check_level_names(), reader.text(level))) {
        reader.fail_unknown(level, "level", check_level_names());
      }
      draft_.lists[level_list_of(check.text)] = {.replaces = true, .add = {{.text = level.text}}};
    }
  }

  void add_learning(const Reader& reader, const Yaml& root) {
    const Yaml* learn = root.find("learn");
    if (learn == nullptr) {
      return;
    }
    if (const auto is_on = reader.boolean(reader.map(*learn, {"draft_at_stop"}), "draft_at_stop")) {
      draft_.lists[draft_at_stop_list] = {.replaces = true,
                                          .add = {{.text = *is_on ? "true" : "false"}}};
    }
  }

  void add_undo_bounds(const Reader& reader, const Yaml& undo, const std::string& pack) {
    if (pack == project_pack) {
      reader.fail(undo, "`undo` bounds the store of all projects, so it goes in the user's policy");
    }
    reader.map(undo, {"keep_days", "max_mib"});
    for (std::size_t i = 0; i < undo.keys.size(); ++i) {
      draft_.lists[undo_bound_list(undo.keys[i].text)] = {
          .replaces = true, .add = {{.text = std::to_string(reader.count(undo.items[i]))}}};
    }
  }

  void add_override(Reader& reader, const Yaml& key, const Yaml& value) {
    overridden_.push_back({key.text, reader.place(key)});
    Override change{key.text, reader.origin(key)};
    if (value.is_map()) {
      reader.map(value, {"verdict", "unless", "locked"});
    }
    if (const Yaml* verdict = value.is_map() ? value.find("verdict") : &value) {
      read_new_verdict(reader, *verdict, change);
    }
    if (const Yaml* unless = value.find("unless")) {
      change.unless = Condition{Condition::Kind::any};
      for (const Yaml& exception : Reader::one_or_more(*unless)) {
        change.unless->children.push_back(read_condition(reader, exception));
      }
    }
    if (reader.boolean(value, "locked").value_or(false)) {
      draft_.settings.locked.push_back(key.text);
    }
    draft_.settings.overrides.push_back(std::move(change));
  }

  void add_list(Reader& reader, const Yaml& key, const Yaml& value) {
    if (base::is_one_of(key.text.substr(0, key.text.find('/') + 1), {"learn/", "undo/"})) {
      reader.fail(key, "that is the name of a setting");
    }
    ListEdit edit{.replaces = !value.is_map()};
    if (edit.replaces) {
      edit.add = read_patterns(reader, value);
    } else {
      reader.map(value, {"add", "remove", "locked"});
      for (const auto& [name, patterns] : {std::pair{"add", &edit.add}, {"remove", &edit.remove}}) {
        if (const Yaml* stated = value.find(name)) {
          *patterns = read_patterns(reader, *stated);
        }
      }
      if (reader.boolean(value, "locked").value_or(false)) {
        draft_.settings.locked.push_back(key.text);
      }
    }
    if (!draft_.lists.emplace(key.text, std::move(edit)).second) {
      reader.fail(key, fmt::format("the list `{}` is defined twice", key.text));
    }
  }

  // A misspelt list would otherwise be a new one that nothing uses, and the edit would be lost.
  void check_new_list(const Reader& reader, const Yaml& key, const Yaml& value) const {
    const bool used = std::ranges::count(reader.lists_used, key.text, &Reference::name) > 0;
    if (!base::has(below_.lists, key.text) && !used &&
        (value.is_map() || resembles_any(key.text, below_.lists))) {
      require_known({{key.text, reader.place(key)}}, "list", below_.lists, strays_);
    }
  }

  void add_lists_and_rules(Reader& reader, const Yaml& root, const std::string& pack) {
    const Yaml& lists = reader.map(Reader::member(root, "lists"));
    for (std::size_t i = 0; i < lists.keys.size(); ++i) {
      add_list(reader, lists.keys[i], lists.items[i]);
    }
    for (const Yaml& rule : reader.sequence(Reader::member(root, "rules"))) {
      read_rule(reader, rule, pack, draft_);
      const Yaml& id = *rule.find("id");
      if (base::has(builtin_.rules, id.text) || base::has(builtin_.packs, id.text)) {
        reader.fail(id, fmt::format("`{}` is built in; change it under `overrides`", id.text));
      }
      if (!ids_.insert(id.text).second) {
        reader.fail(id, fmt::format("duplicate rule id `{}`", id.text));
      }
    }
    for (std::size_t i = 0; i < lists.keys.size(); ++i) {
      check_new_list(reader, lists.keys[i], lists.items[i]);
    }
    base::append(lists_used_, reader.lists_used);
  }

  std::vector<Stray>* strays_;
  Names below_;
  Names builtin_;
  Draft draft_;
  std::set<std::string> ids_;
  std::vector<Reference> packs_used_;
  std::vector<Reference> lists_used_;
  std::vector<Reference> overridden_;
  std::vector<Reference> locks_;
};

Yaml parse(const Source& source) {
  // Text pasted from a page often has no-break spaces, and a rule with one would never match.
  auto root = base::parse_yaml(base::replace_all(source.text, "\u00A0", " "));
  if (!root) {
    throw Invalid(fmt::format("{}:{}", source.file, root.error().message));
  }
  return *std::move(root);
}

}  // namespace

Result<Layer> compile(const Source& source, Owner owner, std::span<const Layer> below,
                      std::vector<Stray>* strays) {
  try {
    Compiler compiler(below, strays);
    Reader reader(source.file);
    const Yaml root = parse(source);
    check_versions(reader, root);
    compiler.add_policy(reader, root, source, owner);
    return compiler.finish();
  } catch (const Invalid& error) {
    return Error{error.what()};
  }
}

Result<std::vector<Extension>> extensions_of(const Source& source) {
  std::vector<Extension> extensions;
  if (!base::contains(source.text, "extends")) {
    return extensions;
  }
  try {
    const Reader reader(source.file);
    const Yaml root = parse(source);
    check_versions(reader, root);
    for (const Yaml& item : Reader::one_or_more(Reader::member(root, "extends"))) {
      extensions.push_back({reader.text(item), reader.place(item)});
    }
    return extensions;
  } catch (const Invalid& error) {
    return Error{error.what()};
  }
}

Result<Layer> compile_builtin(std::span<const Source> sources) {
  try {
    Compiler compiler({});
    for (const Source& source : sources) {
      Reader reader(source.file);
      if (base::contains(source.file, "programs/")) {
        compiler.add_programs(reader, parse(source));
      } else if (base::contains(source.file, "lists/")) {
        compiler.add_lists(reader, parse(source));
      } else if (base::contains(source.file, "hosts/")) {
        compiler.add_host(reader, parse(source));
      } else {
        compiler.add_pack(reader, parse(source));
      }
    }
    check_declared_options(compiler.draft());
    return compiler.finish();
  } catch (const Invalid& error) {
    return Error{error.what()};
  }
}

}  // namespace harness::policy
