#include "view/wiring.hpp"

#include "base/path.hpp"
#include "ports/all_hosts.hpp"
#include "ports/fields.hpp"
#include "ports/setup/coverage.hpp"

namespace harness::view {
namespace {

bool is_dropped(const check::SettingsFile& settings) {
  return !settings.content || (settings.holds_permissions() &&
                               !settings.host->faults_in(settings.file, *settings.content).empty());
}

void add_guards(const check::Repository& repository, const check::SettingsFile& settings,
                Wiring& wiring) {
  for (const check::Hook& hook : repository.hooks) {
    const ports::Handler handler{.file = hook.place.file,
                                 .event = hook.event,
                                 .matcher = hook.matcher,
                                 .fields = hook.handler};
    if (handler.file == settings.file && can_stop_calls(*wiring.host, handler)) {
      wiring.guards.push_back(handler);
      wiring.place = hook.place;
    } else if (handler.file == settings.file && !handler.is_ours() &&
               wiring.host->spec().comes_before_call(hook.event)) {
      ++wiring.other_hooks;
    }
  }
}

bool shows_sign_of(const check::Repository& repository, const ports::HostAdapter& host) {
  return std::ranges::any_of(host.spec().signs, [&](std::string_view sign) {
    return !sign.starts_with('~') && repository.has_file(std::string(sign));
  });
}

Wiring wiring_of(const check::Repository& repository, const ports::HostAdapter& host) {
  const ports::SettingsSpec& spec = host.spec().settings;
  Wiring wiring{.host = &host,
                .is_in_use = host.spec().is_default || shows_sign_of(repository, host),
                .place = {std::string(spec.project)},
                .fault = "the hook is not registered"};
  std::optional<check::Place> switched_off;
  for (const check::SettingsFile& settings : repository.settings) {
    if (settings.host != &host) {
      continue;
    }
    if (is_dropped(settings)) {
      wiring.fault = fmt::format("the host drops {}", settings.file);
      continue;
    }
    add_guards(repository, settings, wiring);
    wiring.settings.push_back(&*settings.content);
    // A later file can switch them on again.
    const std::optional<bool> is_off = ports::is_set_to(*settings.content, spec.off_switch);
    if (is_off == true) {
      switched_off = settings.place_of(spec.off_switch.key);
    } else if (is_off == false) {
      switched_off.reset();
    }
  }
  if (switched_off) {
    return {&host, true,           *switched_off, fmt::format("`{}` is set", spec.off_switch.key),
            {},    wiring.settings};
  }
  if (!wiring.guards.empty()) {
    wiring.fault.clear();
  }
  return wiring;
}

}  // namespace

std::vector<const ports::Handler*> Wiring::guards_of(const std::string& tool) const {
  std::vector<const ports::Handler*> reached;
  for (const ports::Handler& guard : guards) {
    if (receives(*host, guard, tool)) {
      reached.push_back(&guard);
    }
  }
  return reached;
}

bool Wiring::has_tool(const std::string& tool) const { return has_tool_like(*host, tool); }

bool Wiring::runs(const policy::Policy& policy, std::string_view pack) const {
  return std::ranges::any_of(guards, [&](const ports::Handler& guard) {
    const Strings named = packs_named_by(guard);
    return named.empty() ? policy.does_anything(pack) : base::has(named, pack);
  });
}

std::string Wiring::registering_command() const { return ports::registering_command(*host, {}); }

std::vector<Wiring> wirings_of(const check::Repository& repository) {
  std::vector<Wiring> wirings;
  for (const ports::HostAdapter* host : ports::all_hosts()) {
    wirings.push_back(wiring_of(repository, *host));
  }
  return wirings;
}

Strings packs_named_by(const ports::Handler& guard) {
  static const base::Regex arguments =
      *base::Regex::compile(R"(harness["']? +hook((?: +[\w=-]+)*))");
  const std::string line = guard.line();
  const Strings words = base::split_words(arguments.first_match(line).value_or(""));
  Strings packs;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (!words[i].starts_with('-')) {
      packs.push_back(words[i]);
    } else if (!base::contains(words[i], '=')) {
      ++i;  // the option's value
    }
  }
  return packs;
}

std::vector<policy::Pack> visible_packs(const policy::Policy& policy) {
  using policy::Feature;
  auto packs = policy.packs();
  std::erase_if(packs, [&](const policy::Pack& pack) {
    return pack.name == policy.pack_with(Feature::repair) ||
           pack.name == policy.pack_with(Feature::approval_limits) ||
           (pack.name == policy.pack_with(Feature::strict) && !policy.is_on(pack.name)) ||
           (pack.name == policy::project_pack && policy.layers().back().rule_count() == 0);
  });
  return packs;
}

}  // namespace harness::view
