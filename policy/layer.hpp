#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "policy/program.hpp"

namespace harness::policy {

// One compiled layer of policy: a sorted table of keys and encoded values, used where it lies. A
// call decodes only the few rules and programs that it meets, so a layer's size costs it nothing.
class Layer {
 public:
  // `image` must outlive the layer, unless `owner` keeps it.
  explicit Layer(std::string_view image, std::shared_ptr<const void> owner = {})
      : image_(image), owner_(std::move(owner)) {}
  static Layer owning(std::string image);

  // Where it stands in one project, which is no part of its image.
  struct Standing {
    std::string root;        // that its relative globs start from, if not the nearest policy's
    bool only_adds = false;  // as if all below it were locked
  };
  Standing standing;

  [[nodiscard]] std::string_view image() const { return image_; }
  // Differs whenever the image does.
  [[nodiscard]] std::string_view id() const;

  [[nodiscard]] Settings settings() const;
  [[nodiscard]] std::vector<Pack> packs() const;
  // Empty if no pack of this layer has the feature.
  [[nodiscard]] std::string_view pack_with(Feature feature) const;
  [[nodiscard]] std::uint32_t rule_count() const;
  [[nodiscard]] Rule rule(std::uint32_t number) const;
  [[nodiscard]] std::vector<Example> examples(std::uint32_t rule) const;
  [[nodiscard]] std::vector<IndexEntry> index(std::string_view key) const;
  [[nodiscard]] std::optional<ListEdit> list(std::string_view name) const;
  // Those of the regexes that it adds to a list. None if it adds anything that has no keyword.
  [[nodiscard]] std::optional<std::vector<std::string_view>> keywords(std::string_view list) const;
  [[nodiscard]] Strings list_names() const;
  // By name or alias; a subcommand by its parent's name, a space, and its own name or alias.
  [[nodiscard]] std::optional<Program> program(std::string_view name) const;
  [[nodiscard]] Strings program_names() const;

 private:
  [[nodiscard]] std::uint32_t word(std::size_t index) const;
  [[nodiscard]] std::string_view piece(std::size_t index) const;
  [[nodiscard]] std::size_t lower_bound(std::string_view key) const;
  [[nodiscard]] std::optional<std::string_view> find(std::string_view key) const;
  [[nodiscard]] Strings keys_under(std::string_view prefix) const;

  std::string_view image_;
  std::shared_ptr<const void> owner_;
};

// All that a layer holds, before it is compiled.
struct Draft {
  Settings settings;
  std::vector<Pack> packs;
  std::map<Feature, std::string> features;  // to the pack that has it
  std::vector<Rule> rules;
  std::vector<std::vector<Example>> examples;  // beside `rules`
  std::map<std::string, ListEdit> lists;
  std::map<std::string, Program> programs;
  std::map<std::string, std::string> aliases;  // to a key of `programs`
};

Layer build_layer(const Draft& draft);

// The index's keys. A rule that names its programs is filed under those, and any other under the
// kinds of effect that it can match. One that waits for another trigger is filed under that alone.
// One that approves is filed under `approval_key` alone.
inline constexpr const char* approval_key = "approve";
inline constexpr const char* any_program = "*";  // stands for a name with a wildcard
std::string index_key(Trigger trigger);
std::string index_key(EffectKind kind);
std::string index_key(std::string_view program);

}  // namespace harness::policy
