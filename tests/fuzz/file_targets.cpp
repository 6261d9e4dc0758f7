// The targets whose input is a file in a scratch folder.
#include "base/formats/front_matter.hpp"
#include "check/adoption/mending.hpp"
#include "guards/board/board_check.hpp"
#include "guards/board/board_editor.hpp"
#include "guards/fleet/otlp.hpp"
#include "guards/gate/gate_status.hpp"
#include "guards/gate/verify_ledger.hpp"
#include "ledger/follow.hpp"
#include "ports/all_hosts.hpp"
#include "ports/setup/files/hook_file.hpp"
#include "sessions/summary.hpp"
#include "tests/fuzz/checks.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/scratch.hpp"

namespace harness::fuzz {
namespace {

using base::ScratchFolder;
using testing::must;
using workspace::FakeDisk;

// With the names that the seeds use.
void ask_the_gate(std::string_view text) {
  FakeDisk facts({.files = {{".claude/state/verify-ledger.jsonl", std::string(text)}}});
  const workspace::Project project{.root = FakeDisk::root, .main_root = FakeDisk::root};
  const auto lines = guards::VerifyLedger::read(project, facts);
  if (!lines) {
    return;
  }
  (void)must(guards::gate_status(every_pack(), "c1", project, facts)).dump();
  (void)lines->dispatches_on("c1", "code-reviewer");
  (void)lines->dispatches_for("TASK-001", 4);
  (void)lines->open_rounds("code-review", "TASK-001", 4);
  (void)lines->waiting_dispatches("s1", "code-reviewer");
  (void)lines->of_call("t1", "dispatch");
  (void)lines->of_agent("a1", "launch");
}

void edit_board(const std::string& root) {
  const auto editor = [&] { return must(guards::BoardEditor::open(root, root + "/state")); };
  const auto plan = [&] {
    return guards::TaskPlan(
        must(base::read_file(fmt::format("{}/{}", root, guards::plan_file_name))));
  };
  (void)editor().change("TASK-001", {{"status", "Done"}, {"title", "a | b"}},
                        guards::LogEntry{"dev", "merged", "pass"});
  if (editor().remove("TASK-002", guards::BoardEditor::Removal::task)) {
    require(plan().find("TASK-002") == nullptr, "a task that was removed has no row");
  }
  if (const auto id = editor().add({.title = "One more"})) {
    require(plan().find(*id) != nullptr, "a task that was added has a row");
  }
}

}  // namespace

void ledger_file(std::string_view input) {
  ask_the_gate(input);

  const ScratchFolder scratch = must(ScratchFolder::make());
  const std::string path = scratch.path() + "/ledger.jsonl";
  must(base::write_file(path, input));
  if (const auto batch = ledger::read_after(path, {}, 100)) {
    (void)guards::as_otlp(batch->lines).dump();
  }
  const auto before = ledger::check(path);
  if (!before) {
    return;
  }
  must(must(ledger::Writer::open(path, {})).append(Json::object({{"kind", "appended"}})));
  const ledger::Report after = must(ledger::check(path));
  require(after.lines == before->lines + 1 && after.faults.size() == before->faults.size(),
          "an append adds one sound line, whatever came before");

  const auto kind_of = [](const Json& line) { return ledger::Index::Keys{line["kind"].text()}; };
  std::uint64_t newest = 0;
  must(ledger::Index::of_file(must(base::File::open_to_read(path)), path, kind_of))
      .visit(0, "appended", [&](const ledger::Index::Entry& entry) {
        newest = entry.line;
        return false;
      });
  require(newest == after.lines, "the index cites a line by its number");
}

void board(std::string_view input) {
  const ScratchFolder scratch = must(ScratchFolder::make());
  workspace::Given given;
  for (const std::string_view text : base::split(input, '\f')) {
    const auto number = static_cast<std::int64_t>(given.files.size());
    if (number > 3) {
      break;
    }
    const std::string name =
        number == 0
            ? guards::plan_file_name
            : fmt::format("{}/active/{}-a.md", guards::tasks_folder_name, guards::task_id(number));
    given.files.emplace_back(name, text);
    must(base::write_file(fmt::format("{}/{}", scratch.path(), name), text));
    (void)base::FrontMatter(text).list("deps");
  }
  FakeDisk facts(given);
  (void)guards::check_board(FakeDisk::root, facts);
  edit_board(scratch.path());
}

void setup(std::string_view input) {
  const ScratchFolder scratch = must(ScratchFolder::make());
  const std::string& root = scratch.path();
  for (const auto& [path, text] : files_in(input)) {
    (void)base::write_file(fmt::format("{}/{}", root, path), text);
  }
  must(check::lint(root));
  (void)check::plan_mends(root);
  const workspace::Project project{.root = root, .policy_root = root, .main_root = root};
  for (const ports::HostAdapter* host : ports::all_hosts()) {
    (void)ports::plan_registration(*host, ports::Scope::project, ports::IfMissing::block, project);
    (void)ports::plan_removal(*host, ports::Scope::project, project);
  }
}

void transcript(std::string_view input) {
  const ScratchFolder scratch = must(ScratchFolder::make());
  // The second is as a fork's: it shares a beginning with the first.
  must(base::write_file(scratch.path() + "/a.jsonl", input));
  must(base::write_file(scratch.path() + "/b.jsonl", input.substr(0, input.size() / 2)));
  sessions::History history =
      sessions::survey(must(sessions::find_transcripts({scratch.path()})), {});
  const auto summaries = sessions::summarize(history, guards::Redactor(every_pack()),
                                             [](const sessions::Record&) { return true; });
  require(static_cast<bool>(base::parse_json(to_json(summaries).dump())), "a summary is JSON");
  must(sessions::read_transcript(scratch.path() + "/a.jsonl", [](sessions::Record& record) {
    for (sessions::Call& call : record.calls) {
      require(sessions::as_tool_call(record, std::move(call)).cwd.starts_with('/'),
              "a cwd is absolute");
    }
  }));
}

}  // namespace harness::fuzz
