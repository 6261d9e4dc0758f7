#include "ports/setup/starter_policy.hpp"

#include "base/formats/json.hpp"
#include "base/glob.hpp"
#include "base/os/file.hpp"
#include "base/path.hpp"
#include "policy/compiler/schema.hpp"
#include "policy/load.hpp"
#include "ports/setup/habits.hpp"

namespace harness::ports {

std::string starter_policy(workspace::Repository* repository) {
  std::string branch = "main";
  std::string overrides = "# overrides:\n#   git.force-push: ask\n";
  if (repository != nullptr) {
    branch = default_branch(*repository);
    std::string rules_off;
    for (const auto& [rule, evidence] : rules_against_habits(*repository, branch)) {
      rules_off += fmt::format("  {}: allow  # {}\n", rule, evidence);
    }
    if (!rules_off.empty()) {
      overrides = "overrides:\n" + rules_off;
    }
  }
  constexpr std::string_view text =
      R"(# yaml-language-server: $schema=./harness.schema.json
# What coding agents may do here. `harness policy list` shows every rule, and
# `harness explain 'COMMAND'` shows how a command is judged.
version: 1

# Beside protect-secrets, guard-destructive and protect-harness, which are on by default.
packs: [guard-main-commit, check-commit-msg, guard-no-verify]

lists:
  protected_branches: {{add: [{}]}}

# Gives a rule or a whole pack another verdict: allow (off), advise, ask or deny.
{})";
  return fmt::format(text, Json(base::escape_glob(branch)).dump(), overrides);
}

Result<> write_schema(const std::string& policy_file) {
  constexpr std::string_view name = "harness.schema.json";
  const std::string path = base::child_path(base::parent_path(policy_file), name);
  const std::string text = policy::policy_schema(policy::builtin_layer()).dump() + "\n";
  if (!base::contains(base::read_text_file(policy_file).value_or(""), name) ||
      base::read_file(path).value_or("") == text) {
    return {};
  }
  return base::write_file(path, text);
}

}  // namespace harness::ports
