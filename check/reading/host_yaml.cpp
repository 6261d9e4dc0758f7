#include "check/reading/host_yaml.hpp"

#include "ports/all_hosts.hpp"

namespace harness::check {
namespace {

using base::Yaml;

std::string with_quotes(std::string_view line) {
  static const base::Regex plain_value = *base::Regex::compile(R"(^[A-Za-z_-]+:\s+(\S.*)$)");
  const std::size_t tabs = std::min(line.find_first_not_of('\t'), line.size());
  const std::string_view value = base::trim(plain_value.first_match(line).value_or(""));
  const bool is_quoted =
      value.size() > 1 && base::contains("\"'", value.front()) && value.front() == value.back();
  if (is_quoted || !(base::contains_any(value, "{}[]*&#!|>%@`") || base::contains(value, ": "))) {
    return std::string(2 * tabs, ' ').append(line.substr(tabs));
  }
  return fmt::format("{}: {}", line.substr(0, line.find(':')), Json(value).dump());
}

Json json_from(const Yaml& node, const std::string& key, base::JsonLines::ByKey& lines) {
  lines.emplace(key, node.line);
  if (node.is_scalar()) {
    if (const auto number = base::parse_integer(node.text)) {
      return *number;
    }
    return base::is_one_of(node.text, {"true", "false"}) ? Json(node.text == "true") : node.text;
  }
  Json json = node.is_map() ? Json::object() : Json::array();
  for (std::size_t i = 0; i < node.items.size(); ++i) {
    if (node.is_map()) {
      const std::string inner = fmt::format("{}.{}", key, node.keys[i].text);
      lines.emplace(inner, node.keys[i].line);
      json.set(node.keys[i].text, json_from(node.items[i], inner, lines));
    } else {
      json.push(json_from(node.items[i], base::item_key(key, i), lines));
    }
  }
  return node.type == Yaml::Type::null ? Json() : json;
}

}  // namespace

Result<Yaml> read_as_host(const Document& document) {
  using Kind = Document::Kind;
  if (!document.matter.end || document.kind == Kind::instruction || document.kind == Kind::note) {
    return Yaml();
  }
  const std::size_t start = document.text.find('\n');
  const std::string block = document.text.substr(start, *document.matter.end - start);
  if (auto yaml = base::parse_yaml(block, base::YamlRules::usual)) {
    return yaml;
  }
  std::string repaired;
  for (const auto line : base::split_lines(block)) {
    repaired += with_quotes(line) + "\n";
  }
  return base::parse_yaml(repaired, base::YamlRules::usual);
}

std::optional<SettingsFile> hooks_in_front_matter(const Document& document, const Yaml& yaml) {
  const Yaml* hooks = yaml.find("hooks");
  if (hooks == nullptr || !hooks->is_map() || document.kind == Document::Kind::rule) {
    return std::nullopt;
  }
  base::JsonLines::ByKey lines;
  const Json content = Json::object({{"hooks", json_from(*hooks, "hooks", lines)}});
  return SettingsFile{&ports::default_host(),
                      document.file,
                      "",
                      content,
                      base::JsonLines(std::move(lines)),
                      SettingsFile::Use::front_matter,
                      document.plugin};
}

}  // namespace harness::check
