// The targets whose input is the text of a file, and which need no disk.
#include "base/encoding.hpp"
#include "base/formats/json_edit.hpp"
#include "base/formats/json_lines.hpp"
#include "base/formats/json_view.hpp"
#include "base/formats/toml.hpp"
#include "guards/checkpoints/store/checkpoint.hpp"
#include "guards/secrets/redactor.hpp"
#include "ports/claude_code/permissions.hpp"
#include "ports/claude_code/settings_validity.hpp"
#include "ports/codex/prefix_rules.hpp"
#include "ports/setup/files/toml_hooks.hpp"
#include "tests/fuzz/checks.hpp"
#include "tests/fuzz/targets.hpp"

namespace harness::fuzz {
namespace {

Result<Json> parse_with_comments(std::string_view text) {
  const std::string bare = base::without_comments(text);
  require(bare.size() == text.size(), "comments leave their room");
  return base::parse_json(bare);
}

void edit_to(std::string_view text, const Json& wanted) {
  const auto edited = parse_with_comments(base::edit_json(text, wanted, "  "));
  require(edited && edited->dump() == wanted.dump(), "an edit reads back");
}

void json_settings(std::string_view text, std::string_view other) {
  if (base::JsonDocument document; const auto view = document.read(text)) {
    (void)view->copy().dump();
  }
  const auto content = parse_with_comments(text);
  if (!content) {
    return;
  }
  require(base::edit_json(text, *content, "  ") == text, "no change is no edit");
  if (const auto wanted = base::parse_json(other)) {
    edit_to(text, *wanted);
  }
  (void)base::find_in_json(text, other);
  (void)base::JsonLines(text).line_of(other);
  (void)ports::settings_faults(*content);
  (void)ports::permission_faults((*content)["permissions"]);
}

void toml_settings(const std::string& text) {
  (void)ports::parse_toml_hooks(text);
  for (const ports::HostSpec& spec : ports::host_specs()) {
    if (spec.settings.format != ports::SettingsFormat::toml) {
      continue;
    }
    const auto entries = ports::toml_entries(spec, ports::IfMissing::block);
    if (const auto added = ports::with_toml_hooks(text, entries)) {
      require(static_cast<bool>(base::parse_toml(base::decode_text(*added).value_or("?"))),
              "TOML stays TOML");
    }
  }
}

}  // namespace

void settings(std::string_view input) {
  const auto [text, other] = halves(input, '\f');
  json_settings(text, other);
  toml_settings(std::string(text));
  (void)ports::read_prefix_rules(text);
}

void secrets(std::string_view input) {
  const auto [file, output] = halves(input, '\f');
  workspace::FakeDisk facts(
      {.files = {{".env", std::string(file)}, {"~/.aws/credentials", std::string(file)}}});
  const workspace::Project project = workspace::locate_project(workspace::FakeDisk::root, facts);
  const guards::Redactor redactor({every_pack(), project, facts});
  for (const guards::Candidate& secret : redactor.secrets()) {
    require(!redactor.find_values(fmt::format("\n{}\n", secret.value)).empty(),
            "a known value is found");
  }
  std::string text(output);
  std::set<std::string> hidden;
  require(redactor.hide(text, hidden) || text == output, "a text with no secret is kept");

  guards::StreamRedactor stream(redactor);
  (void)stream.feed(output.substr(0, output.size() / 2));
  (void)stream.feed(output.substr(output.size() / 2));
  (void)stream.finish();
}

void checkpoint(std::string_view input) {
  if (const auto read = guards::decode_checkpoint(input)) {
    const auto again = guards::decode_checkpoint(guards::encode_checkpoint(*read));
    require(again && again->files == read->files, "a checkpoint reads back");
  }
}

}  // namespace harness::fuzz
