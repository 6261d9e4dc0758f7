// The targets whose input ends in a decision.
#include "check/cases/examples.hpp"
#include "effects/programs/patch.hpp"
#include "policy/load.hpp"
#include "ports/all_hosts.hpp"
#include "tests/fuzz/checks.hpp"
#include "tests/fuzz/targets.hpp"

namespace harness::fuzz {

void bash(std::string_view input) { judge_command("Bash", input); }

void powershell(std::string_view input) { judge_command("PowerShell", input); }

void patch(std::string_view input) {
  for (const effects::FilePatch& file : effects::parse_patch(input).value_or({})) {
    (void)file.applied_to("");
    for (const effects::Hunk& hunk : file.hunks) {  // a file that the hunk fits
      (void)file.applied_to(fmt::format("{}\n{}", hunk.anchor, base::join(hunk.old_lines, "\n")));
    }
  }
  judge_command("apply_patch", input);
}

void payload(std::string_view input) {
  auto parsed = ports::parse_payload(std::string(input));
  if (!parsed) {
    return;
  }
  const auto again = base::parse_json(parsed->dump());
  // `1.00` is written as `1.0`.
  require(again && again->dump() == parsed->dump(), "JSON reads back as it was written");

  // These would be opened on the real disk.
  parsed->erase("transcript_path");
  parsed->erase("agent_transcript_path");
  const std::string event = (*parsed)["hook_event_name"].text();
  (void)ports::host_of(*parsed);
  for (const ports::HostAdapter* host : ports::all_hosts()) {
    const auto decoded = host->decode(*parsed, {event, true});
    if (decoded && decoded->call) {
      judge(*decoded->call);
    }
  }
}

void script(std::string_view input) {
  const auto [command, files] = halves(input, '\f');
  workspace::FakeDisk facts({.files = files_in(files)});
  judge_in(facts, ports::make_shell_call(workspace::FakeDisk::root, std::string(command)));
}

void policy_file(std::string_view input) {
  const auto loaded = policy::policy_from_text(std::string(input), "harness.yaml");
  if (!loaded) {
    require(loaded.error().message.starts_with("harness.yaml:"), "an error names the file");
    return;
  }
  (void)loaded->refused_changes();
  (void)loaded->gates();
  (void)check::run_examples(*loaded, 1);
  judge_command("Bash", "tool -ab --name=x sub .env > src/app.py", *loaded);
}

}  // namespace harness::fuzz
