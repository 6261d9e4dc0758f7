#include "base/formats/yaml.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <set>
#include <sstream>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace harness::base {
namespace {

constexpr std::size_t max_depth = 256;
constexpr std::size_t max_aliased_bytes = std::size_t{32} << 20U;
// yaml-cpp scans a whole `[...]` or `{...}` before it reports any of it, and holds it all.
constexpr std::ptrdiff_t max_punctuation = 200'000;

class YamlBuilder final : public YAML::EventHandler {
 public:
  YamlBuilder(std::string_view source, YamlRules rules)
      : source_(source), is_strict_(rules == YamlRules::strict) {}

  void OnDocumentStart(const YAML::Mark& mark) override { document_ = mark; }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add(node(Yaml::Type::null, mark, ""), anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    require_closed_quote(mark);
    // A path or a pattern in another encoding would never match.
    if (is_strict_ && repair_utf8(value) != value) {
      throw YAML::ParserException(mark, "this value is not UTF-8; save the file as UTF-8");
    }
    Yaml scalar = node(Yaml::Type::scalar, mark, tag);
    scalar.text = value;
    add(std::move(scalar), anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      throw YAML::ParserException(mark, "an alias inside its own anchor");
    }
    charge(found->second, mark, open_.size());
    add(found->second, YAML::NullAnchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(node(Yaml::Type::sequence, mark, tag), anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(node(Yaml::Type::map, mark, tag), anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

  Yaml take() { return std::move(root_); }

 private:
  struct Open {
    Yaml node;
    YAML::anchor_t anchor;
    std::set<std::string> keys;
  };

  [[noreturn]] static void fail(const Yaml& at, const std::string& message) {
    YAML::Mark mark;
    mark.line = at.line - 1;
    mark.column = at.column - 1;
    throw YAML::ParserException(mark, message);
  }

  [[nodiscard]] Yaml node(Yaml::Type type, const YAML::Mark& mark, const std::string& tag) const {
    if (is_strict_ && tag.size() > 1 && tag != "tag:yaml.org,2002:str") {
      throw YAML::ParserException(mark, "a value that starts with `!` needs quotes");
    }
    return {type, {}, {}, {}, mark.line + 1, mark.column + 1};
  }

  void require_closed_quote(const YAML::Mark& mark) const {
    auto at = static_cast<std::size_t>(mark.pos);
    while (at < source_.size() && contains("&!", source_[at])) {  // an anchor or a tag
      at = source_.find_first_not_of(" \t\n", source_.find_first_of(" \t\n", at));
    }
    const char quote = char_at(source_, at);
    if (quote != '"' && quote != '\'') {
      return;
    }
    for (++at; at < source_.size(); ++at) {
      if (quote == '"' ? source_[at] == '\\' : source_.substr(at, 2) == "''") {
        ++at;
      } else if (source_[at] == quote) {
        return;
      }
    }
    throw YAML::ParserException(mark, "this quote is never closed");
  }

  void charge(const Yaml& copied, const YAML::Mark& mark, std::size_t depth) {
    aliased_bytes_ += sizeof(Yaml) + copied.text.size();
    if (aliased_bytes_ > max_aliased_bytes || depth > max_depth) {
      throw YAML::ParserException(mark, "anchors and aliases expand past the limit");
    }
    for (const auto* children : {&copied.keys, &copied.items}) {
      for (const auto& child : *children) {
        charge(child, mark, depth + 1);
      }
    }
  }

  void open(Yaml container, YAML::anchor_t anchor) {
    if (open_.size() >= max_depth) {
      fail(container, fmt::format("nesting deeper than the limit of {}", max_depth));
    }
    open_.push_back({std::move(container), anchor, {}});
  }

  void close() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    add(std::move(closed.node), closed.anchor);
  }

  void add(Yaml value, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      charge(value, document_, 0);
      anchors_[anchor] = value;
    }
    if (open_.empty()) {
      set_root(std::move(value));
      return;
    }
    Open& parent = open_.back();
    if (!parent.node.is_map() || parent.node.keys.size() > parent.node.items.size()) {
      parent.node.items.push_back(std::move(value));
      return;
    }
    if (is_strict_ && value.is_map()) {
      fail(value, "an unresolved {{VARIABLE}}, or a value that starts with `{` and needs quotes");
    }
    if (is_strict_ && !value.is_scalar()) {
      fail(value, "a key must be plain text");
    }
    if (is_strict_ && !parent.keys.insert(value.text).second) {
      fail(value, fmt::format("duplicate key `{}`", value.text));
    }
    parent.node.keys.push_back(std::move(value));
  }

  void set_root(Yaml value) {
    // yaml-cpp yields empty documents without end for some stray punctuation.
    if (++documents_ > 16 || (root_.type != Yaml::Type::null && value.type != Yaml::Type::null)) {
      throw YAML::ParserException(document_, "a second document; a file holds one");
    }
    if (value.type != Yaml::Type::null) {
      root_ = std::move(value);
    }
  }

  std::string_view source_;
  bool is_strict_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Yaml> anchors_;
  Yaml root_;
  YAML::Mark document_;
  std::size_t aliased_bytes_ = 0;
  int documents_ = 0;
};

// yaml-cpp's own words do not name these causes.
std::string cause_of(const YAML::Exception& error, std::string_view source) {
  const auto lines = split_lines(source);
  const auto number = static_cast<std::size_t>(error.mark.line);
  const std::string_view line = at_or(lines, number);
  if (contains(line.substr(0, line.find_first_not_of(" \t")), '\t')) {
    return error.msg + " (YAML is indented with spaces, and this line has a tab)";
  }
  if (line.starts_with("```")) {
    return error.msg + " (take out the Markdown code fence)";
  }
  if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR) {
    return "a quote is never closed";
  }
  return error.msg;
}

}  // namespace

const Yaml* Yaml::find(std::string_view key) const {
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (keys[i].text == key) {
      return &items[i];
    }
  }
  return nullptr;
}

Result<Yaml> parse_yaml(std::string_view text, YamlRules rules) {
  // yaml-cpp would guess at another encoding, and every place that we report would be wrong.
  if (contains(text, '\0')) {
    return Error{"1:1: a NUL byte in the text; save the file as UTF-8"};
  }
  const auto starts_item = [](char c) { return c == '[' || c == '{' || c == ','; };
  if (std::ranges::count_if(text, starts_item) > max_punctuation) {
    return Error{
        fmt::format("1:1: more brackets and commas than the limit of {}", max_punctuation)};
  }
  const std::string source = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
  YamlBuilder builder(source, rules);
  try {
    std::istringstream stream(source);
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    return Error{fmt::format("{}:{}: {}", error.mark.line + 1, error.mark.column + 1,
                             cause_of(error, source))};
  }
  return builder.take();
}

}  // namespace harness::base
