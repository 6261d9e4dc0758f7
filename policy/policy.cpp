#include "policy/policy.hpp"

#include "base/hash.hpp"

namespace harness::policy {
namespace {

constexpr std::string_view everything = "*";  // as the name of a lock

// A later layer can narrow an approval or switch it off, and nothing else.
void apply_to_approval(const Override& change, ActiveRule& active) {
  if (change.verdict) {
    active.verdict = Verdict::allow;
  }
  active.is_observed = active.is_observed || change.observes == true;
}

// Whether it was applied.
bool apply(const Override& change, std::size_t layer, ActiveRule& active) {
  const bool loosens = change.unless || change.verdict.value_or(active.verdict) < active.verdict ||
                       (change.observes == true && !active.is_observed);
  if (active.rule.verdict == Verdict::approve) {
    apply_to_approval(change, active);
  } else if (loosens && active.locked_by) {
    active.refused_overrides.push_back(change.origin);
    return false;
  } else {
    // Overriding a whole pack must not make its reminders refuse prompts.
    const Verdict strictest = active.rule.trigger == Trigger::before_call
                                  ? Verdict::deny
                                  : std::max(Verdict::advise, active.rule.verdict);
    active.verdict = std::min(change.verdict.value_or(active.verdict), strictest);
    active.is_observed = change.observes.value_or(active.is_observed);
  }
  if (change.unless) {
    active.exemptions.emplace_back(layer, *change.unless);
  }
  return true;
}

// A setting such as `learn` is kept as lists named `learn/KEY`.
std::string_view setting_of(std::string_view list) { return list.substr(0, list.find('/')); }

bool holds_one_of(std::string_view text, std::string_view words) {
  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find(' '));
    if (base::contains(text, word)) {
      return true;
    }
    words.remove_prefix(std::min(word.size() + 1, words.size()));
  }
  return false;
}

void restate(Gate& gate, const Gate& stated) {
  if (stated.seats) {
    gate.seats = stated.seats;
  }
  if (stated.command) {
    gate.command = stated.command;
  }
  if (stated.is_review) {
    gate.is_review = stated.is_review;
  }
}

}  // namespace

// Not inline, so that the destructors of the whole language are compiled once.
Policy::Policy(Policy&& other) noexcept = default;
Policy& Policy::operator=(Policy&& other) noexcept = default;
Policy::~Policy() = default;

Policy::Policy(std::vector<Layer> layers) : layers_(std::move(layers)) {
  for (const Layer& layer : layers_) {
    const Settings& settings = settings_.emplace_back(layer.settings());
    base::append(packs_on_, settings.packs);
    if (!logs_allowed_ || !is_locked_below(settings_.size() - 1, "log_allowed")) {
      logs_allowed_ = settings.log_allowed.value_or(logs_allowed_);
    }
    if (settings.strict == true) {
      packs_on_.emplace_back(pack_with(Feature::strict));
    } else if (settings.strict == false &&
               !is_locked_below(settings_.size() - 1, pack_with(Feature::strict))) {
      std::erase(packs_on_, pack_with(Feature::strict));
    }
  }
}

Result<> Policy::use_only(const Strings& packs) {
  Strings known;
  for (const Pack& pack : this->packs()) {
    known.push_back(pack.name);
  }
  for (const auto& pack : packs) {
    if (!base::has(known, pack)) {
      return Error{fmt::format("unknown pack `{}`{}", pack, base::suggest(pack, known))};
    }
  }
  const auto is_the_organisations = [&](const std::string& pack) {
    return std::ranges::any_of(settings_, [&](const Settings& settings) {
      return settings.owner == Owner::organisation && base::has(settings.packs, pack);
    });
  };
  for (const auto& pack : std::exchange(packs_on_, packs)) {
    (lock_on(pack) || is_the_organisations(pack) ? packs_on_ : packs_set_aside_).push_back(pack);
  }
  return {};
}

std::size_t Policy::trusted_layers() const {
  return static_cast<std::size_t>(std::ranges::find(settings_, Owner::project, &Settings::owner) -
                                  settings_.begin());
}

const Policy& Policy::lowest(std::size_t count) const {
  if (count >= layers_.size()) {
    return *this;
  }
  std::unique_ptr<Policy>& lower = lowest_[count];
  if (!lower) {
    const auto kept = std::span(layers_).first(count);
    lower = std::make_unique<Policy>(std::vector(kept.begin(), kept.end()));
    lower->packs_on_ = packs_on_;
    lower->packs_set_aside_ = packs_set_aside_;
    // What binds the layers that were left out is a lock here.
    if (layers_[count].standing.only_adds) {
      lower->settings_.back().locked.emplace_back(everything);
    }
  }
  return *lower;
}

bool Policy::has_locks(std::size_t layer) const {
  return !settings_[layer].locked.empty() ||
         (layer + 1 < layers_.size() && layers_[layer + 1].standing.only_adds);
}

std::vector<const Policy*> Policy::as_locked() const {
  std::vector<const Policy*> policies;
  for (std::size_t layer = 1; layer < highest_consulted_; ++layer) {
    if (has_locks(layer)) {
      policies.push_back(&lowest(layer + 1));
    }
  }
  return policies;
}

std::optional<std::size_t> Policy::lock_on(std::string_view pack) const {
  for (std::size_t layer = 0; layer < settings_.size(); ++layer) {
    if (is_locked_below(layer + 1, pack)) {
      return layer;
    }
  }
  return std::nullopt;
}

bool Policy::observes_all() const {
  bool observes = false;
  bool has_enforced_lock = false;
  for (std::size_t layer = 0; layer < settings_.size(); ++layer) {
    observes = settings_[layer].observes.value_or(observes) && !has_enforced_lock;
    has_enforced_lock = has_enforced_lock || (!observes && has_locks(layer));
  }
  return observes;
}

std::string Policy::hash() const {
  std::string sums;
  for (const Settings& settings : settings_) {
    sums += settings.text_sum;
  }
  return base::checksum(sums);
}

std::vector<Pack> Policy::packs() const {
  std::vector<Pack> packs;
  for (const Layer& layer : layers_) {
    for (Pack& pack : layer.packs()) {
      if (base::find_by(packs, &Pack::name, pack.name) == nullptr) {
        packs.push_back(std::move(pack));
      }
    }
  }
  return packs;
}

bool Policy::is_in_force(std::string_view pack) const {
  bool is_off = false;
  for (std::size_t layer = 0; layer < settings_.size(); ++layer) {
    for (const Override& change : settings_[layer].overrides) {
      if (change.target == pack && (is_off || !is_locked_below(layer, pack))) {
        is_off = change.verdict == Verdict::allow;
      }
    }
  }
  return is_on(pack) && !is_off;
}

bool Policy::does_anything(std::string_view pack) const {
  auto rules = all_rules();
  std::erase_if(rules, [&](const ActiveRule* active) { return active->rule.pack != pack; });
  if (rules.empty()) {
    return is_in_force(pack);
  }
  return std::ranges::any_of(rules, [&](const ActiveRule* active) { return is_in_force(*active); });
}

std::vector<Gate> Policy::gates() const {
  std::vector<Gate> gates;
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    for (const Gate& stated : settings_[layer].gates) {
      const auto gate = std::ranges::find(gates, stated.name, &Gate::name);
      if (gate == gates.end()) {
        gates.push_back(stated);
      } else if (!is_locked_below(layer, pack_with(Feature::gate))) {
        restate(*gate, stated);
        // Any lock fixes what its layer says of a gate, since a rule may stand on that.
        for (std::size_t below = layer; below-- > 1;) {
          const Gate* fixed = base::find_by(settings_[below].gates, &Gate::name, stated.name);
          if (fixed != nullptr && has_locks(below)) {
            restate(*gate, *fixed);
          }
        }
        consult(layer);
      }
    }
  }
  return gates;
}

std::optional<std::uint32_t> Policy::dispatch_budget() const {
  std::optional<std::uint32_t> budget;
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    const auto stated = settings_[layer].dispatch_budget;
    if (stated && (!is_locked_below(layer, pack_with(Feature::gate)) ||
                   *stated < budget.value_or(default_dispatch_budget))) {
      budget = stated;
      consult(layer);
    }
  }
  return budget;
}

bool Policy::is_locked_below(std::size_t layer, std::string_view name) const {
  for (std::size_t below = 0; below < layer; ++below) {
    const Strings& locked = settings_[below].locked;
    if (base::has(locked, name) || base::has(locked, everything) ||
        (below + 1 < layers_.size() && layers_[below + 1].standing.only_adds)) {
      return true;
    }
  }
  return false;
}

void Policy::apply_layer(std::size_t layer, ActiveRule& active) const {
  const Settings& settings = settings_[layer];
  const Rule& rule = active.rule;
  if (settings.observes && *settings.observes != active.is_observed) {
    const bool is_refused =
        *settings.observes && (active.locked_by || is_locked_below(layer, "mode"));
    active.is_observed = *settings.observes && !is_refused;
    active.decided_by = is_refused ? active.decided_by : std::max(layer, active.layer);
  }
  if (layer < active.layer) {
    return;
  }
  // What is said of the rule itself outranks what is said of its pack.
  for (const std::string* target : {&rule.pack, &rule.id}) {
    const Override* change = base::find_by(settings.overrides, &Override::target, *target);
    if (change != nullptr && apply(*change, layer, active)) {
      active.decided_by = layer;
    }
    active.refuses_pass = active.refuses_pass || base::has(settings.no_allow, *target);
  }
  const auto is_locked = [&](std::string_view name) { return base::has(settings.locked, name); };
  const bool binds_next = layer + 1 < layers_.size() && layers_[layer + 1].standing.only_adds;
  if (!active.locked_by &&
      (binds_next || is_locked(rule.pack) || is_locked(rule.id) || is_locked(everything))) {
    active.locked_by = layer;
  }
}

const ActiveRule& Policy::rule(std::size_t layer, std::uint32_t number) const {
  const auto [entry, is_new] = rules_.try_emplace({layer, number});
  ActiveRule& active = entry->second;
  if (!is_new) {
    return active;
  }
  active = {layers_[layer].rule(number), layer, number};
  active.verdict = active.rule.verdict;
  active.decided_by = layer;
  for (std::size_t each = 1; each < layers_.size(); ++each) {
    apply_layer(each, active);
  }
  return active;
}

const Policy::Filed& Policy::filed_under(const std::string& key) const {
  const auto [filed, is_new] = filed_.try_emplace(key);
  for (std::size_t layer = 0; is_new && layer < layers_.size(); ++layer) {
    filed->second.push_back(layers_[layer].index(key));
  }
  return filed->second;
}

template <typename Test>
void Policy::add_rules_if(const std::string& key, Test is_wanted,
                          std::vector<const ActiveRule*>& rules) const {
  const Filed& filed = filed_under(key);
  for (std::size_t layer = 0; layer < filed.size(); ++layer) {
    for (const IndexEntry& entry : filed[layer]) {
      // A rule of a pack that is off is not even decoded.
      if (!is_wanted(entry) || (!is_on(entry.pack) && !is_set_aside(entry.pack))) {
        continue;
      }
      if (const ActiveRule& active = rule(layer, entry.rule); is_in_force(active)) {
        rules.push_back(&active);
      }
    }
  }
}

const std::vector<const ActiveRule*>& Policy::rules_under(const std::string& key) const {
  const auto [rules, is_new] = index_.try_emplace(key);
  if (is_new) {
    const auto any = [](const IndexEntry& /*entry*/) { return true; };
    add_rules_if(key, any, rules->second);
  }
  return rules->second;
}

void Policy::add_rules_for(const std::string& key, std::string_view subject,
                           std::vector<const ActiveRule*>& rules) const {
  const auto could_match = [&](const IndexEntry& entry) {
    return entry.needles.empty() || holds_one_of(subject, entry.needles);
  };
  add_rules_if(key, could_match, rules);
}

std::vector<const ActiveRule*> Policy::all_rules() const {
  std::vector<const ActiveRule*> all;
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    for (std::uint32_t number = 0; number < layers_[layer].rule_count(); ++number) {
      all.push_back(&rule(layer, number));
    }
  }
  return all;
}

std::vector<const ActiveRule*> Policy::rules_of(Feature feature) const {
  std::vector<const ActiveRule*> rules = all_rules();
  std::erase_if(rules, [&](const ActiveRule* it) { return it->rule.pack != pack_with(feature); });
  return rules;
}

Strings Policy::refused_changes() const {
  Strings refused;
  for (const ActiveRule* active : all_rules()) {
    for (const auto& origin : active->refused_overrides) {
      refused.push_back(
          fmt::format("{}: `{}` is locked by the {}'s policy, so this does not loosen it", origin,
                      active->rule.id, name_of(settings_[active->locked_by.value_or(0)].owner)));
    }
  }
  for (std::size_t layer = 1; layer < layers_.size(); ++layer) {
    for (const auto& name : layers_[layer].list_names()) {
      const ListEdit edit = layers_[layer].list(name).value();
      if (is_locked_below(layer, name) && (edit.replaces || !edit.remove.empty())) {
        refused.push_back(fmt::format(
            "{}: the list `{}` is locked by the {}'s policy, so nothing is taken out of it",
            settings_[layer].file, name, name_of(settings_[lock_on(name).value_or(0)].owner)));
      }
    }
  }
  return refused;
}

const std::vector<ListEdit>& Policy::list(std::string_view name) const {
  auto entry = lists_.find(name);
  if (entry == lists_.end()) {
    entry = lists_.try_emplace(std::string(name)).first;
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
      std::optional<ListEdit> edit = layers_[layer].list(name);
      if (edit && setting_of(name) != name && is_locked_below(layer, setting_of(name))) {
        edit.reset();
      } else if (edit && is_locked_below(layer, name)) {
        edit = ListEdit{.add = std::move(edit->add)};
      }
      consult(edit ? layer : 0);
      entry->second.push_back(std::move(edit).value_or(ListEdit()));
    }
  }
  return entry->second;
}

}  // namespace harness::policy
