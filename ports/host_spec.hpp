#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

#include "base/ranges.hpp"

// A host as data. The build turns each of `hosts/*.yaml` into a constant of these types, so a
// member's name is its key there.
namespace harness::ports {

using Names = std::span<const std::string_view>;

struct KeyValue {
  std::string_view key;
  std::string_view value;
};

enum class EventKind : std::uint8_t {
  ignored,
  before_call,  // the only kind that can stop a call
  permission,   // the host is about to ask its user
  after_call,
  call_failed,
  call_denied,  // by a person or by the host's own rules
  prompt,
  session_start,
  settings_change,
  subagent_stop,
  turn_end,
};

struct EventSpec {
  std::string_view name;
  EventKind kind = EventKind::ignored;
};

// Where in a tool's input each part of an action is. Of several keys, the first that is there
// counts.
struct ShellKeys {
  Names command;
  std::string_view unless;  // with this key and no command, the tool runs nothing
  bool is_powershell = false;
};
struct ReadKeys {
  Names path;
};
struct WriteKeys {
  Names path;
  Names content;
};
struct EditKeys {
  Names path;
  std::string_view from;
  Names to;
  std::string_view everywhere;
  std::string_view list;  // of further replacements, each with the same keys
};
struct DeleteKeys {
  Names path;
};
struct SearchKeys {
  std::string_view pattern;
  std::string_view path;
  std::string_view globs;
  std::string_view type;
  std::string_view ignores_case;
  std::string_view is_literal;
  std::string_view takes_ignored;  // files too
  KeyValue shows_lines;
};
struct PatchKeys {
  Names text;
};
struct DispatchKeys {
  std::string_view seat;
  std::string_view brief;
  std::string_view model;
  std::string_view default_seat;  // a name, and not a key
};
struct FetchKeys {
  Names url;
};
using ActionKeys = std::variant<std::monostate, ShellKeys, ReadKeys, WriteKeys, EditKeys,
                                DeleteKeys, SearchKeys, PatchKeys, DispatchKeys, FetchKeys>;

// A key of the input that rules see, and the host's keys for it.
struct Renaming {
  std::string_view ours;
  Names theirs;
};

// In the YAML a tool may have a list of these, of which the first applies whose `when` holds.
struct ToolSpec {
  std::string_view name;
  KeyValue when;        // the input has this key: with this value or, for none, with any but false
  std::string_view as;  // the default host's tool that rules see; with no action, it lends its own
  Names each;           // a list, each of whose items is a call of its own
  std::string_view each_url;        // a text, each of whose URLs is
  std::string_view commands;        // a list, each of whose items runs in a shell of its own
  std::span<const Renaming> input;  // also in the objects of its lists
  Names drops;                      // worded anew for each try, or with no meaning to our rules
  std::span<const KeyValue> adds;   // texts that rules see where the input lacks the key
  Names folder;                     // that a command starts in
  ActionKeys action;                // under the key `shell`, `read`, `write` and so on
};

// How the host names an MCP tool: `PREFIX SERVER SEPARATOR TOOL`. Rules see `mcp__SERVER__TOOL`.
struct McpNames {
  std::string_view prefix;
  std::string_view separator;  // none where it leaves the server out, which is then the host's name
  bool splits_at_last = false;
};

// Where in a payload each thing is: the first of these that is there. `a.b` is `b` inside `a`.
// Empty for what the host does not tell.
struct PayloadKeys {
  Names event;
  Names cwd;
  Names roots;  // of the workspace, for a payload with no `cwd`
  Names session;
  Names transcript;
  Names seat;
  Names agent;
  Names permission_mode;
  Names call_id;
  Names moment;  // for want of that: the same if the host starts the hook twice for one call
  Names tool;
  Names input;
  std::string_view text_input;  // where the input may be a bare text: the key to give it
  Names can_ask;                // false where no person is there
  Names output;
  Names failure;                 // true, an object or a status other than 0 after a failed call
  std::string_view status_text;  // in an output, right before a command's exit status
  Names is_interrupt;
  Names prompt;
  Names source;         // of a session's start
  Names file;           // of a change to the settings
  Names final_message;  // of a subagent
};

// What tells a host's payload from the default host's. All of its parts have to hold.
struct Mark {
  Names has;
  Names lacks;
  Names events;               // it is one of these
  std::string_view variable;  // is set for the hook
};

// The JSON that the hook prints. A string that is the name of a blank is filled in, and a member
// that this leaves empty is left out:
//   $text     what the agent is told        $event   the event's name
//   $warning  what the person is told       $value   the redacted output, in the host's own form
//   $output   that, as a text               $report  that, how the call ended, and `$text`
struct ReplyForms {
  std::string_view deny;
  bool denies_with_success = false;  // the host reads `deny` only after exit status 0
  std::string_view deny_on_windows;  // with status 0, where PowerShell would turn 2 into 1
  std::string_view ask;
  std::string_view approve;
  std::string_view refuse_prompt;
  std::string_view send_back;  // at the end of a turn; exit status 2 if there is none
  std::string_view notice;     // for the person alone
  std::string_view pass;       // before a call, where silence will not do
  std::string_view advice;     // before a call; `note` if there is none
  std::string_view note;       // at any other time
  std::string_view replace;    // with an output; `note` if there is none
};

enum class SettingsFormat : std::uint8_t {
  json,
  toml,     // with a table `[[hooks]]` for each
  scripts,  // in one folder, each named after its event
  plugin,   // a JavaScript module, from `ports/plugins/`
};

// The user's own list of the folders whose hooks the host loads.
struct TrustSpec {
  std::string_view file;
  std::string_view list;      // the key that holds them; none where the file maps each to a choice
  KeyValue not_needed;        // a setting of the user's that trusts every folder
  KeyValue needed;            // or the one without which every folder is trusted
  std::string_view variable;  // that trusts every folder
  std::string_view fix;
};

// All of these files join the list `guard_files`. Those of the user start with `~/`.
struct SettingsSpec {
  SettingsFormat format = SettingsFormat::json;
  bool takes_comments = false;
  bool is_ours_alone = false;       // so it goes when our hooks do
  bool reads_whole_folder = false;  // of `project`: every JSON file there
  std::string_view project;
  std::string_view local;  // for one person in one project
  std::string_view user;
  std::string_view managed;          // for all users of a machine, on Linux
  std::string_view folder;           // that holds the user's files; by default the one of `user`
  std::string_view folder_variable;  // names another in its place
  Names beside;                      // further files in the same folder that can hold hooks
  Names others;                      // files that can hold the off switch
  Names guarded;                     // globs of further files that can change what hooks run
  KeyValue off_switch;               // a setting that stops every hook; the value is JSON
  std::string_view off_list;         // a setting that lists commands to skip
  TrustSpec trust;
  bool holds_permissions = false;  // and other settings that the lint checks
  std::string_view veto_rule;      // while it is on, a change that unregisters us is vetoed
  // Each a rule, and a setting that `install` empties while that is on.
  std::span<const KeyValue> blanked_for_rules;
  // Each a glob of files that people expect it to read, and what to do instead.
  std::span<const KeyValue> unread;
};

// A key that weakens an entry of ours.
struct BadKey {
  std::string_view name;
  std::string_view id;  // of the finding
  std::string_view problem;
  std::string_view fix;
  bool hides_calls = false;
};

// How hooks are written in the settings, and how the host runs them.
struct EntrySpec {
  bool are_flat = false;       // in no group, so that they are chosen by event and not by tool
  bool are_bare = false;       // the events stand at the top of the file, and not under `hooks`
  bool start_at_root = false;  // wherever the call is made
  std::span<const KeyValue> header;  // what the file has to hold as well; each value is JSON
  std::span<const KeyValue> fixed;   // and each entry, before its command
  std::string_view command_key = "command";
  std::string_view powershell_key;  // for a second command, which it runs on Windows
  bool runs_in_cmd = false;         // on Windows; otherwise in PowerShell
  std::string_view timeout_key = "timeout";
  bool counts_milliseconds = false;
  // Makes a crash block the call; the value is JSON. Without one, the command has to see to that.
  KeyValue fail_closed;
  std::string_view matcher_separators;
  std::string_view project_variable;
  bool takes_args = false;
  std::span<const BadKey> bad_keys;
  Names only_keys;  // any other in any entry makes the host drop them all

  // For the lint, which says nothing of what is left empty.
  Names all_events;
  Names tool_events;                          // whose matcher is tried on a tool's name
  std::span<const KeyValue> matcher_choices;  // other events, and all that theirs is tried on
  Names unset_variables;                      // beside those of the list of that name
  std::string_view plugin_variable;
  bool quotes_variables = false;      // before the shell sees them
  bool guesses_milliseconds = false;  // for a large timeout
};

// One kind of call that has to reach the hook.
struct GuardedCalls {
  Names names;   // that a matcher, or a flat entry's event, can give it by
  Names covers;  // the tools, as rules name them, whose work it does
};

struct TranscriptSpec {
  Names folders;               // beside the user's settings file
  bool can_be_forked = false;  // by the child that drafts rules
};

// A call for the self-test. It has to be stopped by `rule` or, with none, to pass.
struct TrialSpec {
  std::string_view name;
  std::string_view tool;
  KeyValue input;
  std::string_view rule;
};

// What a person is told.
struct HostNotes {
  std::string_view found;  // by `install`, in place of the advice to port
  std::string_view registered;
  std::string_view registered_for_user;
  std::string_view scaffolded;
  std::string_view project_only;  // by `doctor`, where the user's own settings lack the hook
};

// In the YAML, `like: HOST` also brings that host's `payload`, `events`, `replies` and `trials`,
// wherever the file says nothing else. Every host has the default host's tools besides its own.
struct HostSpec {
  std::string_view host;
  std::string_view title;
  Names aliases;
  bool is_default = false;        // what `install` registers in, and whose tool names rules use
  bool is_always_ported = false;  // by `port --tool all`, even with no sign of it
  Names signs;                    // files that show it to be in use
  std::string_view program;       // on PATH, which shows that too
  std::span<const Mark> marks;    // any one of them is enough
  std::string_view instructions;  // the name of the file that it gives to every session
  SettingsSpec settings;
  EntrySpec entries;
  PayloadKeys payload;
  std::span<const EventSpec> events;  // the first `before-call` one is the main one
  Names asks_at;                      // the events at which it can ask a person
  Names replaces_output_at;           // and those at which it lets a call's output be replaced
  std::span<const KeyValue> subscriptions;  // each event that we register, and its matcher
  ReplyForms replies;
  std::span<const ToolSpec> tools;
  McpNames mcp;
  Names path_prefixes;              // that its file tools take off a path
  std::span<const KeyValue> seats;  // its built-in subagents, and the default host's like each
  Names command_keys;  // with one of these, a tool that no host describes is taken for a shell
  Names folder_keys;   // and these name its folder
  Names inert_tools;   // known to have no effect that rules can name
  Names unseen_tools;  // in transcripts, and never sent to a hook
  std::span<const GuardedCalls> guarded;
  TranscriptSpec transcripts;
  std::span<const TrialSpec> trials;
  HostNotes notes;

  [[nodiscard]] bool comes_before_call(std::string_view event) const {
    const EventSpec* known = base::find_by(events, &EventSpec::name, event);
    return known != nullptr && known->kind == EventKind::before_call;
  }
};

// The default host comes first, and the others by name.
std::span<const HostSpec> host_specs();

}  // namespace harness::ports
