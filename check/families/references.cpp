#include "base/encoding.hpp"
#include "base/path.hpp"
#include "check/families/families.hpp"
#include "check/known_names.hpp"
#include "check/prose.hpp"

namespace harness::check {
namespace {

using base::Regex;

// A link's target as a path. Empty for a URL, an anchor, or a stand-in such as `[text](url)`.
std::string linked_path(std::string_view target) {
  target = target.substr(0, target.find_first_of("#?"));
  const bool is_path = base::contains_any(target, "./") && !base::contains_any(target, ":<>{}$*") &&
                       !base::contains("~/", target[0]) && !base::contains(target, "...");
  return is_path ? base::percent_decoded(target) : "";
}

// What the prose of one document refers to. Each pattern is narrow: a miss costs less than noise.
class References {
 public:
  References(const Repository& repository, const Document& document, Report& report)
      : repository_(repository), document_(document), report_(report) {}

  void check() {
    check_front_matter();
    for (const ProseLine& line : prose_of(document_.text)) {
      place_.line = line.number;
      check_links(line);
      check_citations(line);
      if (is_instruction()) {
        check_imports(line);
      }
      if (!repository_.seats.empty()) {
        check_seat_names(line);
      }
      if (!repository_.commands.empty()) {
        check_command_names(line);
      }
    }
  }

 private:
  [[nodiscard]] bool is_instruction() const {
    return document_.kind == Document::Kind::instruction;
  }

  // `folder` is relative to the root. What a clone cannot have is not dead.
  [[nodiscard]] bool is_dead(std::string_view folder, std::string_view path) const {
    const std::string whole =
        base::resolve_path(repository_.root, fmt::format("./{}{}", folder, path));
    if (!base::is_below(whole, repository_.root)) {
      return false;
    }
    const std::string file(base::path_below(whole, repository_.root));
    return !repository_.has_file(file) && !repository_.may_lack(file);
  }
  [[nodiscard]] std::string own_folder() const {
    return document_.file.substr(0, document_.file.rfind('/') + 1);
  }

  void check_front_matter() {
    static const Regex allowed = *Regex::compile(R"(^(?:Agent|Task)\((.*)\)$)");
    for (const std::string& tool : document_.matter.list("tools")) {
      for (const auto& name : base::split_words(allowed.first_match(tool).value_or(""), ", ")) {
        require_seat(repository_, name, document_.place_of("tools"), report_.is_strict, report_);
      }
    }
    if (const std::string seat = document_.matter.value("agent"); !seat.empty()) {
      require_seat(repository_, seat, document_.place_of("agent"), report_.is_strict, report_);
    }
  }

  // An agent stands at the root, so a link that works from there serves it too.
  void check_links(const ProseLine& line) {
    static const Regex link = *Regex::compile(
        R"(\]\((?:<([^<>]+\.\w+)>|([^()\s]+))(?:\s+"[^"]*")?\)|^\[[^\]^]+\]:\s+(\S+)\s*$)");
    static const Regex escaped = *Regex::compile(R"(\\\[[^\]]*\])");  // `\[text](target)` is text
    std::string text = line.without_code;
    for (const std::string& brackets : matches_in(line.without_code, escaped)) {
      text = base::replace_all(text, brackets, "_");
    }
    for (const std::string& target : matches_in(text, link)) {
      const std::string path = linked_path(target);
      if (!path.empty() && is_dead(own_folder(), path) &&
          (is_instruction() || path.starts_with("../") || is_dead("", path))) {
        report_.warn(is_instruction() ? "nested-claude" : "cite-missing", place_,
                     fmt::format("the link to {} is dead", path),
                     "correct the path, or remove the link");
      }
    }
  }

  // `@types/node` and `@alice` are no imports.
  void check_imports(const ProseLine& line) {
    static const Regex import = *Regex::compile(
        R"((?:^|\s)@(\.\.?/[\w./-]*\w|[\w.][\w./-]*\.(?:mdx?|mdc|txt|json|ya?ml|toml)\b))");
    for (const std::string& path : matches_in(line.without_code, import)) {
      if (is_dead(own_folder(), path)) {
        // In AGENTS.md, which most hosts take as it is, that is only a way to name a file.
        report_.add("nested-claude", place_, fmt::format("the import @{} does not exist", path),
                    "correct the path, which is relative to this file, or remove the import",
                    document_.name == "CLAUDE");
      }
    }
  }

  void check_citations(const ProseLine& line) {
    static const Regex citation = *Regex::compile(
        R"((?:^|[\s`"'@])(\.claude/(?:rules|agents|commands|skills|hooks|scripts)/[\w./-]*\w\.\w+))"
        R"((?:$|[\s`"',;:)]|\.(?:\s|$)))");
    static const Regex to_be_made = *Regex::compile(
        R"((?i)\b(?:creat|writ|generat|sav|add|append|output|put|plac|mak)(?:e|es|ed|s|ing)?\b|\be\.g\.|example)");
    for (const std::string& path :
         to_be_made.matches(line.text) ? Strings() : matches_in(line.text, citation)) {
      const bool is_import = is_instruction() && base::contains(line.text, "@" + path);
      // Data is mostly written as the work goes on.
      const bool is_source = path.ends_with(".md") || has_script_extension(path);
      if (is_source && !is_import && is_dead("", path) && is_dead(own_folder(), path)) {
        report_.warn("cite-missing", place_, fmt::format("{} is cited but does not exist", path),
                     "correct the path, or add the file");
      }
    }
  }

  // Beside "agent" or "dispatch", only a name with a hyphen: "the `ssh` agent" is no seat.
  void check_seat_names(const ProseLine& line) {
    static const Regex mention = *Regex::compile(
        R"((?:`([a-z][a-z0-9-]*)` (?:seat|sub-?agent)|`([a-z0-9]+-[a-z0-9-]+)` agent))"
        // It is the noun, as it is not in "the `x` subagent default".
        R"((?:$|[^\w -]| (?:$|[^a-z]|(?:to|for|with|and|or|is|in|on|via|when|if|that|which|will)\b)))"
        R"(|\b(?i:seat|subagent|dispatch|spawn|delegate to)(?: the)? `([a-z0-9]+-[a-z0-9-]+)`)"
        R"(|\b[Tt]he ([a-z0-9]+-[a-z0-9-]+) subagent\b)"
        R"(|subagent_type["`]?[:=] *["'`]?([a-z][\w:-]*)|(?:^|\s)@agent-([\w:-]*\w))");
    for (const std::string& name : matches_in(line.text, mention)) {
      if (!base::is_one_of(name, {"read-only", "built-in"})) {
        require_seat(repository_, name, place_, false, report_);
      }
    }
  }

  // A bare `/health` is as likely a route or a folder.
  void check_command_names(const ProseLine& line) {
    static const Regex mention = *Regex::compile(
        R"(\b(?i:run|invoke|type) `/([a-z][a-z0-9:-]*)[ `]|`/([a-z][a-z0-9:-]*)` command\b)");
    for (const std::string& name : matches_in(line.text, mention)) {
      if (!repository_.commands.contains(name) && !repository_.plugin_parts.contains(name) &&
          !KnownNames(repository_.policy, "external_commands").has(name)) {
        report_.warn("command-ref", place_, fmt::format("the command `/{}` does not exist", name),
                     fmt::format("correct the name, or add .claude/commands/{}.md", name));
      }
    }
  }

  const Repository& repository_;
  const Document& document_;
  Report& report_;
  Place place_ = {document_.file};
};

}  // namespace

void require_seat(const Repository& repository, const std::string& name, const Place& place,
                  bool is_error, Report& report) {
  if (!repository.seats.contains(name) && !repository.plugin_parts.contains(name) &&
      !KnownNames(repository.policy, "external_seats").has(name)) {
    report.add("agent-ref", place, fmt::format("the subagent `{}` does not exist", name),
               fmt::format("correct the name, or add .claude/agents/{}.md", name), is_error);
  }
}

void check_references(const Repository& repository, Report& report) {
  for (const Document& document : repository.documents) {
    References(repository, document, report).check();
  }
}

}  // namespace harness::check
