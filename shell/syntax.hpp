#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

// The tree that every front end yields, and the interpreter walks.
namespace harness::shell {

enum class Dialect : std::uint8_t { bash, powershell, cmd };

inline constexpr int max_nesting = 256;

// PowerShell passes the list `a, b` as one argument. This stands between its items.
inline constexpr std::string_view list_separator = "\x1F";

// Thrown, with the cause, for text that has a syntax error or passes a limit.
class Unreadable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Statement;
using Script = std::vector<Statement>;
struct Expansion;

struct Part {
  enum class Kind : std::uint8_t {
    literal,       // `text`, with quotes and escapes removed
    plain_words,   // the rest of a very long command: `text` is many words, a space after each
    parameter,     // $name, ${name:-operand}; `text` is the name
    substitution,  // $(script), `script`
    process,       // <(script), >(script)
    opaque,        // $((operand)), ${(f)x}, *(.): not computed, but what is nested in it runs
    computed,      // PowerShell's `$a.Name`, `$a -eq $b`; `text` is the operation
  };
  Kind kind = Kind::literal;
  bool quoted = false;
  std::string text;
  std::shared_ptr<const Expansion> expansion = {};  // none in a literal or a bare $name
};

struct Word {
  std::vector<Part> parts;
};

struct Expansion {
  std::string operation;  // `:-`, `##`, `//`
  Word subscript;         // ${name[subscript]}
  Word operand;
  Script script;
  std::vector<Word> inputs = {};  // what a computed part works on
};

struct Redirect {
  enum class Kind : std::uint8_t {
    read,       // < file
    write,      // > file
    append,     // >> file
    update,     // <> file
    duplicate,  // 2>&1
    document,   // <<EOF, <<< word
  };
  Kind kind = Kind::read;
  int descriptor = 0;  // `&>` counts as 1, and `{name}>` as -1
  // Shared, because a here-document is read after the rest of its line.
  std::shared_ptr<Word> target;
};

struct Assignment {
  std::string name;
  std::vector<Word> values;  // one, unless this is an array
  bool is_array = false;     // a=(1 2)
  bool appends = false;      // a+=x
};

struct Simple {
  std::vector<Assignment> assignments;  // before the command, or given to `export` and its kind
  std::vector<Word> words;
};

struct Pipeline {
  Script stages;
};

// a && b || c
struct Chain {
  Script links;
  std::vector<bool> needs_success;  // for each link after the first
};

// { body; } or ( body )
struct Group {
  Script body;
  bool subshell = false;
};

struct If {
  struct Branch {
    Script condition;  // empty for `else`
    Script body;
  };
  std::vector<Branch> branches;
};

// `until` is a `while` on the negated condition.
struct While {
  Script condition;
  Script body;
};

struct For {
  std::string variable;
  std::vector<Word> items;
  Script body;
};

struct Case {
  std::vector<Word> words;  // the subject and all patterns
  std::vector<Script> arms;
  std::vector<std::size_t> pattern_counts = {};  // for each arm of bash's `case`
};

struct Function {
  std::string name;
  std::shared_ptr<const Statement> body;
};

// [[ words ]] or (( words )): expanded, but no program runs.
struct Test {
  std::vector<Word> words;
};

struct Statement {
  std::variant<Simple, Pipeline, Chain, Group, If, While, For, Case, Function, Test> node;
  std::vector<Redirect> redirects = {};
  bool negated = false;     // ! a
  bool background = false;  // a &
  int line = 0;  // where it starts; 0 if it counts as on the line of the statement around it
  mutable bool was_followed = false;  // for `StepBudget`
};

// The word's text, if all of it is literal.
std::optional<std::string> literal_text(const Word& word);
// Extends the last part where that is a literal with the same quoting.
void append_literal(Word& word, std::string_view text, bool quoted);

}  // namespace harness::shell
