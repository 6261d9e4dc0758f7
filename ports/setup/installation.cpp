#include "ports/setup/installation.hpp"

#include "base/os/file.hpp"
#include "base/path.hpp"
#include "ports/all_hosts.hpp"
#include "ports/setup/files/hook_file.hpp"
#include "ports/setup/registration.hpp"
#include "workspace/json_file.hpp"

namespace harness::ports {
namespace {

HostFile read_host_file(const HostSpec& spec, const std::string& path, bool is_users) {
  HostFile file{path, is_users};
  const auto text = base::read_text_file(path);
  if (!text) {
    file.error = text.error();
    return file;
  }
  file.mentions_us = runs_our_hook(*text);
  if (const auto order = workspace::check_byte_order(path); !order) {
    file.error = order.error();
  } else if (auto content = parse_hook_file(spec, path, *text)) {
    file.content = *std::move(content);
  } else {
    file.error = content.error();
  }
  return file;
}

void gather_handlers(const HostFile& file, Installation& installation) {
  const bool are_flat = installation.host->spec().entries.are_flat;
  for (const auto& [event, groups] : file.content["hooks"].members()) {
    for (std::size_t at = 0; at < groups.items().size(); ++at) {
      const Json& group = groups.items()[at];
      const auto handlers = are_flat ? std::span(&group, 1) : std::span(group["hooks"].items());
      for (std::size_t index = 0; index < handlers.size(); ++index) {
        installation.handlers.push_back(
            {file.path, file.is_users, event, group["matcher"].text(), at, index, handlers[index]});
      }
    }
  }
}

}  // namespace

std::string Handler::line() const { return line_of_entry(fields); }

bool Handler::is_ours() const { return runs_our_hook(line()); }

bool Handler::is_guard() const { return comes_before_call(event) && is_ours(); }

bool Installation::is_registered() const {
  const auto hides_us = [&](const HostFile& file) {
    return file.mentions_us && (file.error || !host->faults_in(file.path, file.content).empty());
  };
  return std::ranges::any_of(handlers, &Handler::is_ours) || std::ranges::any_of(files, hides_us);
}

Installation read_installation(const HostAdapter& host, const workspace::Project& project) {
  Installation installation{&host};
  for (const Scope scope : {Scope::user, Scope::project, Scope::local}) {
    for (const auto& named : hook_files_of(host, scope, project)) {
      if (const std::string path = host.file_in_force(named, project); base::exists(path)) {
        installation.files.push_back(read_host_file(host.spec(), path, scope == Scope::user));
        gather_handlers(installation.files.back(), installation);
      }
    }
  }
  for (const auto other : host.spec().settings.others) {
    if (const std::string path = host.path_of(other, project); base::exists(path)) {
      HostFile file = read_host_file(host.spec(), path, other.starts_with('~'));
      file.mentions_us = false;  // any hook there is another host's registration
      installation.files.push_back(std::move(file));
    }
  }
  return installation;
}

std::string registering_command(const HostAdapter& host, const Handler& handler) {
  const HostSpec& spec = host.spec();
  std::string command = "harness install";
  if (!spec.is_default) {
    command = fmt::format("harness port --tool {}", spec.host);
  }
  if (handler.is_users) {
    command += " --user";
  } else if (!spec.settings.local.empty() && handler.file.ends_with(spec.settings.local)) {
    command += " --local";
  }
  return fmt::format("`{}`", command);
}

}  // namespace harness::ports
