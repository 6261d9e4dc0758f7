#include "ports/all_hosts.hpp"

#include "base/os/system.hpp"
#include "ports/claude_code/claude_code.hpp"
#include "ports/codex/codex.hpp"
#include "ports/cursor/cursor.hpp"
#include "ports/droid/droid.hpp"
#include "ports/fields.hpp"

namespace harness::ports {
namespace {

std::unique_ptr<HostAdapter> adapter_for(const HostSpec& spec) {
  if (spec.host == "claude") {
    return std::make_unique<ClaudeCode>(spec);
  }
  if (spec.host == "codex") {
    return std::make_unique<Codex>(spec);
  }
  if (spec.host == "cursor") {
    return std::make_unique<Cursor>(spec);
  }
  if (spec.host == "droid") {
    return std::make_unique<Droid>(spec);
  }
  return std::make_unique<HostAdapter>(spec);
}

struct Registry {
  Registry() {
    for (const HostSpec& spec : host_specs()) {
      hosts.push_back(adapters.emplace_back(adapter_for(spec)).get());
    }
  }

  std::vector<std::unique_ptr<HostAdapter>> adapters;
  Hosts hosts;
};

bool bears(const Mark& mark, const HostSpec& spec, const Json& payload) {
  const auto is_there = [&](std::string_view key) { return !field(payload, key).is_null(); };
  return std::ranges::all_of(mark.has, is_there) && std::ranges::none_of(mark.lacks, is_there) &&
         (mark.events.empty() ||
          base::has(mark.events, field(payload, spec.payload.event).text())) &&
         (mark.variable.empty() || base::variable(std::string(mark.variable).c_str()));
}

template <typename Test>
bool any_event(Test test) {
  return std::ranges::any_of(
      host_specs(), [&](const HostSpec& spec) { return std::ranges::any_of(spec.events, test); });
}

}  // namespace

const Hosts& all_hosts() {
  static const Registry registry;
  return registry.hosts;
}

const HostAdapter* host_named(std::string_view name) {
  for (const HostAdapter* host : all_hosts()) {
    if (host->name() == name || base::has(host->spec().aliases, name)) {
      return host;
    }
  }
  return nullptr;
}

const HostAdapter& host_of(const Json& payload) {
  const HostAdapter* likely = &default_host();
  for (const HostAdapter* host : all_hosts()) {
    for (const Mark& mark : host->spec().marks) {
      if (!bears(mark, host->spec(), payload)) {
        continue;
      }
      // What a payload lacks says less than what it has.
      if (mark.lacks.empty()) {
        return *host;
      }
      likely = host;
    }
  }
  return *likely;
}

bool is_known_event(std::string_view event) {
  return any_event([&](const EventSpec& it) { return it.name == event; });
}

bool comes_before_call(std::string_view event) {
  return any_event(
      [&](const EventSpec& it) { return it.name == event && it.kind == EventKind::before_call; });
}

bool may_come_before_call(std::string_view event) {
  constexpr std::size_t max_slips = 2;
  if (event.empty() || comes_before_call(event)) {
    return true;
  }
  if (is_known_event(event)) {
    return false;
  }
  const std::string bare = base::replace_all(base::replace_all(event, "_", ""), "-", "");
  return any_event([&](const EventSpec& it) {
    return it.kind == EventKind::before_call && base::edit_distance(bare, it.name) <= max_slips;
  });
}

effects::ToolCall make_call(std::string cwd, std::string tool, Json input) {
  effects::ToolCall call{.cwd = std::move(cwd), .tool = std::move(tool), .input = std::move(input)};
  call.host = default_host().name();
  default_host().interpret(call);
  return call;
}

effects::ToolCall make_shell_call(std::string cwd, std::string command) {
  return make_call(std::move(cwd), "Bash", Json::object({{"command", std::move(command)}}));
}

}  // namespace harness::ports
