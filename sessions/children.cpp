#include "sessions/children.hpp"

#include "ledger/ledger.hpp"

namespace harness::sessions {
namespace {

std::string path_of(const workspace::Project& project) {
  return project.user_state_folder + "/children.jsonl";
}

}  // namespace

Result<> record_child(const workspace::Project& project, const std::string& session) {
  HARNESS_TRY(workspace::prepare_state_folder(project.user_state_folder));
  auto writer = ledger::Writer::open(path_of(project), std::chrono::seconds(5));
  HARNESS_TRY(writer);
  return writer->append(Json::object({{"session", session}}));
}

std::set<std::string, std::less<>> recorded_children(const workspace::Project& project) {
  std::set<std::string, std::less<>> children;
  (void)ledger::read_lines(path_of(project), [&](const ledger::Line& line) {
    const Json fields = base::parse_json(line.text).value_or({});
    if (fields["session"].is_string()) {
      children.insert(fields["session"].text());
    }
  });
  return children;
}

}  // namespace harness::sessions
