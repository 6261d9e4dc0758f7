#pragma once

#include <map>
#include <vector>

#include "base/literal_search.hpp"
#include "base/regex.hpp"
#include "base/result.hpp"
#include "policy/layer.hpp"

namespace harness::policy {

inline constexpr std::uint32_t default_dispatch_budget = 24;
// The pack that a project's own rules form.
inline constexpr const char* project_pack = "project";

// A rule as the layers above it leave it.
struct ActiveRule {
  Rule rule;
  std::size_t layer = 0;
  std::uint32_t number = 0;
  Verdict verdict = Verdict::allow;
  bool is_observed = false;                                        // it is only logged
  std::size_t decided_by = 0;                                      // the last layer to have its say
  std::vector<std::pair<std::size_t, Condition>> exemptions = {};  // each with its layer
  std::optional<std::size_t> locked_by = {};                       // a layer
  bool refuses_pass = false;
  Strings refused_overrides = {};  // where one would have loosened it past a lock
};

// The layers together: built-in, the organisation's, the user's, the project's. A later one may
// tighten or loosen, except what an earlier one locks. All is decoded and compiled on first use,
// and then kept, so a Policy is not for sharing between threads.
class Policy {
 public:
  explicit Policy(std::vector<Layer> layers);
  Policy(Policy&& other) noexcept;
  Policy& operator=(Policy&& other) noexcept;
  Policy(const Policy&) = delete;
  Policy& operator=(const Policy&) = delete;
  ~Policy();

  // Turns these packs on and all others off, but for what is locked or the organisation's. Call it
  // before any rule is asked for.
  Result<> use_only(const Strings& packs);

  [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
  [[nodiscard]] const Settings& settings_of(std::size_t layer) const { return settings_[layer]; }
  // How many layers are not the project's. They are the lowest.
  [[nodiscard]] std::size_t trusted_layers() const;
  // Only the lowest so many layers, with the packs that are on here.
  [[nodiscard]] const Policy& lowest(std::size_t count) const;
  // A later layer's list, grammar or gate can change what a locked rule sees. So a call for which
  // one was consulted has to be judged by the policy up to each lock as well: by these.
  [[nodiscard]] std::vector<const Policy*> as_locked() const;
  // The layer that locks the pack as a whole.
  [[nodiscard]] std::optional<std::size_t> lock_on(std::string_view pack) const;
  // `mode: observe` holds, and no lock keeps a rule out of it.
  [[nodiscard]] bool observes_all() const;
  // Of the text of all its files.
  [[nodiscard]] std::string hash() const;

  [[nodiscard]] std::vector<Pack> packs() const;
  [[nodiscard]] bool is_on(std::string_view pack) const { return base::has(packs_on_, pack); }
  // On, and not switched off again by an override of the whole pack.
  [[nodiscard]] bool is_in_force(std::string_view pack) const;
  // As a person is told: it is in force, and so is one of its rules, if it has any.
  [[nodiscard]] bool does_anything(std::string_view pack) const;
  [[nodiscard]] bool is_in_force(const ActiveRule& active) const {
    return active.verdict != Verdict::allow &&
           (is_on(active.rule.pack) || (active.locked_by && is_set_aside(active.rule.pack)));
  }
  // The built-in pack that has the feature, and whether it is on.
  [[nodiscard]] std::string_view pack_with(Feature feature) const {
    return layers_.front().pack_with(feature);
  }
  [[nodiscard]] bool has(Feature feature) const { return is_on(pack_with(feature)); }
  [[nodiscard]] bool logs_allowed() const { return logs_allowed_; }
  [[nodiscard]] std::vector<Gate> gates() const;
  [[nodiscard]] std::optional<std::uint32_t> dispatch_budget() const;

  // The rules in force that are filed under this key of the index.
  [[nodiscard]] const std::vector<const ActiveRule*>& rules_under(const std::string& key) const;
  // Adds those of them that could match this subject, which is in lower case. The rest stay
  // encoded.
  void add_rules_for(const std::string& key, std::string_view subject,
                     std::vector<const ActiveRule*>& rules) const;
  // Also those that are off.
  [[nodiscard]] std::vector<const ActiveRule*> all_rules() const;
  // Those of the pack that has the feature.
  [[nodiscard]] std::vector<const ActiveRule*> rules_of(Feature feature) const;
  // What the layers tried to loosen past a lock, and so has no effect.
  [[nodiscard]] Strings refused_changes() const;

  // What each layer says of a list, lowest first.
  [[nodiscard]] const std::vector<ListEdit>& list(std::string_view name) const;
  // The entries of a list that are plain text, for use as data.
  [[nodiscard]] Strings list_entries(std::string_view name) const;
  // The keywords of a list's regexes. None unless every entry has some.
  struct Keywords {
    std::vector<std::string_view> words;
    base::LiteralSearch search;
  };
  [[nodiscard]] const std::optional<Keywords>& keywords_of(std::string_view name) const;
  [[nodiscard]] const Program* program(const std::string& key) const;
  // Of the last layer that has a grammar of that name.
  [[nodiscard]] Owner owner_of_program(const std::string& key) const;
  [[nodiscard]] const base::Regex& regex(const std::string& pattern) const;

 private:
  [[nodiscard]] const ActiveRule& rule(std::size_t layer, std::uint32_t number) const;
  using Filed = std::vector<std::vector<IndexEntry>>;  // beside `layers_`
  [[nodiscard]] const Filed& filed_under(const std::string& key) const;
  template <typename Test>
  void add_rules_if(const std::string& key, Test is_wanted,
                    std::vector<const ActiveRule*>& rules) const;
  void apply_layer(std::size_t layer, ActiveRule& active) const;
  [[nodiscard]] bool is_locked_below(std::size_t layer, std::string_view name) const;
  [[nodiscard]] bool has_locks(std::size_t layer) const;
  [[nodiscard]] bool is_set_aside(std::string_view pack) const {
    return base::has(packs_set_aside_, pack);
  }
  void consult(std::size_t layer) const {
    highest_consulted_ = std::max(highest_consulted_, layer);
  }

  template <typename T>
  using ByName = std::map<std::string, T, std::less<>>;

  std::vector<Layer> layers_;
  std::vector<Settings> settings_;  // beside `layers_`
  Strings packs_on_;
  Strings packs_set_aside_;  // by `use_only`; their locked rules still apply
  bool logs_allowed_ = false;
  mutable std::size_t highest_consulted_ = 0;
  mutable std::map<std::size_t, std::unique_ptr<Policy>> lowest_;
  mutable std::map<std::pair<std::size_t, std::uint32_t>, ActiveRule> rules_;
  mutable ByName<std::vector<const ActiveRule*>> index_;
  mutable ByName<Filed> filed_;
  mutable ByName<std::vector<ListEdit>> lists_;
  mutable ByName<std::optional<Keywords>> keywords_;
  mutable ByName<std::optional<Program>> programs_;
  mutable ByName<base::Regex> regexes_;
};

}  // namespace harness::policy
