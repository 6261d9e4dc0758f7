#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.hpp"
#include "base/text.hpp"

namespace harness::base {

// A program to run, found on PATH. No shell is involved.
struct Process {
  Strings arguments;
  std::optional<Strings> environment = {};  // `NAME=value`; ours if not given
  std::optional<std::string> input = {};    // our own stdin if not given
  // Past this, the process and all that it started are killed, and the run is an error.
  std::optional<std::chrono::milliseconds> timeout = {};
};

struct Finished {
  int status = 0;  // 128 + N after signal N, as a shell has it
  std::string out;
  std::string err;
};

enum class Channel { out, err };
using OutputHandler = std::function<void(Channel, std::string_view)>;

// On Windows, only with Git Bash.
bool has_sh();

Result<Finished> run_and_capture(const Process& process);
// Hands over output as it comes, and returns the status. With no handler, the output is ours.
Result<int> run_and_stream(const Process& process, const OutputHandler& on_output = {});

}  // namespace harness::base
