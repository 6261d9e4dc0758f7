#include "guards/secrets/secret_facts.hpp"

#include "effects/programs/git/facts.hpp"
#include "effects/text/line_filters.hpp"
#include "guards/secrets/placeholders.hpp"
#include "shell/unknown.hpp"

namespace harness::guards {
namespace {

// The first few characters of a key tell which one it is, and do not give it away.
constexpr std::size_t telling_size = 12;

bool shows_part_of(std::string_view shown, std::string_view value) {
  for (std::size_t at = 0; at == 0 || at + telling_size <= value.size(); ++at) {
    if (base::contains(shown, value.substr(at, telling_size))) {
      return true;
    }
  }
  return false;
}

Strings secrets_of_file(const std::string& text, bool is_env_file, const CallContext& context) {
  std::vector<Candidate> candidates;
  for (const Setting& setting : settings_in(text)) {
    add_candidates(setting, Candidate::Needs::name, candidates);
  }
  if (is_env_file) {
    const auto outside = [](const std::string& name) { return fmt::format("${{{}}}", name); };
    for (const Setting& setting : base::parse_env(text, outside).entries) {
      add_candidates(setting, Candidate::Needs::name_or_randomness, candidates);
      // Too short to be redacted, and so all the more to be kept back.
      if (!setting.value.empty() && setting.value.size() < min_secret_size) {
        candidates.push_back({.label = {}, .name = setting.name, .value = "=" + setting.value});
      }
    }
  }
  Strings values;
  for (const Candidate& candidate : candidates) {
    if (is_meant_secret(candidate, context.policy) &&
        !is_harmless(base::without_prefix(candidate.value, "="), context.policy)) {
      values.push_back(candidate.value);
    }
  }
  return values;
}

Strings texts_given(const Effect& run, const CallContext& context) {
  Strings texts = run.command->words;
  if (!run.input) {
    return texts;
  }
  texts.push_back(run.input->text);
  for (const auto& [path, history, filters] : run.input->files) {
    const std::string text = context.timeline.text(path, history).value_or("");
    texts.push_back(filters ? effects::apply_filters(*filters, text).value_or(text) : text);
  }
  return texts;
}

}  // namespace

Result<bool> SecretFacts::holds(Fact fact, const Effect& effect, Details& details) {
  if (fact == Fact::shows_secret) {
    return effect.kind == EffectKind::reads && shows_secret(effect);
  }
  if (fact == Fact::replaces_secret) {
    if (!has_placeholder_) {
      has_placeholder_ = has_placeholder(call_);
    }
    if (!*has_placeholder_) {
      return false;
    }
  }
  const std::string label = fact == Fact::carries_secret
                                ? secret_carried(effect)
                                : replaced_secret(effect, call_, context_, redactor_);
  if (!label.empty()) {
    details["secret"] = label;
  }
  return !label.empty();
}

bool SecretFacts::shows_secret(const Effect& read) const {
  if (!read.is_on_local_path() || !shell::is_known(read.subject)) {
    return true;
  }
  const auto text = context_.timeline.text(read.subject, read.world.history);
  if (!text) {
    return context_.timeline.kind(read.subject, read.world.history) == base::FileKind::file;
  }
  const auto shown = read.filters ? effects::apply_filters(*read.filters, *text) : *text;
  if (!shown || !redactor_.find(*shown).empty()) {
    return true;
  }
  const Strings values =
      secrets_of_file(*text, context_.map.in_list("env_files", read.subject), context_);
  return std::ranges::any_of(values,
                             [&](const auto& value) { return shows_part_of(*shown, value); });
}

std::string SecretFacts::secret_in(std::string_view text, const std::string& already_in) const {
  for (const auto& label : shell::hole_labels(text)) {
    if (base::is_identifier(label) && context_.matcher.in_list("secret_variables", label)) {
      return label;
    }
  }
  for (const auto& [start, size, label] : redactor_.find_values(text)) {
    if (already_in.empty() || !base::contains(context_.timeline.text(already_in, 0).value_or(""),
                                              text.substr(start, size))) {
      return label;
    }
  }
  return {};
}

Strings SecretFacts::texts_of(const Effect& effect) const {
  if (effect.kind == EffectKind::run) {
    return texts_given(effect, context_);
  }
  if (effect.kind == EffectKind::reads) {
    return {context_.timeline.text(effect.subject, effect.world.history).value_or("")};
  }
  if (effect.git) {
    return {effect.git->message.value_or("")};
  }
  return {effect.content.value_or("")};
}

const Strings& SecretFacts::words_with_secrets(const Effect& effect) const {
  if (std::exchange(searched_, effect.command) != effect.command) {
    words_with_secrets_ = effect.command->words;
    std::erase_if(words_with_secrets_, [&](const auto& word) { return secret_in(word).empty(); });
  }
  return words_with_secrets_;
}

std::string SecretFacts::secret_carried(const Effect& effect) const {
  Strings texts = texts_of(effect);
  if (effect.git && effect.git->commits_index) {
    // Where git cannot tell, the rule on keys says so.
    texts.push_back(effects::committed_text(effect, context_).value_or(""));
  }
  std::vector<std::string_view> views(texts.begin(), texts.end());
  if (effect.kind == EffectKind::tool || (effect.facts.has(Fact::file_tool) && !effect.content)) {
    base::append(views, effects::contents_of(call_));
  } else if (effect.kind == EffectKind::writes && effect.command &&
             !effect.facts.has(Fact::truncates)) {
    base::append(views, words_with_secrets(effect));  // as `sed -i` has its new text
  }
  for (const auto text : views) {
    if (std::string label =
            secret_in(text, effect.kind == EffectKind::writes ? effect.subject : "");
        !label.empty()) {
      return label;
    }
  }
  return {};
}

}  // namespace harness::guards
