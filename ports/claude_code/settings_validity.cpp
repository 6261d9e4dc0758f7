#include "ports/claude_code/settings_validity.hpp"

#include <array>

namespace harness::ports {
namespace {

using Type = Json::Type;

struct Field {
  std::string_view name;
  Type type;
};

constexpr auto settings_fields = std::to_array<Field>({
    {"model", Type::string},
    {"outputStyle", Type::string},
    {"apiKeyHelper", Type::string},
    {"cleanupPeriodDays", Type::number},
    {"disableAllHooks", Type::boolean},
    {"includeCoAuthoredBy", Type::boolean},
    {"enableAllProjectMcpServers", Type::boolean},
    {"enabledPlugins", Type::object},
    {"env", Type::object},
    {"hooks", Type::object},
    {"permissions", Type::object},
    {"statusLine", Type::object},
});
constexpr auto permission_fields = std::to_array<Field>({
    {"allow", Type::array},
    {"ask", Type::array},
    {"deny", Type::array},
    {"additionalDirectories", Type::array},
    {"defaultMode", Type::string},
});
constexpr auto group_fields = std::to_array<Field>({{"matcher", Type::string}});
constexpr auto handler_fields = std::to_array<Field>({
    {"timeout", Type::number},
    {"args", Type::array},
    {"async", Type::boolean},
    {"if", Type::string},
});

// Each type of handler, and the key that it needs.
constexpr auto handler_types = std::to_array<KeyValue>({{"command", "command"},
                                                        {"prompt", "prompt"},
                                                        {"agent", "prompt"},
                                                        {"http", "url"},
                                                        {"mcp_tool", "tool"}});

const char* described(Type type) {
  constexpr auto names =
      std::to_array({"null", "true or false", "a number", "a string", "a list", "an object"});
  return names.at(static_cast<std::size_t>(type));
}

class Inspection {
 public:
  SettingsFaults faults;

  bool require(const Json& value, const std::string& key, Type type) {
    if (value.is_null()) {
      faults.push_back(
          {key, fmt::format("`{}` is missing", key), fmt::format("Give it {}.", described(type))});
    } else if (value.type() != type) {
      faults.push_back({key, fmt::format("`{}` must be {}", key, described(type)),
                        fmt::format("Make it {}, or take it out.", described(type))});
    }
    return value.type() == type;
  }

  void require_one_of(const Json& value, const std::string& key, const Strings& choices) {
    if (!base::has(choices, value.text())) {
      faults.push_back({key, fmt::format("`{}` cannot be {}", key, value.dump()),
                        fmt::format("Make it one of {}.", base::join(choices, ", "))});
    }
  }

  void require_above_zero(const Json& value, const std::string& key) {
    if (value.type() == Type::number && value.integer().value_or(1) <= 0) {
      faults.push_back(
          {key, fmt::format("`{}` must be above 0", key), "Raise it, or take it out."});
    }
  }

  void check_fields(const Json& object, const std::string& prefix, std::span<const Field> fields) {
    for (const auto& [name, type] : fields) {
      if (!object[name].is_null()) {
        require(object[name], fmt::format("{}{}", prefix, name), type);
      }
    }
  }

  void check_groups(const Json& groups, const std::string& key) {
    require(groups, key, Type::array);
    for (std::size_t i = 0; i < groups.items().size(); ++i) {
      const Json& group = groups.items()[i];
      const std::string place = fmt::format("{}[{}]", key, i);
      if (require(group, place, Type::object)) {
        check_fields(group, place + ".", group_fields);
        check_handlers(group["hooks"], place + ".hooks");
      }
    }
  }

 private:
  void check_handlers(const Json& handlers, const std::string& key) {
    require(handlers, key, Type::array);
    for (std::size_t i = 0; i < handlers.items().size(); ++i) {
      const std::string place = fmt::format("{}[{}]", key, i);
      if (require(handlers.items()[i], place, Type::object)) {
        check_handler(handlers.items()[i], place + ".");
      }
    }
  }

  void check_handler(const Json& handler, const std::string& prefix) {
    const Json& type = handler["type"];
    if (const KeyValue* known = base::find_by(handler_types, &KeyValue::key, type.text())) {
      require(handler[known->value], fmt::format("{}{}", prefix, known->value), Type::string);
    } else if (require(type, prefix + "type", Type::string)) {
      Strings types;
      for (const KeyValue& each : handler_types) {
        types.emplace_back(each.key);
      }
      require_one_of(type, prefix + "type", types);
    }
    require_above_zero(handler["timeout"], prefix + "timeout");
    check_fields(handler, prefix, handler_fields);
    const Json& on_failure = handler["onFailure"];
    if (!on_failure.is_null() && !base::is_one_of(on_failure.text(), {"block", "continue"})) {
      faults.push_back({prefix + "onFailure",
                        fmt::format("`{}onFailure` cannot be {}", prefix, on_failure.dump()),
                        R"(Make it "block", or take it out.)"});
    }
  }
};

}  // namespace

SettingsFaults settings_faults(const Json& settings) {
  Inspection inspection;
  inspection.check_fields(settings, "", settings_fields);
  inspection.check_fields(settings["permissions"], "permissions.", permission_fields);
  inspection.require_above_zero(settings["cleanupPeriodDays"], "cleanupPeriodDays");
  if (const Json& mode = settings["permissions"]["defaultMode"]; mode.is_string()) {
    inspection.require_one_of(
        mode, "permissions.defaultMode",
        {"default", "manual", "acceptEdits", "auto", "bypassPermissions", "dontAsk", "plan"});
  }
  if (settings["statusLine"].is_object()) {
    inspection.require_one_of(settings["statusLine"]["type"], "statusLine.type", {"command"});
  }
  return std::move(inspection.faults);
}

SettingsFaults hook_faults(const Json& settings, Names events) {
  Inspection inspection;
  for (const auto& [event, groups] : settings["hooks"].members()) {
    if (base::has(events, event)) {
      inspection.check_groups(groups, "hooks." + event);
    }
  }
  return std::move(inspection.faults);
}

}  // namespace harness::ports
