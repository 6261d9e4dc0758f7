#include "tests/support/command_list.hpp"

#include "base/result.hpp"

namespace harness::testing {
namespace {

std::string spelling(const shell::Word& word) {
  std::string text;
  for (const auto& part : word.parts) {
    text += part.kind == shell::Part::Kind::literal ? part.text : "?";
  }
  return text;
}

class Lister {
 public:
  template <typename T>
  void visit(const std::vector<T>& nodes) {
    for (const T& node : nodes) {
      visit(node);
    }
  }

  std::vector<Strings> take() { return std::move(commands_); }

 private:
  template <typename... Nodes>
  void visit_all(const Nodes&... nodes) {
    (visit(nodes), ...);
  }

  void visit(const shell::Statement& statement) {
    std::visit([this](const auto& node) { this->visit(node); }, statement.node);
    visit(statement.redirects);
  }

  void visit(const shell::Simple& simple) {
    if (!simple.words.empty()) {
      std::ranges::transform(simple.words, std::back_inserter(commands_.emplace_back()), spelling);
    }
    visit_all(simple.assignments, simple.words);
  }

  void visit(const shell::Part& part) {
    if (part.expansion) {
      visit_all(part.expansion->subscript, part.expansion->operand, part.expansion->script,
                part.expansion->inputs);
    }
  }

  void visit(const shell::Word& word) { visit(word.parts); }
  void visit(const shell::Redirect& redirect) { visit(*redirect.target); }
  void visit(const shell::Assignment& assignment) { visit(assignment.values); }
  void visit(const shell::Pipeline& pipeline) { visit(pipeline.stages); }
  void visit(const shell::Chain& chain) { visit(chain.links); }
  void visit(const shell::Group& group) { visit(group.body); }
  void visit(const shell::If& clause) { visit(clause.branches); }
  void visit(const shell::If::Branch& branch) { visit_all(branch.condition, branch.body); }
  void visit(const shell::While& loop) { visit_all(loop.condition, loop.body); }
  void visit(const shell::For& loop) { visit_all(loop.items, loop.body); }
  void visit(const shell::Case& clause) { visit_all(clause.words, clause.arms); }
  void visit(const shell::Function& function) { visit(*function.body); }
  void visit(const shell::Test& test) { visit(test.words); }

  std::vector<Strings> commands_;
};

}  // namespace

std::vector<Strings> list_commands(const shell::Script& script) {
  Lister lister;
  lister.visit(script);
  return lister.take();
}

}  // namespace harness::testing
