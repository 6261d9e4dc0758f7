// What a policy gives by name, once its layers have had their say: lists, programs and regexes.

#include "base/glob.hpp"
#include "policy/policy.hpp"

namespace harness::policy {

const std::optional<Policy::Keywords>& Policy::keywords_of(std::string_view name) const {
  const auto [entry, is_new] = keywords_.try_emplace(std::string(name));
  if (!is_new) {
    return entry->second;
  }
  std::vector<std::string_view> words;
  for (const Layer& layer : layers_) {
    const auto added = layer.keywords(name);
    if (!added) {
      return entry->second;
    }
    base::append(words, *added);
  }
  base::LiteralSearch search(words, base::Case::ignored);
  return entry->second = Keywords{std::move(words), std::move(search)};
}

Strings Policy::list_entries(std::string_view name) const {
  Strings entries;
  for (const ListEdit& edit : list(name)) {
    std::erase_if(entries, [&](const std::string& entry) {
      return edit.replaces || std::ranges::any_of(edit.remove, [&](const Pattern& removed) {
               return base::glob_matches(removed.text, entry);
             });
    });
    for (const Pattern& pattern : edit.add) {
      if (pattern.kind == Pattern::Kind::glob || pattern.kind == Pattern::Kind::globs) {
        any_glob(pattern, [&](std::string_view glob) {
          base::append_once(entries, std::string(glob));
          return false;
        });
      }
    }
  }
  return entries;
}

const Program* Policy::program(const std::string& key) const {
  const auto [entry, is_new] = programs_.try_emplace(key);
  for (std::size_t layer = 0; is_new && layer < layers_.size(); ++layer) {
    if (auto described = layers_[layer].program(key)) {
      entry->second = std::move(described);
      consult(layer);
    }
    // Any lock also fixes the grammars that rules stand on.
    if (entry->second && std::ranges::any_of(std::span(settings_).first(layer + 1),
                                             [](const auto& at) { return !at.locked.empty(); })) {
      break;
    }
  }
  return entry->second ? &*entry->second : nullptr;
}

Owner Policy::owner_of_program(const std::string& key) const {
  for (std::size_t layer = layers_.size(); layer-- > 1;) {
    if (layers_[layer].program(key)) {
      return settings_[layer].owner;
    }
  }
  return Owner::builtin;
}

const base::Regex& Policy::regex(const std::string& pattern) const {
  auto entry = regexes_.find(pattern);
  if (entry == regexes_.end()) {
    entry = regexes_.emplace(pattern, *base::Regex::compile(pattern)).first;
  }
  return entry->second;
}

}  // namespace harness::policy
