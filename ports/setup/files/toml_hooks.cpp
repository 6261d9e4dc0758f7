#include "ports/setup/files/toml_hooks.hpp"

#include "base/encoding.hpp"
#include "base/formats/toml.hpp"
#include "ports/setup/registration.hpp"

namespace harness::ports {
namespace {

// Each from a line that starts a table to the next such line. The first piece is what comes before.
Strings split_into_tables(std::string_view text) {
  Strings tables(1);
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    if (base::trim(line).starts_with('[')) {
      tables.emplace_back();
    }
    tables.back() += line;
    text.remove_prefix(line.size());
  }
  return tables;
}

// Its comments, which at its end are about the table that follows.
std::string comments_in(std::string_view table) {
  std::string comments;
  for (const auto line : base::split(table, '\n')) {
    if (base::trim(line).starts_with('#')) {
      comments += fmt::format("{}\n", line);
    }
  }
  return comments;
}

std::string without_ours(std::string_view text) {
  std::string kept;
  for (const std::string& table : split_into_tables(text)) {
    const Json content = base::parse_toml(table).value_or({});
    if (!std::ranges::any_of(content["hooks"].items(), is_our_entry)) {
      kept += table;
      continue;
    }
    // The blank line that we put before it goes too, unless something is left to set apart.
    const std::string comments = comments_in(table);
    const bool ends_in_blank = table.ends_with("\n\n") || table.ends_with("\n\r\n");
    for (const std::string_view ending : {"\n\n", "\n\r\n"}) {
      if (comments.empty() && !ends_in_blank && kept.ends_with(ending)) {
        kept.resize(kept.size() - ending.size() + 1);
      }
    }
    kept += comments;
  }
  return kept;
}

// `hooks = []` cannot stand beside `[[hooks]]`.
void drop_empty_list(std::string& text) {
  const std::string top = split_into_tables(text).front();
  for (const auto line : base::split(top, '\n')) {
    if (base::join(base::split_words(line), "") == "hooks=[]") {
      text.erase(static_cast<std::size_t>(line.data() - top.data()), line.size() + 1);
      return;
    }
  }
}

// All that the file says, but for our hooks.
Result<Json> persons_part(std::string_view text) {
  auto content = base::parse_toml(text);
  HARNESS_TRY(content);
  if (Json* hooks = content->find("hooks"); hooks != nullptr && hooks->is_array()) {
    std::erase_if(hooks->items(), is_our_entry);
    if (hooks->items().empty()) {
      content->erase("hooks");
    }
  }
  return content;
}

// JSON's escapes are among TOML's.
std::string table_text(std::string_view name, const Json& fields) {
  std::string text = fmt::format("[[{}]]\n", name);
  for (const auto& [key, value] : fields.members()) {
    text += value.is_array() ? "" : fmt::format("{} = {}\n", key, value.dump());
  }
  return text;
}

}  // namespace

std::vector<Json> toml_entries(const HostSpec& spec, IfMissing if_missing) {
  std::vector<Json> entries;
  for (const auto& [event, matcher] : spec.subscriptions) {
    Json& entry = entries.emplace_back(Json::object({{"event", event}}));
    base::append(entry.members(), entry_for(spec, event, if_missing).members());
  }
  return entries;
}

std::string nested_toml_hooks(const Json& settings) {
  std::string text = "[features]\nhooks = true\n";
  for (const auto& [event, groups] : settings["hooks"].members()) {
    for (const Json& group : groups.items()) {
      text += "\n" + table_text("hooks." + event, group);
      for (const Json& entry : group["hooks"].items()) {
        text += table_text(fmt::format("hooks.{}.hooks", event), entry);
      }
    }
  }
  return text;
}

Result<Json> parse_toml_hooks(std::string_view text) {
  auto content = base::parse_toml(text);
  if (!content || !(*content)["hooks"].is_array()) {
    return content;
  }
  Json by_event = Json::object();
  for (const Json& entry : (*content)["hooks"].items()) {
    const std::string& event = entry["event"].text();
    if (by_event[event].is_null()) {
      by_event.set(event, Json::array());
    }
    by_event.find(event)->push(entry);
  }
  content->set("hooks", std::move(by_event));
  return content;
}

Result<std::string> with_toml_hooks(const std::string& bytes, const std::vector<Json>& entries) {
  const auto before = persons_part(bytes).with_context("it does not parse: ");
  HARNESS_TRY(before);
  std::string text = without_ours(bytes);
  if (!entries.empty()) {
    drop_empty_list(text);
    std::string tables(text.empty() || text.ends_with('\n') ? "" : "\n");
    for (const Json& entry : entries) {
      tables += (text.empty() && tables.empty() ? "" : "\n") + table_text("hooks", entry);
    }
    text += base::contains(bytes, "\r\n") ? base::replace_all(tables, "\n", "\r\n") : tables;
  }
  if (const auto after = persons_part(text); !after || !(*after == *before)) {
    return Error{"its `hooks` have to be written as `[[hooks]]` tables for ours to join them"};
  }
  return text;
}

}  // namespace harness::ports
