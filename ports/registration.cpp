#include "ports/registration.hpp"

#include <array>

#include "base/system.hpp"
#include "ports/hook_event.hpp"

namespace harness::ports {
namespace {

using base::cat;

struct Subscription {
  std::string_view event;
  std::string_view matcher;
};

constexpr auto subscriptions = std::to_array<Subscription>({
    {pre_tool_use, "*"},
    {config_change, ""},
    // For the gate: which agent a dispatch became, whether it failed to start, and its verdict.
    {"PostToolUse", "Agent|Task"},
    {"PostToolUseFailure", "Agent|Task"},
    {"PermissionDenied", "Agent|Task"},
    {"SubagentStop", ""},
});

constexpr int timeout_seconds = 30;

// Every command of ours starts so, which is how we know our own.
constexpr std::string_view lookup =
    R"(PATH="$PATH:$HOME/.local/bin"; command -v harness >/dev/null || )";

// The shell does the blocking too, for a client that ignores `onFailure`.
Json handler_for(std::string_view event) {
  const bool blocks = event == pre_tool_use;
  const std::string command =
      blocks ? cat(lookup,
                   "{ echo 'harness is not installed: run scripts/install.sh in a clone of its "
                   "repository' >&2; exit 2; }; harness hook || exit 2")
             : cat(lookup, "exit 0; harness hook --event ", event);
  Json handler =
      Json::object({{"type", "command"}, {"command", command}, {"timeout", timeout_seconds}});
  if (blocks) {
    handler.set("onFailure", "block");
  }
  return handler;
}

bool is_ours(const Json& handler) { return handler["command"].text().starts_with(lookup); }

// Ours, or one that a person wrote.
bool runs_the_hook(const Json& handler) {
  const std::string line = handler["command"].text() + handler["args"].dump();
  return base::contains(line, "harness") && base::contains(line, "hook");
}

bool holds_ours(const Json& group) { return std::ranges::any_of(group["hooks"].items(), is_ours); }

void remove_from(Json& groups) {
  for (auto group = groups.items().begin(); group != groups.items().end();) {
    const bool emptied = holds_ours(*group) &&
                         std::erase_if(group->find("hooks")->items(), is_ours) > 0 &&
                         (*group)["hooks"].items().empty();
    group = emptied ? groups.items().erase(group) : group + 1;
  }
}

void subscribe(Json& groups, const Subscription& subscription) {
  for (Json& group : groups.items()) {
    if (holds_ours(group) && group["matcher"].text() == subscription.matcher) {
      *std::ranges::find_if(group.find("hooks")->items(), is_ours) =
          handler_for(subscription.event);
      return;
    }
  }
  remove_from(groups);
  Json group = Json::object();
  if (!subscription.matcher.empty()) {
    group.set("matcher", subscription.matcher);
  }
  group.set("hooks", Json::array({handler_for(subscription.event)}));
  groups.push(std::move(group));
}

}  // namespace

std::string user_settings_path(const workspace::Project& project) {
  return base::variable("CLAUDE_CONFIG_DIR").value_or(project.home + "/.claude") + "/settings.json";
}

Result<> add_registration(Json& settings) {
  if (!settings["hooks"].is_null() && !settings["hooks"].is_object()) {
    return Error{"`hooks` must be an object"};
  }
  Json& hooks =
      settings["hooks"].is_null() ? settings.set("hooks", Json::object()) : *settings.find("hooks");
  for (const Subscription& subscription : subscriptions) {
    if (hooks[subscription.event].is_null()) {
      hooks.set(subscription.event, Json::array());
    }
    if (!hooks[subscription.event].is_array()) {
      return Error{cat("`hooks.", subscription.event, "` must be a list")};
    }
    subscribe(*hooks.find(subscription.event), subscription);
  }
  return {};
}

void remove_registration(Json& settings) {
  Json* hooks = settings.find("hooks");
  Strings emptied;
  for (auto& [event, groups] :
       hooks != nullptr ? std::span(hooks->members()) : std::span<Json::Member>()) {
    const bool had_ours = std::ranges::any_of(groups.items(), holds_ours);
    remove_from(groups);
    if (had_ours && groups.items().empty()) {
      emptied.push_back(event);
    }
  }
  for (const auto& event : emptied) {
    hooks->erase(event);
  }
  if (!emptied.empty() && hooks->members().empty()) {
    settings.erase("hooks");
  }
}

bool has_registration(const Json& settings) {
  return std::ranges::any_of(settings["hooks"][pre_tool_use].items(), [](const Json& group) {
    return std::ranges::any_of(group["hooks"].items(), runs_the_hook) &&
           base::is_one_of(group["matcher"].text(), {"", "*", ".*"});
  });
}

}  // namespace harness::ports
