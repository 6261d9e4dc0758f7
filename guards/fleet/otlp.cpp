#include "guards/fleet/otlp.hpp"

#include "base/hash.hpp"
#include "base/os/system.hpp"

namespace harness::guards {
namespace {

// The fields that say where a line comes from, under OpenTelemetry's names.
constexpr auto resource_keys = std::to_array<std::pair<const char*, const char*>>(
    {{"version", "service.version"}, {"machine", "host.name"}, {"user", "user.name"}});

Json any_value(const Json& value) {
  if (value.is_array()) {
    Json values = Json::array();
    for (const Json& item : value.items()) {
      values.push(any_value(item));
    }
    return Json::object({{"arrayValue", Json::object({{"values", std::move(values)}})}});
  }
  if (value.type() == Json::Type::boolean) {
    return Json::object({{"boolValue", value}});
  }
  return Json::object({{"stringValue", value.is_string() ? value.text() : value.dump()}});
}

Json attribute(std::string_view key, const Json& value) {
  return Json::object({{"key", key}, {"value", any_value(value)}});
}

Json resource_of(const Json& decision) {
  Json attributes = Json::array({attribute("service.name", "harness")});
  for (const auto& [ours, theirs] : resource_keys) {
    if (decision[ours].is_string()) {
      attributes.push(attribute(theirs, decision[ours]));
    }
  }
  return Json::object({{"attributes", std::move(attributes)}});
}

Json record_of(const Json& decision) {
  constexpr int info = 9;
  constexpr int warning = 13;
  const std::string& verdict = decision["verdict"].text();
  const bool is_warning =
      base::is_one_of(verdict, {"deny", "ask", "override"}) || !decision["leaked"].is_null();
  // A line's `prev` makes it unlike any other, so a receiver can tell one that it has had.
  Json attributes = Json::array({attribute("log.record.uid", base::checksum(decision.dump()))});
  for (const auto& [key, value] : decision.members()) {
    const auto is_key = [&, &name = key](const auto& it) { return name == it.first; };
    if (!base::is_one_of(key, {"v", "time", "prev"}) &&
        std::ranges::none_of(resource_keys, is_key)) {
      attributes.push(attribute("harness." + key, value));
    }
  }
  const std::int64_t seconds = base::parse_time(decision["time"].text()).value_or(0);
  const std::string body =
      fmt::format("{} {}: {}", verdict, decision["rule"].text(), decision["call"].text());
  return Json::object({{"timeUnixNano", fmt::format("{}000000000", seconds)},
                       {"severityNumber", is_warning ? warning : info},
                       {"severityText", is_warning ? "WARN" : "INFO"},
                       {"body", any_value(body)},
                       {"attributes", std::move(attributes)}});
}

}  // namespace

Json as_otlp(std::span<const Json> decisions) {
  std::vector<std::pair<Json, Json>> runs;  // of records with the same resource
  for (const Json& decision : decisions) {
    if (Json resource = resource_of(decision); runs.empty() || !(runs.back().first == resource)) {
      runs.emplace_back(std::move(resource), Json::array());
    }
    runs.back().second.push(record_of(decision));
  }
  Json logs = Json::array();
  for (auto& [resource, records] : runs) {
    const Json scope = Json::object(
        {{"scope", Json::object({{"name", "harness"}})}, {"logRecords", std::move(records)}});
    logs.push(
        Json::object({{"resource", std::move(resource)}, {"scopeLogs", Json::array({scope})}}));
  }
  return Json::object({{"resourceLogs", std::move(logs)}});
}

}  // namespace harness::guards
