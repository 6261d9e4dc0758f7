#pragma once

#include "guards/names.hpp"

// What a command that only reads could still be led to by the disk and the environment.
namespace harness::guards {

// No variable of ours makes a program load or start other code. A host's shell has the same ones.
Result<> check_variables(const CallContext& context);

// With its links followed.
Result<> check_inside(const std::string& path, const CallContext& context);

// Any word may be a path. It passes if it names nothing, or something in the project.
Result<> check_word_stays_inside(const std::string& word, const std::string& cwd,
                                 const CallContext& context);

// The command runs in the project, on the project, and is the program that its name says.
Result<> check_surroundings(const Effect& run, const CallContext& context);

}  // namespace harness::guards
