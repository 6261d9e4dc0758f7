// Whether the host takes a subagent, a skill, a command or a rule as its front matter means it.

#include "base/glob.hpp"
#include "check/families/families.hpp"
#include "check/known_names.hpp"
#include "check/seat_traits.hpp"
#include "check/source_files.hpp"

namespace harness::check {
namespace {

using Kind = Document::Kind;

class FrontMatterCheck {
 public:
  FrontMatterCheck(const Repository& repository, Report& report)
      : repository_(repository), report_(report) {}

  void check(const Document& document) {
    if (document.kind == Kind::instruction || document.kind == Kind::note || !parses(document)) {
      return;
    }
    if (document.kind == Kind::rule) {
      check_paths(document);
      return;
    }
    const bool has_wrong_key = check_keys_of(document);
    check_tools(document);
    if (document.kind == Kind::seat && !has_wrong_key) {
      check_identity(document);
    }
    if (document.kind == Kind::seat) {
      check_values(document);
    } else if (document.kind == Kind::skill && !has_wrong_key &&
               document.matter.find("description") == nullptr) {
      report_.warn("skill-description", {document.file},
                   "the skill has no description, so the model has only its first line to go by",
                   "add `description:` between `---` lines at the top, and say when to use it");
    }
  }

 private:
  [[nodiscard]] KnownNames list(std::string_view name) const { return {repository_.policy, name}; }

  bool parses(const Document& document) {
    static const base::Regex late = *base::Regex::compile(
        R"(\A(?:[^\n]*\n){1,6}?---\r?\n(?:name|description|paths|allowed-tools):)");
    if (const auto& error = document.matter_error) {
      const auto line = base::parse_integer(error->message.substr(0, error->message.find(':')));
      report_.add("front-matter", {document.file, static_cast<int>(line.value_or(1))},
                  fmt::format("the front matter is ignored, as it does not parse: {}",
                              base::after(error->message, ": ")),
                  "put the value in quotes, or make it an indented block after `|`",
                  // Or it is a note that starts with a rule across the page.
                  std::ranges::any_of(document.matter.entries,
                                      [&](const auto& it) { return skill_keys_.has(it.key); }));
      return false;
    }
    if (!document.matter.end && late.matches(document.text) &&
        !base::contains(document.text.substr(0, document.text.find("---")), "```")) {
      report_.add("front-matter", {document.file},
                  "the front matter is ignored, as it is not at the very top",
                  "make `---` the first line");
      return false;
    }
    for (const auto& entry : document.matter.entries) {
      if (base::char_at(document.text, entry.offset) == '[' && !base::contains(entry.value, ']')) {
        report_.warn("front-matter", {document.file, entry.line},
                     "this `[` is never closed, so the value is no YAML and is taken as text",
                     "close it, or put the value in quotes");
      }
    }
    return true;
  }

  // Whether `name` or `description` is misspelt.
  bool check_keys_of(const Document& document) {
    const bool is_seat = document.kind == Kind::seat;
    const KnownNames& known = is_seat ? seat_keys_ : skill_keys_;
    const auto& entries = document.matter.entries;
    std::vector<const base::FrontMatter::Entry*> ignored;
    bool hides_identity = false;
    for (const auto& entry : entries) {
      if (known.has(entry.key)) {
        continue;
      }
      auto slip = slip_for(entry.key, known.plain());
      // Skills and subagents have different keys for their tools.
      if (slip_for(entry.key, {is_seat ? "allowed-tools" : "tools"})) {
        slip = Slip{is_seat ? "tools" : "allowed-tools"};
      }
      if (!slip || base::find_by(entries, &base::FrontMatter::Entry::key, slip->meant) != nullptr) {
        ignored.push_back(&entry);
        continue;
      }
      const bool is_certain = controls_.has(slip->meant);
      Finding& finding =
          report_.add("front-matter-key", {document.file, entry.line},
                      fmt::format("the host ignores `{}`{}", entry.key, did_you_mean(slip)),
                      "rename it", is_certain);
      if (is_certain) {
        finding.mends = document.renaming(entry, slip->meant);
      }
      hides_identity = hides_identity || base::is_one_of(slip->meant, {"name", "description"});
    }
    // Skills are an open format, and hold keys for other programs.
    if (is_seat && !ignored.empty()) {
      Strings keys;
      std::ranges::transform(ignored, std::back_inserter(keys), &base::FrontMatter::Entry::key);
      report_.warn("front-matter-key", {document.file, ignored.front()->line},
                   fmt::format("the host ignores `{}`", base::join(keys, "`, `")),
                   "remove what no other program reads, or add it to the list `subagent_keys`");
    }
    return hides_identity;
  }

  void check_tools(const Document& document) {
    const bool is_seat = document.kind == Kind::seat;
    for (const char* key : {is_seat ? "tools" : "allowed-tools", "disallowedTools"}) {
      const Strings names = tool_names(document, key);
      // A map gives no list, and the host then ignores the key.
      if (base::contains(document.matter.value(key), ": ") && is_seat && !names.empty() &&
          names[0].ends_with(':')) {
        report_.add("seat-frontmatter", document.place_of(key),
                    fmt::format("`{}` is no list, so the subagent gets every tool", key),
                    "write it as in `tools: Read, Grep`");
        continue;
      }
      for (const std::string& name : names) {
        if (name != "*" && !tools_.has(name)) {
          const auto slip = slip_for(name, tools_.plain());
          report_.add("unknown-tool", document.place_of(key),
                      fmt::format("unknown tool `{}`{}", name, did_you_mean(slip)),
                      "correct the name, or add it to the list `known_tools` in the policy",
                      slip && !base::has(names, slip->meant));
        }
      }
    }
  }

  // A plugin's subagent is named after its file, and needs neither.
  void check_identity(const Document& seat) {
    if (seat.plugin) {
      for (const char* key : {"hooks", "permissionMode", "mcpServers"}) {
        if (seat.matter.find(key) != nullptr) {
          report_.add("front-matter-key", seat.place_of(key),
                      fmt::format("the host ignores `{}` in a plugin's subagent", key),
                      "remove it, or move the subagent to .claude/agents/");
        }
      }
      return;
    }
    const std::string name = seat.matter.value("name");
    if (base::has_bare_returns(seat.text)) {
      report_.add("seat-frontmatter", {seat.file}, "the subagent's lines end in a bare CR",
                  "save it with LF or CRLF");
    } else if (name.empty() || seat.matter.value("description").empty()) {
      const char* const key = name.empty() ? "name" : "description";
      // With neither, it may be a note.
      report_.add("seat-frontmatter", seat.place_of(key),
                  fmt::format("the subagent has no `{}`, so the host does not load it", key),
                  fmt::format("add `{}:` between `---` lines at the top of the file", key),
                  report_.is_strict || !name.empty() || seat.matter.find("description") != nullptr);
    } else if (name.starts_with('-') || base::contains(name, ':') || name.size() > 256) {
      report_.add("seat-frontmatter", seat.place_of("name"),
                  fmt::format("the host skips a subagent named `{}`", base::shorten(name, 80)),
                  "use letters, digits and inner hyphens");
    } else if (const auto [first, is_new] = files_by_name_.emplace(name, seat.file); !is_new) {
      report_.add("subagent-duplicate", seat.place_of("name"),
                  fmt::format("{} is named `{}` too, and only one is loaded", first->second, name),
                  "rename one, or remove it");
    }
  }

  void check_values(const Document& seat) {
    for (const auto& [key, name] : {std::pair{"model", "seat_models"},
                                    {"effort", "seat_efforts"},
                                    {"permissionMode", "seat_modes"}}) {
      const std::string value = seat.matter.value(key);
      if (value.empty() || base::parse_integer(value)) {
        continue;
      }
      const KnownNames legal = list(name);
      const bool is_model = std::string_view(key) == "model";
      if (legal.has(is_model ? base::lower(value) : value)) {
        continue;
      }
      const std::string fix = fmt::format("use one of {}", base::join(legal.plain(), ", "));
      if (value == "bypassPermissions") {
        report_.prefer("seat-frontmatter", seat.place_of(key),
                       "`bypassPermissions` asks to skip every prompt", fix);
      } else {
        report_.add("seat-frontmatter", seat.place_of(key),
                    fmt::format("`{}` is not a known `{}`", value, key), fix,
                    slip_for(value, legal.plain()).has_value());
      }
    }
    const std::string turns = seat.matter.value("maxTurns");
    if (!turns.empty() && base::parse_integer(turns).value_or(0) <= 0) {
      report_.add("seat-frontmatter", seat.place_of("maxTurns"),
                  fmt::format("`{}` is not a number of turns", turns),
                  "use a whole number above 0");
    }
  }

  void check_paths(const Document& rule) {
    const Strings globs = rule.matter.list("paths");
    for (const auto& entry : rule.matter.entries) {
      if (rule.matter.find("paths") == nullptr && !rule.matter.list(entry.key).empty() &&
          base::is_one_of(entry.key, {"globs", "glob", "path", "applyTo"})) {
        report_
            .warn("rule-paths", {rule.file, entry.line},
                  fmt::format("the host ignores `{}`, so every session loads this rule", entry.key),
                  "rename it to `paths`")
            .mends = rule.renaming(entry, "paths");
        break;
      }
    }
    if (!globs.empty() &&
        std::ranges::none_of(globs, [&](const auto& it) { return matches_a_file(it); })) {
      report_.warn("rule-paths", rule.place_of("paths"),
                   "no file matches these `paths`, so the rule is never loaded",
                   "correct them; they start at the root");
    }
  }

  // As a line of .gitignore would.
  bool matches_a_file(std::string_view pattern) {
    if (!files_) {
      files_ = all_files(repository_);
    }
    pattern = base::without_suffix(base::without_suffix(pattern, "/**"), "/");
    const std::string whole =
        fmt::format("{}{}/**", base::contains(pattern, '/') ? "" : "**/",
                    base::without_prefix(base::without_prefix(pattern, "./"), "/"));
    return std::ranges::any_of(base::glob_alternatives(whole), [&](const std::string& glob) {
      return std::ranges::any_of(
          *files_, [&](const std::string& file) { return base::path_glob_matches(glob, file); });
    });
  }

  const Repository& repository_;
  Report& report_;
  KnownNames tools_ = list("known_tools");
  KnownNames seat_keys_ = list("subagent_keys");
  KnownNames skill_keys_ = list("skill_keys");
  KnownNames controls_ = list("control_keys");
  std::map<std::string, std::string> files_by_name_;
  std::optional<Strings> files_;
};

}  // namespace

void check_front_matter(const Repository& repository, Report& report) {
  FrontMatterCheck check(repository, report);
  for (const Document* document : repository.every_document()) {
    check.check(*document);
  }
}

}  // namespace harness::check
