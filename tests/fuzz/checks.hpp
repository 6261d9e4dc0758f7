#pragma once

#include "guards/decide.hpp"
#include "workspace/fake_disk.hpp"

// What the targets share.
namespace harness::fuzz {

// Throws `promise` unless it `holds`.
void require(bool holds, const char* promise);

// What stands before and after the first `separator`.
std::pair<std::string_view, std::string_view> halves(std::string_view text, char separator);

// A path and a text for each part of `input`. A part's first line is its path, and a form feed ends
// it. One whose path could leave a folder is dropped.
workspace::Given::Texts files_in(std::string_view input);

// The built-in policy with all of its packs on.
const policy::Policy& every_pack();
// The project that the cases in `evals/` assume.
const workspace::Given& sample_project();

// Decides in the sample project, and checks that each host would understand the reply.
void judge(const effects::ToolCall& call, const policy::Policy& policy = every_pack());
void judge_in(workspace::Facts& facts, const effects::ToolCall& call,
              const policy::Policy& policy = every_pack());
void judge_command(const char* tool, std::string_view command,
                   const policy::Policy& policy = every_pack());

}  // namespace harness::fuzz
