#include "effects/programs/find_expression.hpp"

#include "shell/syntax.hpp"

namespace harness::effects {
namespace {

class FindParser {
 public:
  explicit FindParser(const policy::Invocation& call)
      : call_(call), words_(std::span(call.words).subspan(1)) {}

  FindExpression parse() {
    while (sees({"-H", "-L", "-P", "-E", "-X", "-d", "-s", "-x", "-O1", "-O2", "-O3"})) {
      take();
    }
    while (!words_.empty() && !words_[0].starts_with('-') && !sees({"(", "!"})) {
      result_.roots.push_back(take());
    }
    if (result_.roots.empty()) {
      result_.roots = {"."};
    }
    result_.top = alternatives(0);
    if (!result_.acts && !prints_) {
      result_.top = {.kind = NodeKind::all,
                     .children = {std::move(result_.top), {NodeKind::print}}};
    }
    return std::move(result_);
  }

 private:
  using Node = FindExpression::Node;
  using NodeKind = Node::Kind;

  std::string take() {
    if (words_.empty()) {
      return {};
    }
    return std::exchange(words_, words_.subspan(1)).front();
  }

  [[nodiscard]] bool sees(std::initializer_list<std::string_view> choices) const {
    return !words_.empty() && base::is_one_of(words_[0], choices);
  }

  Node alternatives(int depth) {
    Node any{NodeKind::any};
    do {
      Node& all = any.children.emplace_back(Node{NodeKind::all});
      while (!words_.empty() && !sees({"-o", "-or", ",", ")"})) {
        all.children.push_back(primary(depth));
      }
    } while (sees({"-o", "-or", ","}) && !take().empty());
    return any;
  }

  Node primary(int depth) {
    if (depth > shell::max_nesting) {
      throw shell::Unreadable("a find expression nests deeper than the limit");
    }
    const std::string word = take();
    if (word == "(") {
      Node group = alternatives(depth + 1);
      take();
      return group;
    }
    if (word == "!" || word == "-not") {
      return {.kind = NodeKind::negation, .children = {primary(depth + 1)}};
    }
    Node node =
        base::is_one_of(word, {"-exec", "-execdir", "-ok", "-okdir"}) ? command() : simple(word);
    result_.acts = result_.acts || node.acts();
    prints_ = prints_ || node.prints();
    return node;
  }

  Node command() {
    Node node{NodeKind::run_each};
    while (!words_.empty() && !sees({";", "+"})) {
      node.arguments.push_back(take());
    }
    if (take() == "+") {
      node.kind = NodeKind::run_once;
    }
    return node;
  }

  Node simple(const std::string& word) {
    Node node{kind_of(word), word};
    if (!takes_value(word)) {
      return node;
    }
    node.arguments.push_back(take());
    const auto number = base::parse_integer(node.arguments[0]);
    if (word == "-mindepth") {
      result_.min_depth = number.value_or(0);
    } else if (word == "-maxdepth" && number) {
      result_.max_depth = *number;
    }
    return node;
  }

  static NodeKind kind_of(std::string_view word) {
    if (word == "-printf") {
      return NodeKind::print_format;
    }
    if (word.starts_with("-print")) {
      return NodeKind::print;
    }
    if (word == "-delete") {
      return NodeKind::remove;
    }
    if (word == "-prune") {
      return NodeKind::prune;
    }
    return NodeKind::test;
  }

  [[nodiscard]] bool takes_value(const std::string& word) const {
    return std::ranges::any_of(call_.grammar->options, [&](const policy::Option& option) {
      return option.takes == policy::Option::Takes::value && base::has(option.spellings, word);
    });
  }

  const policy::Invocation& call_;
  std::span<const std::string> words_;
  FindExpression result_;
  bool prints_ = false;
};

}  // namespace

FindExpression parse_find(const policy::Invocation& call) { return FindParser(call).parse(); }

}  // namespace harness::effects
