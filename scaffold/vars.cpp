#include "scaffold/vars.hpp"

#include "base/os/file.hpp"

namespace harness::scaffold {
namespace {

using base::has;

constexpr std::string_view code_flags = "ui db db_engineer db_seeder tdd ddd tests unit e2e";
constexpr std::string_view other_purposes = "purpose_research purpose_strategy purpose_docs";
constexpr std::string_view other_flags =
    "posix windows ai audit light deploy_ask long solo_review terse rtk pr_cli "
    "hooks_strict merge_gate purpose_code";
constexpr std::string_view host_flag_prefix = "target_";
constexpr std::string_view used_variables =
    "PROJECT_NAME DEFAULT_BRANCH COMMIT_TYPES TEST_CMD LINT_CMD BUILD_CMD DEPLOY_CMD DB_RESET_CMD "
    "DB_RESET_PATTERN RESTRICTED_DENIES PR_CLI";

struct Fault {
  std::string word;  // the key or the flag whose line is shown
  std::string message;
};

std::string flag_for(const ports::HostAdapter& host) {
  return fmt::format("{}{}", host_flag_prefix, host.name());
}

std::optional<Fault> unknown_flag(const Strings& flags) {
  Strings known =
      base::split_words(fmt::format("{} {} {}", code_flags, other_purposes, other_flags));
  for (const ports::HostAdapter* host : ports::all_hosts()) {
    if (host->spec().is_always_ported) {
      known.push_back(flag_for(*host));
    }
  }
  for (const auto& flag : flags) {
    if (flag == "checker") {
      return Fault{flag, "the flag `checker` follows from a purpose, and may not be written"};
    }
    if (!has(known, flag)) {
      return Fault{flag, fmt::format("unknown flag `{}`{}", base::printable(flag),
                                     base::suggest(flag, known))};
    }
  }
  return std::nullopt;
}

std::optional<Fault> flags_at_odds(const Strings& flags) {
  if (has(flags, "posix") == has(flags, "windows")) {
    return Fault{"flags", "give exactly one of the flags `posix` and `windows`"};
  }
  const bool is_for_code =
      has(flags, "purpose_code") ||
      std::ranges::none_of(flags, [](const auto& flag) { return flag.starts_with("purpose_"); });
  for (const auto& flag : flags) {
    if (base::is_one_of(flag, {"tdd", "ddd"}) && has(flags, "light")) {
      return Fault{flag, fmt::format("the flag `light` excludes `{}`", flag)};
    }
    if (base::is_one_of(flag, {"tdd", "unit", "e2e"}) && !has(flags, "tests")) {
      return Fault{flag, fmt::format("the flag `{}` needs `tests`", flag)};
    }
    if (!is_for_code && has(base::split_words(code_flags), flag)) {
      return Fault{flag, fmt::format("the flag `{}` needs `purpose_code`", flag)};
    }
  }
  return std::nullopt;
}

std::optional<Fault> runner_at_odds(const Json& values, bool is_windows) {
  const char* runner = is_windows ? "powershell -NoProfile -ExecutionPolicy Bypass -File" : "bash";
  for (const auto& [name, due] :
       {std::pair("HOOK_RUNNER", runner), std::pair("HOOK_EXT", is_windows ? "ps1" : "sh")}) {
    if (!values[name].is_null() && values[name].text() != due) {
      return Fault{name, fmt::format("{} contradicts the OS flag, which makes it `{}`", name, due)};
    }
  }
  return std::nullopt;
}

std::optional<Fault> wrong_shape(const Json& document) {
  if (!document["vars"].is_object()) {
    return Fault{"vars", "`vars` must be an object"};
  }
  if (!document["flags"].is_array() ||
      !std::ranges::all_of(document["flags"].items(), &Json::is_string)) {
    return Fault{"flags", R"(`flags` must be a list of names, such as ["posix"])"};
  }
  for (const auto& name : base::split_words(used_variables)) {
    if (const Json& value = document["vars"][name]; !value.is_null() && !value.is_string()) {
      return Fault{name, fmt::format("{} must be a string", name)};
    }
  }
  return std::nullopt;
}

// The predecessor has no optional variable, so its users write such words for what they lack.
bool says_nothing(const std::string& name, const Json& value) {
  const std::string text = base::lower(base::trim(value.text()));
  return text.empty() || (!base::is_one_of(name, {"PROJECT_NAME", "DEFAULT_BRANCH"}) &&
                          base::is_one_of(text, {"-", "none", "n/a"}));
}

Vars sorted_out(const Json& document) {
  Vars vars;
  for (const auto& [name, value] : document["vars"].members()) {
    if (!has(base::split_words(used_variables), name)) {
      vars.unused_variables.push_back(name);
    } else if (!says_nothing(name, value)) {
      vars.values.set(name, value.is_string() ? Json(base::trim(value.text())) : value);
    }
  }
  if (!document["modules"].items().empty()) {
    vars.unused_variables.emplace_back("modules");
  }
  for (const Json& flag : document["flags"].items()) {
    base::append_once(vars.flags, base::lower(flag.text()));
  }
  for (const auto& flag : vars.flags) {
    if (!base::is_one_of(flag, {"tests", "solo_review"}) && !flag.starts_with(host_flag_prefix) &&
        (flag != "deploy_ask" || vars.value("DEPLOY_CMD").empty())) {
      vars.unused_flags.push_back(flag);
    }
  }
  return vars;
}

std::string line_of(std::string_view text, const std::string& word) {
  const auto at = base::lower(text).find(base::lower(Json(word).dump()));
  return std::to_string(1 + std::ranges::count(text.substr(0, at < text.size() ? at : 0), '\n'));
}

}  // namespace

Json Vars::to_json() const { return Json::object({{"vars", values}, {"flags", flags}}); }

Result<Vars> parse_vars(std::string_view text, const std::string& file) {
  const auto document = base::parse_json(text);
  if (!document) {
    return Error{fmt::format("{} does not parse: {}", file, document.error().message)};
  }
  Vars vars = sorted_out(*document);
  for (const auto& fault :
       {wrong_shape(*document), unknown_flag(vars.flags), flags_at_odds(vars.flags),
        runner_at_odds((*document)["vars"], has(vars.flags, "windows"))}) {
    if (fault) {
      return Error{fmt::format("{}:{}: {}", file, line_of(text, fault->word), fault->message)};
    }
  }
  return vars;
}

ports::Hosts hosts_of(const Vars& vars) {
  ports::Hosts hosts = ports::all_hosts();
  std::erase_if(hosts, [&](const ports::HostAdapter* host) {
    return !host->spec().is_default && !has(vars.flags, flag_for(*host));
  });
  return hosts;
}

Result<Vars> load_vars(const std::string& file) {
  const auto text = base::read_text_file(file);
  HARNESS_TRY(text);
  return parse_vars(*text, file);
}

}  // namespace harness::scaffold
