#include "ports/setup/files/generated.hpp"

#include "base/path.hpp"
#include "ports/setup/registration.hpp"

namespace harness::ports {
namespace {

constexpr std::string_view signature = "Written by `harness port";

std::string heading(const HostSpec& spec) {
  return fmt::format("{} --tool {}`, which replaces any change.", signature, spec.host);
}

constexpr std::string_view speak_to_person = R"(
# The host shows the reason for a block to nobody, so it goes to the terminal or the host's stderr.
for person in /dev/tty "/proc/$PPID/fd/2"; do
  if (: >>"$person") 2>/dev/null; then exec 2>>"$person"; break; fi
done)";

std::string_view event_of_script(std::string_view path) {
  const std::string_view name = base::file_name(path);
  return name.substr(0, name.find('.'));
}

}  // namespace

std::string generated_text(const HostSpec& spec, std::string_view path, IfMissing if_missing) {
  if (spec.settings.format == SettingsFormat::plugin) {
    const Json warning =
        if_missing == IfMissing::warn ? Json(fmt::format("{}.", unguarded_words)) : Json();
    return fmt::format("// {}\nconst WARNING_IF_MISSING = {};\n{}\n{}", heading(spec),
                       warning.dump(), plugin_source("call.js").value_or(""),
                       plugin_source(fmt::format("{}.js", spec.host)).value_or(""));
  }
  const std::string_view event = event_of_script(path);
  return fmt::format("#!/bin/sh\n# {}{}\n{}\n", heading(spec),
                     spec.comes_before_call(event) ? speak_to_person : "",
                     command_for(spec, event, if_missing));
}

bool is_generated(std::string_view text) { return base::contains(text.substr(0, 100), signature); }

Json hooks_in_generated(const HostSpec& spec, const std::string& path, std::string_view text) {
  const bool is_script = spec.settings.format == SettingsFormat::scripts;
  Json hooks = Json::object();
  for (const auto& [event, matcher] : spec.subscriptions) {
    if (is_generated(text) && (!is_script || event_of_script(path) == event)) {
      hooks.set(event, Json::array({Json::object(
                           {{"command", command_for(spec, event, if_missing_in(text))}})}));
    }
  }
  return Json::object({{"hooks", std::move(hooks)}});
}

}  // namespace harness::ports
