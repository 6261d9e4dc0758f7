#include "ports/setup/coverage.hpp"

#include "base/regex.hpp"
#include "ports/host_adapter.hpp"
#include "ports/setup/registration.hpp"

namespace harness::ports {
namespace {

// `name` is a tool or, where entries are flat, an event.
bool takes_in(const EntrySpec& entries, const Handler& handler, std::string_view name) {
  const std::string& matcher = handler.matcher;
  if (entries.are_flat) {
    return takes_all(matcher) && base::equal_ignoring_case(handler.event, name);
  }
  if (takes_all(matcher)) {
    return true;
  }
  // A list of plain names matches exactly, and anything else is a regex that matches anywhere.
  const auto is_plain = [&](char c) {
    return base::is_word_char(c) || base::contains(entries.matcher_separators, c);
  };
  if (std::ranges::all_of(matcher, is_plain)) {
    return base::has(base::split_words(matcher, entries.matcher_separators), name);
  }
  const auto regex = base::Regex::compile(matcher);
  return regex && regex->matches(name);
}

bool takes_in(const EntrySpec& entries, const Handler& handler, const GuardedCalls& calls) {
  return std::ranges::any_of(
      calls.names, [&](std::string_view name) { return takes_in(entries, handler, name); });
}

const GuardedCalls* calls_like(const HostAdapter& host, std::string_view tool) {
  return base::find_first(host.spec().guarded,
                          [&](const GuardedCalls& it) { return base::has(it.covers, tool); });
}

Strings unguarded(const Installation& installation) {
  const HostSpec& spec = installation.host->spec();
  Strings missed;
  for (const GuardedCalls& calls : spec.guarded) {
    const auto sees = [&](const Handler& it) {
      return it.is_guard() && takes_in(spec.entries, it, calls);
    };
    if (std::ranges::none_of(installation.handlers, sees)) {
      missed.emplace_back(calls.names.front());
    }
  }
  return missed;
}

// Where the host runs a call whose hook failed or took too long.
Problems openings_of(const HostAdapter& host, const Handler& guard) {
  constexpr std::int64_t needed_seconds = 25;
  const EntrySpec& entries = host.spec().entries;
  const std::string fix = registering_command(host, guard) + " writes one that does not.";
  Problems problems;
  const auto timeout = guard.fields[entries.timeout_key].integer();
  if (timeout && *timeout < needed_seconds * (entries.counts_milliseconds ? 1000 : 1)) {
    problems.push_back({"hook-timeout-short", guard.file,
                        fmt::format("the {} hook lets a call run after {} {}", guard.event,
                                    *timeout, entries.counts_milliseconds ? "ms" : "s"),
                        fix});
  }
  // A command that has to suit Windows PowerShell too can do no more.
  if (!base::contains(guard.line(), "||") &&
      (entries.runs_in_cmd || !names_only_us(guard.fields))) {
    problems.push_back({"hook-fails-open", guard.file,
                        fmt::format("the {} hook lets a call run if it crashes", guard.event),
                        fix});
  }
  return problems;
}

Problems weaknesses_of(const HostAdapter& host, const Handler& guard) {
  const EntrySpec& entries = host.spec().entries;
  Problems problems;
  if (guard.fields["async"].is_true()) {
    problems.push_back(
        {"hook-async", guard.file, "a hook with `async` cannot stop a call", "Take `async` out."});
  }
  for (const BadKey& key : entries.bad_keys) {
    if (!guard.fields[key.name].is_null()) {
      problems.push_back(
          {std::string(key.id), guard.file, std::string(key.problem), std::string(key.fix)});
    }
  }
  if (const auto& [key, value] = entries.fail_closed; key.empty()) {
    base::append(problems, openings_of(host, guard));
  } else if (guard.fields[key].dump() != value) {
    problems.push_back({"hook-fails-open", guard.file,
                        fmt::format("a call runs if the {} hook crashes or times out", guard.event),
                        fmt::format(R"(Add "{}": {} to it.)", key, value)});
  }
  return problems;
}

}  // namespace

bool receives(const HostAdapter& host, const Handler& handler, std::string_view tool) {
  const GuardedCalls* calls = calls_like(host, tool);
  return calls != nullptr && takes_in(host.spec().entries, handler, *calls);
}

bool has_tool_like(const HostAdapter& host, std::string_view tool) {
  return calls_like(host, tool) != nullptr;
}

bool can_stop_calls(const HostAdapter& host, const Handler& handler) {
  const auto hides_calls = [&](const BadKey& key) {
    return key.hides_calls && !handler.fields[key.name].is_null();
  };
  return handler.is_guard() && !handler.fields["async"].is_true() &&
         std::ranges::none_of(host.spec().entries.bad_keys, hides_calls);
}

Problems coverage_problems(const Installation& installation) {
  const HostAdapter& host = *installation.host;
  const Handler* ours = base::find_first(installation.handlers, &Handler::is_ours);
  Problems problems;
  if (const Strings missed = unguarded(installation); ours != nullptr && !missed.empty()) {
    problems.push_back({"tools-unguarded", ours->file,
                        "no entry sends the hook " + base::join(missed, ", "),
                        registering_command(host, *ours) + " registers it for all."});
  }
  for (const Handler& handler : installation.handlers) {
    if (handler.is_guard()) {
      base::append(problems, weaknesses_of(host, handler));
    }
  }
  return problems;
}

}  // namespace harness::ports
