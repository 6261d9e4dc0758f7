#pragma once

#include <string>
#include <variant>
#include <vector>

#include "base/text.hpp"
#include "shell/syntax.hpp"

// What a tool call asks for, in no host's terms. Paths are as the agent wrote them.
namespace harness::effects {

struct RunShell {
  std::string command;
  shell::Dialect dialect = shell::Dialect::bash;
  std::string folder = {};  // that it starts in; empty for the call's own
  bool is_guessed = false;  // the tool is not known, and only seems to be a shell
};

struct ReadFile {
  std::string path;
};

struct WriteFile {
  std::string path;
  std::string content;
};

struct EditFile {
  struct Replacement {
    std::string from;
    std::string to;
    bool everywhere = false;
  };

  std::string path;
  std::vector<Replacement> replacements;  // in order
};

// Of a file, or of a folder with all that it holds.
struct DeleteFile {
  std::string path;
};

// As ripgrep does it, with hidden files too.
struct Search {
  std::string pattern;
  std::string path;  // empty for the current folder
  Strings globs;
  std::string type;          // `py`
  bool shows_lines = false;  // or only the names of files
  bool ignores_case = false;
  bool is_literal = false;
  bool takes_ignored = false;  // files too
};

// In the format of `apply_patch`.
struct Patch {
  std::string text;
};

// The start of a subagent.
struct Dispatch {
  std::string seat;
  std::string brief;
  std::string model;  // empty for the seat's own
};

struct Fetch {
  std::string url;
};

// A tool with no effect that rules can name, or one that we do not know.
struct Other {
  bool is_known = false;
};

using Action = std::variant<Other, RunShell, ReadFile, WriteFile, EditFile, DeleteFile, Search,
                            Patch, Dispatch, Fetch>;

}  // namespace harness::effects
