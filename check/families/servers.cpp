// MCP servers, and the secrets that people put beside them.

#include "check/families/families.hpp"
#include "check/source_files.hpp"
#include "guards/secrets/redactor.hpp"
#include "policy/patterns.hpp"

namespace harness::check {
namespace {

// The key at fault, and what is wrong with it.
std::optional<ports::KeyValue> fault_in_server(const Json& server) {
  const std::string type = server["type"].is_null() ? "stdio" : server["type"].text();
  const auto are_texts = [](const Json& values) {
    return std::ranges::all_of(values.items(), &Json::is_string) &&
           std::ranges::all_of(values.members(), &Json::is_string, &Json::Member::value);
  };
  if (base::is_one_of(type, {"http", "streamable-http", "sse", "ws"})) {
    return server["url"].is_string() ? std::nullopt
                                     : std::optional<ports::KeyValue>({"type", "has no `url`"});
  }
  if (!base::is_one_of(type, {"stdio", "sdk"})) {
    return {{"type", "has a `type` other than stdio, http, sse or ws"}};
  }
  if (type == "stdio" && !server["command"].is_string()) {
    return {{"url", server["url"].is_null() ? "has no `command`" : "has a `url` but no `type`"}};
  }
  if (!server["args"].is_null() && !(server["args"].is_array() && are_texts(server["args"]))) {
    return {{"args", "has `args` that are no list of strings"}};
  }
  if (!are_texts(server["env"])) {
    return {{"env", "has a value in `env` that is no string"}};
  }
  return std::nullopt;
}

class SecretSearch {
 public:
  SecretSearch(const Repository& repository, const SettingsFile& settings, Report& report)
      : repository_(repository), settings_(settings), report_(report) {}

  void look_in(const Json& value, const std::string& key, std::string_view name = {}) {
    for (const auto& [inner, member] : value.members()) {
      look_in(member, fmt::format("{}.{}", key, inner), inner);
    }
    for (std::size_t i = 0; i < value.items().size(); ++i) {
      look_in(value.items()[i], base::item_key(key, i));
    }
    const bool is_key = value.is_string() && !redactor_.find(value.text()).empty();
    if ((is_key || may_be_secret(name, value.text())) && !is_ignored(repository_, settings_.file)) {
      report_.add("secret-in-settings", settings_.place_of(key),
                  fmt::format("`{}` {} a secret", key, is_key ? "holds" : "may hold"),
                  "replace the secret, and take it from the environment, as in `${API_KEY}`",
                  is_key);
    }
  }

 private:
  [[nodiscard]] bool may_be_secret(std::string_view name, std::string_view text) const {
    static const base::Regex random = *base::Regex::compile(R"(^(?:Bearer )?[\w+=-]{20,}$)");
    const policy::PatternMatcher matcher(repository_.policy);
    return random.matches(text) && std::ranges::any_of(text, base::is_digit) &&
           (name == "Authorization" || matcher.in_list("secret_variables", name)) &&
           !matcher.in_list("placeholders", text);
  }

  const Repository& repository_;
  const SettingsFile& settings_;
  Report& report_;
  guards::Redactor redactor_{repository_.policy};
};

void check_server(const Repository& repository, const SettingsFile& settings,
                  const std::string& prefix, const Json::Member& server, Report& report) {
  const std::string key = prefix + server.key;
  if (const auto fault = fault_in_server(server.value)) {
    report.add("mcp-server", settings.place_of(fmt::format("{}.{}", key, fault->key)),
               fmt::format("the server `{}` {}, so it is skipped", server.key, fault->value),
               R"(give it a `command` and `args`, or `"type": "http"` and a `url`)");
  }
  for (const char* part : {"command", "args"}) {
    require_no_home(repository, server.value[part].dump(),
                    settings.place_of(fmt::format("{}.{}", key, part)), report);
  }
  SecretSearch(repository, settings, report).look_in(server.value, key);
}

}  // namespace

void check_servers(const Repository& repository, Report& report) {
  using Use = SettingsFile::Use;
  for (const SettingsFile* settings : repository.every_settings_file()) {
    if (!settings->content) {
      continue;
    }
    const Json& content = *settings->content;
    if (settings->use == Use::settings) {
      for (const char* key : {"env", "mcpServers", "mcp_servers"}) {
        SecretSearch(repository, *settings, report).look_in(content[key], key);
      }
      continue;
    }
    // A plugin's file may leave the wrapper out.
    const bool is_bare = settings->use == Use::servers && content["mcpServers"].is_null();
    if (is_bare && !settings->plugin && !content.members().empty()) {
      report.add("mcp-server", {settings->file}, "the file has no `mcpServers`, so it starts none",
                 "put the servers under that key");
      continue;
    }
    for (const Json::Member& server : (is_bare ? content : content["mcpServers"]).members()) {
      if (server.value.is_object()) {
        check_server(repository, *settings, is_bare ? "" : "mcpServers.", server, report);
      }
    }
  }
}

}  // namespace harness::check
