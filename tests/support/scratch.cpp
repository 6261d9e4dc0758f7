#include "tests/support/scratch.hpp"

#include <cstdlib>

#include "base/os/process.hpp"
#include "base/os/system.hpp"
#include "base/path.hpp"

#ifdef _WIN32
#include "base/os/windows/native.hpp"
#endif

namespace harness::testing {
namespace {

std::string name_of(const std::string& variable) { return variable.substr(0, variable.find('=')); }

#ifdef _WIN32
void put_variable(const std::string& name, const char* value) {
  using base::windows::wide;
  ::_wputenv_s(wide(name).c_str(), wide(value == nullptr ? "" : value).c_str());
}
#else
void put_variable(const std::string& name, const char* value) {
  (void)(value == nullptr ? ::unsetenv(name.c_str()) : ::setenv(name.c_str(), value, 1));
}
#endif

}  // namespace

Scratch::Scratch()
    : folder_(must(base::ScratchFolder::make())), saved_environment_(base::environment()) {
  for (const auto& variable : saved_environment_) {
    if (variable.starts_with("GIT_") || variable.starts_with("XDG_") ||
        variable.starts_with("CLAUDE_")) {
      put_variable(name_of(variable), nullptr);
    }
  }
  set_variable("HOME", path("home"));
  set_variable("GIT_CONFIG_NOSYSTEM", "1");
  write("home/.gitconfig",
        "[user]\nname = Dev\nemail = dev@example.invalid\n[init]\ndefaultBranch = main\n");
}

Scratch::~Scratch() {
  for (const auto& variable : base::environment()) {
    put_variable(name_of(variable), nullptr);
  }
  for (const auto& variable : saved_environment_) {
    set_variable(name_of(variable), variable.substr(variable.find('=') + 1));
  }
}

std::string Scratch::path(std::string_view name) const {
  return base::child_path(folder_.path(), name);
}

void Scratch::write(std::string_view name, std::string_view bytes) const {
  must(base::write_file(path(name), bytes));
}

std::string Scratch::read(std::string_view name) const { return must(base::read_file(path(name))); }

void Scratch::sh(std::string_view script) const {
  const auto finished = must(base::run_and_capture(
      {{"sh", "-ec", fmt::format("cd {}\n{}", base::shell_quote(path()), script)}, {}, ""}));
  if (finished.status != 0) {
    throw std::runtime_error(fmt::format("{}\n{}", script, finished.err));
  }
}

void Scratch::set_variable(const std::string& name, const std::string& value) {
  put_variable(name, value.c_str());
}

}  // namespace harness::testing
