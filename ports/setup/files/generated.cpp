#include "ports/setup/files/generated.hpp"

#include "base/path.hpp"
#include "ports/setup/registration.hpp"

namespace harness::ports {
namespace {

constexpr std::string_view signature = "Written by `harness port";

std::string heading(const HostSpec& spec) {
  return fmt::format("{} --tool {}`, which replaces any change.", signature, spec.host);
}

}  // namespace

std::string generated_script(const HostSpec& spec, std::string_view event) {
  return fmt::format("#!/bin/sh\n# {}\n{}\n", heading(spec), command_for(spec, event));
}

std::string generated_plugin(const HostSpec& spec) {
  return fmt::format("// {}\n{}\n{}", heading(spec), plugin_source("call.js").value_or(""),
                     plugin_source(fmt::format("{}.js", spec.host)).value_or(""));
}

bool is_generated(std::string_view text) { return base::contains(text.substr(0, 100), signature); }

Json hooks_in_generated(const HostSpec& spec, const std::string& path, std::string_view text) {
  const bool is_script = spec.settings.format == SettingsFormat::scripts;
  const std::string_view name = base::file_name(path);
  Json hooks = Json::object();
  for (const auto& [event, matcher] : spec.subscriptions) {
    if (is_generated(text) && (!is_script || name.substr(0, name.find('.')) == event)) {
      const std::string command = is_script ? std::string(text) : command_for(spec, event);
      hooks.set(event, Json::array({Json::object({{"command", command}})}));
    }
  }
  return Json::object({{"hooks", std::move(hooks)}});
}

}  // namespace harness::ports
