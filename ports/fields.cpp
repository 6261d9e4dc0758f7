#include "ports/fields.hpp"

namespace harness::ports {

const Json& field(const Json& object, std::string_view key) {
  const auto dot = key.find('.');
  if (dot == std::string_view::npos) {
    return object[key];
  }
  return field(object[key.substr(0, dot)], key.substr(dot + 1));
}

const Json& field(const Json& object, Names keys) {
  for (const auto key : keys) {
    if (const Json& value = field(object, key); !value.is_null()) {
      return value;
    }
  }
  static const Json none;
  return none;
}

Json take_field(Json& object, Names keys) {
  for (const auto key : keys) {
    if (field(object, key).is_null()) {
      continue;
    }
    Json* value = &object;
    for (const auto name : base::split(key, '.')) {
      value = value->find(name);
    }
    return std::move(*value);
  }
  return {};
}

void set_field(Json& object, Names keys, Json value) {
  if (keys.empty()) {
    return;
  }
  const auto names = base::split(keys.front(), '.');
  Json* around = &object;
  for (const auto name : std::span(names).first(names.size() - 1)) {
    if (!(*around)[name].is_object()) {
      around->set(name, Json::object());
    }
    around = around->find(name);
  }
  around->set(names.back(), std::move(value));
}

std::optional<bool> is_set_to(const Json& settings, const KeyValue& setting) {
  const Json& value = field(settings, setting.key);
  if (setting.key.empty() || value.is_null()) {
    return std::nullopt;
  }
  return value.dump() == setting.value;
}

std::string as_text(const Json& content) {
  std::string text = content.text();
  for (const Json& block : content.is_array() ? content.items() : content["content"].items()) {
    base::append_part(text, "\n", block["text"].text());
  }
  if (text.empty() && (content.is_object() || content.is_array())) {
    return content.dump();
  }
  return text;
}

}  // namespace harness::ports
