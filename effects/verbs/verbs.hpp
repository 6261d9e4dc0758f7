#pragma once

#include "effects/findings.hpp"

// What the words of a grammar's `effects:` mean: `reads`, `copies`, `runs` and the rest. Each
// function reads a command, and returns what it found.
namespace harness::effects {

// verbs.cpp

// One entry of `effects:`, on the values that it selects.
Findings trace_use(const CommandView& command, const policy::ArgumentUse& use, Strings values);

// files.cpp

// `reads`, `loads`, `writes`, `appends`, `edits`, `deletes`, `discards` or `creates`, on each word.
step::ForEach use_files(policy::Verb verb, bool is_recursive, Strings words);
// An effect with what the command's `recursive`, `include` and `exclude` make of it.
Effect scoped_effect(const CommandView& command, EffectKind kind, bool is_recursive,
                     std::string_view word);
// `host:path` and `s3://bucket`.
bool is_elsewhere(std::string_view word);

// transfers.cpp

// What `cp`, `mv` or `ln` takes, and where it goes.
struct Transfers {
  Strings sources;
  std::string destination;
};

Transfers split_transfers(const policy::Invocation& call, const policy::ArgumentUse& use,
                          Strings selected);
Findings trace_transfers(const CommandView& command, const policy::ArgumentUse& use,
                         Strings selected);

// network.cpp

// The machine in `https://me@Example.com:8080/a`, `me@example.com:a` or `example.com`, in lower
// case. Empty for a file's URL. A hole stays where it may hide a part of the name.
std::string host_in(std::string_view address);
Findings trace_contacts(const CommandView& command, const Strings& addresses);
// A path names a machine only with a colon. For git, it may also be the name of a remote.
Findings trace_reaches(const CommandView& command, const Strings& paths);

// code.cpp

// `words` is a command, after any `NAME=value`.
Findings trace_wrapped(const CommandView& command, Strings words);

// `words` is run once for each item, which takes the place of `marker` or, with none, comes last.
step::ForEach run_for_each(Strings words, Strings items, std::optional<std::string> marker);

struct Code {
  policy::Language language;
  std::string text;
  Strings arguments = {};  // from `$0` on
  std::string file = {};   // that it is the text of, if any
};

Findings trace_code(const CommandView& command, const Code& code);
// `words` is a file of code, and its arguments.
Findings trace_script(const CommandView& command, policy::Language language, Strings words);
// `bash` or `python` with no script and nothing piped in runs whatever is typed into it later.
Findings trace_awaited_code(const CommandView& command, const policy::ArgumentUse& use);

// outputs.cpp

// What the grammar says that the command prints. It always sets `output`.
Findings trace_output(const CommandView& command);

// unknowns.cpp

// The effect of running the program at all.
Effect run_effect(const CommandView& command);
// What its words and its grammar leave open.
std::vector<Gap> gaps_in(const CommandView& command);
// What can be presumed of a program that has no grammar.
Findings trace_unknown_program(const CommandView& command);

}  // namespace harness::effects
