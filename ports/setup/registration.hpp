#pragma once

#include "base/formats/json.hpp"
#include "ports/host_spec.hpp"

// Our entries in the hosts' files. They hold no path of one machine, since the files are shared.
namespace harness::ports {

// Whether a command line runs `harness hook`, as we register it or as a person did.
bool runs_our_hook(std::string_view line);

// What becomes of a call on a machine that has no binary.
enum class IfMissing : std::uint8_t {
  block,
  warn,
  host_blocks,  // the entry does little but name the program, so it needs no shell of one kind
};

inline constexpr std::string_view unguarded_words =
    "harness is not installed, so calls are not guarded";

// Whether the host can be told to block a call whose hook fails.
inline bool can_fail_closed(const HostSpec& spec) { return !spec.entries.fail_closed.key.empty(); }

// The words of our entry, if Windows can run it with no sh.
std::optional<Strings> words_without_sh(const HostSpec& spec, const Json& entry);

// As the registration in this text has it.
IfMissing if_missing_in(std::string_view text);

// The shell line that we register for an event, and the whole entry.
std::string command_for(const HostSpec& spec, std::string_view event, IfMissing if_missing);
Json entry_for(const HostSpec& spec, std::string_view event, IfMissing if_missing);

// Whether we wrote it, in this version or an earlier one.
bool is_our_entry(const Json& entry);
// Whether it is ours, as `host_blocks` has it.
bool names_only_us(const Json& entry);

// The shell line of an entry, under whichever key its host has it.
const std::string& command_of_entry(const Json& entry);
// The same, followed by its `args`.
std::string line_of_entry(const Json& entry);

// Adds an entry for each of the host's `subscriptions`, or brings it up to date in its place. An
// error if `hooks` has a shape that cannot be added to without losing something.
Result<> subscribe(const HostSpec& spec, Json& settings, IfMissing if_missing = IfMissing::block);

// Takes out ours, and whatever that leaves empty, from any host's file.
void remove_registration(Json& settings);

// Whether a group under this event sends every tool to our hook.
bool guards_every_tool(const Json& settings, std::string_view event);

// Whether a matcher takes in every tool.
inline bool takes_all(std::string_view matcher) {
  return base::is_one_of(matcher, {"", "*", ".*"});
}

// For `statusLine`. It drains its input and prints nothing where the binary is gone.
std::string status_line_command();

}  // namespace harness::ports
