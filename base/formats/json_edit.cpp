#include "base/formats/json_edit.hpp"

#include <fmt/core.h>

namespace harness::base {
namespace {

// Just past the string that starts at `at`.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] == '\\') {
      ++at;
    }
  }
  return std::min(at + 1, text.size());
}

using Span = JsonSpan;

class Editor {
 public:
  Editor(std::string_view text, std::string_view indent)
      : text_(text), plain_(without_comments(text)), indent_(indent) {}

  std::string edit(const Json& wanted) {
    const Span root = scan();
    change(root, parse_json(plain_).value_or({}), wanted);
    std::ranges::stable_sort(edits_, {}, &Edit::start);
    std::string result;
    std::size_t copied = 0;
    for (const auto& [start, end, text] : edits_) {
      result.append(text_.substr(copied, std::max(start, copied) - copied)).append(text);
      copied = std::max(copied, end);
    }
    return result.append(text_.substr(copied));
  }

  [[nodiscard]] std::optional<Span> find(std::string_view key) const {
    Span span = scan();
    for (const std::string& step : split_words(key, ".[")) {
      const auto index =
          step.ends_with(']') ? parse_integer(without_suffix(step, "]")) : std::nullopt;
      const std::string name = Json(step).dump();
      const Span* next = nullptr;
      for (const Span& child : span.children) {
        if (index ? &child - span.children.data() == *index
                  : child.lead < child.start && text_.substr(child.lead).starts_with(name)) {
          next = &child;
        }
      }
      if (next == nullptr) {
        return std::nullopt;
      }
      span = Span(*next);
    }
    return span;
  }

 private:
  struct Edit {
    std::size_t start;
    std::size_t end;
    std::string text;
  };

  [[nodiscard]] std::size_t skip(std::size_t at, std::string_view characters = " \t\r\n") const {
    return std::min(plain_.find_first_not_of(characters, at), plain_.size());
  }

  Span scan(std::size_t at = 0) const {
    Span span{.lead = skip(at), .start = skip(at)};
    const char first = char_at(plain_, span.start);
    if (first == '"') {
      span.end = end_of_string(plain_, span.start);
      return span;
    }
    if (first != '{' && first != '[') {
      span.end = std::min(plain_.find_first_of(",]} \t\r\n", span.start), plain_.size());
      return span;
    }
    for (at = skip(span.start + 1); at < plain_.size() && !contains("]}", plain_[at]);) {
      Span child = scan(first == '{' ? plain_.find(':', end_of_string(plain_, at)) + 1 : at);
      child.lead = at;
      at = skip(child.end, ", \t\r\n");
      span.children.push_back(std::move(child));
    }
    span.end = at + 1;
    return span;
  }

  // A line break, and the indentation of the line that holds `at`.
  [[nodiscard]] std::string new_line_like(std::size_t at) const {
    const std::size_t start = text_.rfind('\n', at) + 1;
    const std::size_t end = std::min(text_.find_first_not_of(" \t", start), at);
    return fmt::format("{}{}", contains(text_, "\r\n") ? "\r\n" : "\n",
                       text_.substr(start, end - start));
  }

  [[nodiscard]] std::string spelled(const Json& value, std::size_t at) const {
    return replace_all(value.dump(indent_), "\n", new_line_like(at));
  }

  void change(const Span& span, const Json& had, const Json& wanted) {
    if (had == wanted) {
      return;
    }
    const std::vector<std::size_t> kept = kept_children(had, wanted);
    if (kept.empty()) {
      edits_.push_back({span.start, span.end, spelled(wanted, span.start)});
      return;
    }
    for (std::size_t i = 0; i < kept.size(); ++i) {
      change(span.children[kept[i]], child_of(had, kept[i]), child_of(wanted, i));
    }
    for (std::size_t i = 0; i < span.children.size(); ++i) {
      if (!has(kept, i)) {
        remove_child(span, i, i > kept.back());
      }
    }
    const Span& last = span.children[kept.back()];
    for (std::size_t i = kept.size(); i < wanted.items().size() + wanted.members().size(); ++i) {
      const std::string key = wanted.is_object() ? Json(wanted.members()[i].key).dump() + ": " : "";
      const std::string value = spelled(child_of(wanted, i), last.lead);
      edits_.push_back(
          {last.end, last.end, fmt::format(",{}{}{}", new_line_like(last.lead), key, value)});
    }
  }

  static const Json& child_of(const Json& parent, std::size_t index) {
    return parent.is_object() ? parent.members()[index].value : parent.items()[index];
  }

  // The old children that become the first ones of `wanted`, in order.
  static std::vector<std::size_t> kept_children(const Json& had, const Json& wanted) {
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < had.members().size() && kept.size() < wanted.members().size();
         ++i) {
      if (had.members()[i].key == wanted.members()[kept.size()].key) {
        kept.push_back(i);
      }
    }
    for (std::size_t i = 0; i < had.items().size() && kept.size() < wanted.items().size(); ++i) {
      const bool can_spare_it = had.items().size() - i > wanted.items().size() - kept.size();
      if (!can_spare_it || had.items()[i] == wanted.items()[kept.size()]) {
        kept.push_back(i);
      }
    }
    return kept;
  }

  // With the comma before it if no child follows, and else the one after. Comments around it stay.
  void remove_child(const Span& parent, std::size_t index, bool is_at_end) {
    const Span& child = parent.children[index];
    const std::size_t comma = skip(is_at_end ? parent.children[index - 1].end : child.end);
    const std::size_t start = text_.find_last_not_of(" \t\r\n", child.lead - 1) + 1;
    // What follows it on its line must not end up in a comment that stands before it.
    const bool ends_line = contains("\r\n", char_at(text_, skip(child.end, ", \t")));
    const bool follows_comment = plain_[start - 1] != text_[start - 1];
    edits_.push_back({ends_line || !follows_comment ? start : child.lead, child.end, ""});
    edits_.push_back({comma, comma + 1, ""});
  }

  std::string_view text_;
  std::string plain_;
  std::string_view indent_;
  std::vector<Edit> edits_;
};

}  // namespace

std::string without_comments(std::string_view text) {
  std::string plain(text);
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with('"')) {
      at = end_of_string(text, at);
      continue;
    }
    std::size_t end = at + 1;
    if (rest.starts_with("//")) {
      end = std::min(text.find('\n', at), text.size());
    } else if (rest.starts_with("/*") && contains(rest.substr(2), "*/")) {
      end = text.find("*/", at + 2) + 2;
    } else {
      ++at;
    }
    for (; at < end; ++at) {
      plain[at] = contains("\r\n", text[at]) ? text[at] : ' ';
    }
  }
  return plain;
}

std::optional<JsonSpan> find_in_json(std::string_view text, std::string_view key) {
  return Editor(text, "").find(key);
}

std::string edit_json(std::string_view text, const Json& wanted, std::string_view indent) {
  return Editor(text, indent).edit(wanted);
}

}  // namespace harness::base
