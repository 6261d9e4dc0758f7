#include "check/families/families.hpp"
#include "check/prose.hpp"

namespace harness::check {
namespace {

void check_variables(std::string_view text, const Place& place, bool is_certain, Report& report) {
  // `${{NAME}}` is an expression of GitHub Actions.
  static const base::Regex variable = *base::Regex::compile(R"(\$?\{\{[#^/]?[A-Z][A-Z0-9_]*\}\})");
  for (const std::string& match : matches_in(text, variable)) {
    if (match[0] != '$') {
      report.add("unresolved-var", place, fmt::format("`{}` was never filled in", match),
                 "replace it with its value", is_certain);
    }
  }
}

void check_every_line(const std::string& file, std::string_view text, bool is_certain,
                      Report& report) {
  int number = 0;
  for (const auto line : base::split_lines(text)) {
    check_variables(line, {file, ++number}, is_certain, report);
  }
}

// Where nothing was scaffolded, a variable in code, or in what tells an agent how to do a job, is
// part of a template for the agent.
void check_document(const Document& document, bool is_scaffolded, Report& report) {
  using Kind = Document::Kind;
  const std::size_t whole = is_scaffolded ? document.text.size() : document.matter.end.value_or(0);
  check_every_line(document.file, std::string_view(document.text).substr(0, whole), is_scaffolded,
                   report);
  if (!is_scaffolded && (document.kind == Kind::instruction || document.kind == Kind::rule)) {
    for (const ProseLine& line : prose_of(document.text)) {
      check_variables(line.without_code, {document.file, line.number}, false, report);
    }
  }
}

}  // namespace

void check_files(const Repository& repository, Report& report) {
  for (const auto& [file, error] : repository.unreadable) {
    report.add("unreadable", {file}, base::replace_all(error.message, repository.root + "/", ""),
               "restore the file, or remove it");
  }
  const bool is_scaffolded = repository.is_scaffolded() || repository.has_file("vars.json");
  for (const Document& document : repository.documents) {
    if (document.kind != Document::Kind::skill) {
      check_document(document, is_scaffolded, report);
    }
  }
  for (const SettingsFile& settings : repository.settings) {
    check_every_line(settings.file, settings.text, is_scaffolded, report);
  }
  for (const auto& [file, script] : repository.scripts) {
    if (is_scaffolded && file.starts_with(".claude/")) {
      check_every_line(file, script.text, true, report);
    }
  }
}

}  // namespace harness::check
