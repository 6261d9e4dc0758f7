#include "ports/setup/native_rules.hpp"

#include "base/formats/json_lines.hpp"
#include "base/glob.hpp"
#include "base/os/file.hpp"
#include "base/path.hpp"
#include "ports/all_hosts.hpp"
#include "ports/claude_code/permissions.hpp"
#include "ports/codex/prefix_rules.hpp"
#include "workspace/json_file.hpp"

namespace harness::ports {
namespace {

using Translation = NativeRule::Translation;

Json call_of(std::string_view tool, std::vector<Json::Member> input) {
  return Json::object({{"tool", tool}, {"input", Json::object(std::move(input))}});
}

std::string sample_of(std::string_view glob) {
  const std::string first = base::first_or(base::glob_alternatives(glob));
  return base::replace_all(base::replace_all(base::replace_all(first, "**", "a"), "*", "a"), "?",
                           "a");
}

Json one_or_all(const Strings& choices) { return choices.size() == 1 ? choices[0] : Json(choices); }

// `-rf` is two options, in any order and by any spelling.
void add_option(const Strings& choices, Json& conditions) {
  const std::string& first = choices.front();
  const bool is_cluster = choices.size() == 1 && first.size() > 2 && first.size() <= 4 &&
                          std::ranges::all_of(first.substr(1), base::is_letter);
  if (!is_cluster) {
    conditions.push(
        Json::object({{base::contains(first, '=') ? "args" : "flags", one_or_all(choices)}}));
    return;
  }
  for (const char letter : first.substr(1)) {
    conditions.push(Json::object({{"flags", std::string{'-', letter}}}));
  }
}

// Each word of the command is one of some choices.
Result<Translation> from_command(const std::vector<Strings>& words) {
  if (words.empty() || std::ranges::any_of(words, &Strings::empty) ||
      words.front().front().starts_with('*')) {
    return Error{"it does not start with a program"};
  }
  Strings first_words;
  Json rest = Json::array();
  Strings sample;
  for (const Strings& choices : words) {
    if (base::contains_any(base::join(choices, ""), "|;&<>$`\"' ")) {
      return Error{"it is about the text of a line; write a rule on its effect, or on `content`"};
    }
    const std::string name(first_words.empty() ? base::file_name("/" + choices[0]) : choices[0]);
    sample.push_back(sample_of(choices.front()));
    if (name.starts_with('-')) {
      add_option(choices, rest);
    } else if (!rest.items().empty() && name != "*") {
      rest.push(Json::object({{"args", one_or_all(choices)}}));
    } else if (rest.items().empty()) {
      first_words.push_back(choices.size() > 1 ? fmt::format("{{{}}}", base::join(choices, ","))
                                               : (name == "*" ? "**" : name));
    }
  }
  Json when = Json::object({{"run", base::without_suffix(base::join(first_words, " "), " **")}});
  if (rest.items().size() == 1) {
    base::append(when.members(), rest.items().front().members());
  } else if (!rest.items().empty()) {
    when.set("all", std::move(rest));
  }
  const std::string line = base::join(sample, " ");
  return Translation{when, line, "true " + base::shell_quote(line)};
}

Result<Translation> from_shell_pattern(std::string_view pattern) {
  std::vector<Strings> words;
  for (auto& word : base::split_words(base::without_suffix(pattern, ":*"))) {
    words.push_back({std::move(word)});
  }
  return from_command(words);
}

// In these settings `//a` is absolute, and `/a` and `./a` start at the project.
Translation from_path(const Permission& rule) {
  std::string glob = rule.pattern;
  if (glob.starts_with('/')) {
    glob = glob.starts_with("//") ? glob.substr(1) : "." + glob;
  }
  const bool reads = rule.tool == "Read";
  const auto call_on = [&](const std::string& path) {
    return call_of(reads ? "Read" : "Write", {{"file_path", path}});
  };
  // As in .gitignore, a name also stands for the folder of that name.
  Strings globs = {glob};
  if (!glob.ends_with('*') && !glob.ends_with('/') &&
      !base::contains(base::file_name("/" + glob), '.')) {
    globs.push_back(glob + "/");
  }
  return {Json::object({{reads ? "reads" : "writes", one_or_all(globs)}}),
          call_on(sample_of(glob.ends_with('/') ? glob + "a" : glob)), "true"};
}

Result<Translation> from_permission(const Permission& rule) {
  const auto& [tool, pattern] = rule;
  if (tool == "Bash" && !pattern.empty()) {
    return from_shell_pattern(pattern);
  }
  if (base::is_one_of(tool, {"Read", "Edit", "Write", "MultiEdit"}) && !pattern.empty()) {
    return from_path(rule);
  }
  if (const std::string domain(base::after(pattern, "domain:"));
      tool == "WebFetch" && !domain.empty()) {
    return Translation{Json::object({{"contacts", domain}}), "curl https://" + sample_of(domain),
                       "true"};
  }
  if (base::is_one_of(tool, {"Agent", "Task"}) && !pattern.empty()) {
    return Translation{Json::object({{"dispatches", pattern}}),
                       call_of("Agent", {{"subagent_type", sample_of(pattern)}}), "true"};
  }
  if (!pattern.empty() || tool.empty()) {
    return Error{"no condition is known to mean the same"};
  }
  const bool is_server = tool.starts_with("mcp__") && !base::contains(tool.substr(5), "__");
  const std::string name = is_server ? tool + "__*" : tool;
  return Translation{Json::object({{"tool", name}}),
                     call_of(sample_of(name), {{"command", "true"}, {"file_path", "a"}}),
                     call_of("TodoRead", {})};
}

Result<std::vector<NativeRule>> read_permissions(const std::string& file, const std::string& text) {
  const auto settings = workspace::parse_settings(text).with_context(file + " does not parse: ");
  HARNESS_TRY(settings);
  const base::JsonLines lines(text);
  std::vector<NativeRule> rules;
  for (const char* verdict : {"deny", "ask"}) {
    const auto& entries = (*settings)["permissions"][verdict].items();
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const int line = lines.line_of(base::item_key(fmt::format("permissions.{}", verdict), i));
      rules.push_back({fmt::format("{}:{}", file, line), entries[i].text(), verdict, "",
                       from_permission(parse_permission(entries[i].text()))});
    }
  }
  return rules;
}

std::vector<NativeRule> read_codex_rules(const std::string& file, const std::string& text) {
  std::vector<NativeRule> rules;
  for (const auto& [line, arguments] : read_prefix_rules(text)) {
    const std::string place = fmt::format("{}:{}", file, line);
    if (!arguments) {
      rules.push_back({place, "prefix_rule", "", "", arguments.error()});
      continue;
    }
    const std::string& decision = (*arguments)["decision"].text();
    if (decision != "forbidden" && decision != "prompt") {
      continue;
    }
    std::vector<Strings> words;
    for (const Json& word : (*arguments)["pattern"].items()) {
      Strings& choices = words.emplace_back();
      for (const auto choice : base::strings_in(word)) {
        choices.emplace_back(choice);
      }
    }
    rules.push_back({place, (*arguments)["pattern"].dump(), decision == "prompt" ? "ask" : "deny",
                     (*arguments)["justification"].text(), from_command(words)});
  }
  return rules;
}

}  // namespace

Strings native_rule_files(Scope scope, const workspace::Project& project) {
  Strings files = {default_host().settings_file(scope, project)};
  const std::string hooks = host_named("codex")->settings_file(scope, project);
  const std::string folder = base::child_path(base::parent_path(hooks), "rules");
  for (const auto& entry : base::list_folder(folder)) {
    if (entry.name.ends_with(".rules")) {
      files.push_back(base::child_path(folder, entry.name));
    }
  }
  std::erase_if(files, std::not_fn(base::exists));
  return files;
}

Result<std::vector<NativeRule>> read_native_rules(const std::string& file) {
  const auto text = base::read_text_file(file);
  HARNESS_TRY(text);
  return file.ends_with(".rules") ? read_codex_rules(file, *text) : read_permissions(file, *text);
}

}  // namespace harness::ports
