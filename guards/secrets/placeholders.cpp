#include "guards/secrets/placeholders.hpp"

#include <map>
#include <unordered_set>

#include "base/path.hpp"
#include "effects/text/text_after.hpp"
#include "effects/walk.hpp"
#include "shell/unknown.hpp"

namespace harness::guards {
namespace {

constexpr std::size_t max_files_compared = 5000;
constexpr std::uint64_t max_compared_size = base::mebibyte / 2;

using Counts = std::map<std::string, std::size_t>;  // by label

Counts placeholders_in(std::string_view text) {
  Counts counts;
  for (text = base::after(text, placeholder_start); !text.empty();
       text = base::after(text, placeholder_start)) {
    const auto end = text.substr(0, 130).find(']');
    if (end != std::string_view::npos) {
      ++counts[std::string(base::without_suffix(text.substr(0, end), "\\"))];
    }
  }
  return counts;
}

Counts secrets_in(std::string_view text, const Redactor& redactor) {
  Counts counts;
  for (const Redactor::Secret& secret : redactor.find(text)) {
    ++counts[secret.label];
  }
  return counts;
}

class Write {
 public:
  Write(const Effect& effect, const ToolCall& call, CallContext& context, const Redactor& redactor)
      : effect_(effect),
        call_(call),
        context_(context),
        redactor_(redactor),
        before_(context.timeline.text(effect.subject, effect.world.history).value_or("")) {}

  std::string replaced(const std::string& added) const {
    const Counts placeholders = placeholders_in(added);
    if (placeholders.empty()) {
      return {};
    }
    if (std::string label = put_over_value(placeholders); !label.empty()) {
      return label;
    }
    // There it would be the value.
    if (context_.map.in_list("secret_files", effect_.subject)) {
      for (const auto line : base::split_lines(added)) {
        if (const Counts own = placeholders_in(line);
            !own.empty() && !base::trim(line).starts_with('#')) {
          return own.begin()->first;
        }
      }
    }
    return put_into_copy(added);
  }

 private:
  [[nodiscard]] std::string put_over_value(const Counts& placeholders) const {
    // As the disk has it, since this line may already have emptied the file.
    const Counts had =
        secrets_in(context_.timeline.text(effect_.subject, 0).value_or(""), redactor_);
    const auto after =
        had.empty() ? std::nullopt : effects::text_after(effect_, call_.action, before_);
    Counts kept = secrets_in(after.value_or(""), redactor_);
    // An edit that changes nothing has quoted a placeholder which the file does not have.
    const bool misses = after && *after == before_;
    for (const auto& [label, count] : had) {
      if (placeholders.contains(label) && (misses || kept[label] < count)) {
        return label;
      }
    }
    return {};
  }

  [[nodiscard]] std::string put_into_copy(const std::string& added) const {
    std::vector<std::string_view> lines;
    for (const auto line : base::split_lines(added)) {
      if (!base::trim(line).empty()) {
        lines.push_back(base::trim(line));
      }
    }
    std::string label;
    const auto compare = [&](const std::string& path) {
      if (label.empty() && path != effect_.subject &&
          context_.facts.info(path).size < max_compared_size) {
        label = copied_from(context_.facts.read(path).value_or(""), lines);
      }
    };
    Strings roots = {context_.project.root};
    base::append_once(roots, std::string(base::parent_path(effect_.subject)));
    for (const auto& root : roots) {
      const bool is_project = root == context_.project.root;
      if (root.empty()) {
        continue;
      }
      effects::walk({&context_, effect_.world, effect_.origin}, root, max_files_compared,
                    [&](const effects::Visited& entry) {
                      if (entry.kind == base::FileKind::file) {
                        compare(entry.path);
                      }
                      return is_project && label.empty() &&
                             !context_.matcher.in_list("dependency_folders",
                                                       base::file_name(entry.path));
                    });
    }
    return label;
  }

  // Most of the lines are the original's as the agent saw it, and one of them has a placeholder.
  [[nodiscard]] std::string copied_from(const std::string& original,
                                        const std::vector<std::string_view>& lines) const {
    std::string seen = original;
    if (std::set<std::string> hidden;
        base::contains(original, '\0') || !redactor_.hide(seen, hidden)) {
      return {};
    }
    std::unordered_set<std::string_view> seen_lines;
    for (const auto line : base::split_lines(seen)) {
      seen_lines.insert(base::trim(line));
    }
    std::size_t shared = 0;
    std::string label;
    for (const auto line : lines) {
      if (!seen_lines.contains(line)) {
        continue;
      }
      ++shared;
      const Counts own = placeholders_in(line);
      if (!own.empty() && !base::contains(original, line) && !base::contains(before_, line)) {
        label = own.begin()->first;
      }
    }
    // Prose may quote a line or two of any file.
    const bool is_prose = context_.map.in_list("prose_files", effect_.subject);
    const bool is_most_of_new = shared * 2 >= lines.size();
    const bool is_most_of_old = shared * 2 >= seen_lines.size();
    const bool is_copy = is_prose ? is_most_of_new && is_most_of_old && shared > 2
                                  : is_most_of_new || (is_most_of_old && shared > 2);
    return is_copy ? label : "";
  }

  const Effect& effect_;
  const ToolCall& call_;
  CallContext& context_;
  const Redactor& redactor_;
  std::string before_;
};

// A tool that we do not know is given one as a value: `{"name": "API_KEY", "value":
// "[redacted:API_KEY]"}`.
std::string given_as_value(const ToolCall& call, const CallContext& context) {
  const auto* other = std::get_if<effects::Other>(&call.action);
  if (other == nullptr || other->is_known || !context.matcher.in_list("storing_tools", call.tool)) {
    return {};
  }
  for (const auto text : base::strings_in(call.input)) {
    if (const Counts own = placeholders_in(text);
        own.size() == 1 && text == fmt::format("{}{}]", placeholder_start, own.begin()->first)) {
      return own.begin()->first;
    }
  }
  return {};
}

}  // namespace

bool has_placeholder(const ToolCall& call) {
  return std::ranges::any_of(effects::contents_of(call),
                             [](auto text) { return base::contains(text, placeholder_start); });
}

std::string replaced_secret(const Effect& effect, const ToolCall& call, CallContext& context,
                            const Redactor& redactor) {
  if (effect.kind == EffectKind::tool) {
    return given_as_value(call, context);
  }
  if (effect.kind != EffectKind::writes || !shell::is_known(effect.subject)) {
    return {};
  }
  const Write write(effect, call, context, redactor);
  // Inline code opens a file empty, and then writes what we do not follow.
  if (effect.content && !effect.content->empty() && shell::is_known(*effect.content)) {
    return write.replaced(*effect.content);
  }
  // Whatever is written is somewhere in the call. The output of a program, though, is its own.
  if (effect.content && !effect.command && !effect.facts.has(Fact::file_tool)) {
    return write.replaced(shell::display(*effect.content));
  }
  for (const auto text : effects::contents_of(call)) {
    if (std::string label = write.replaced(std::string(text)); !label.empty()) {
      return label;
    }
  }
  return {};
}

}  // namespace harness::guards
