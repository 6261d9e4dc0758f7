#include "effects/verbs/verbs.hpp"
#include "shell/unknown.hpp"

namespace harness::effects {
namespace {

Findings contact(const CommandView& command, const std::string& address) {
  const std::string host = host_in(address);
  if (host.empty()) {
    return {};
  }
  Effect effect = command.effect(EffectKind::contacts, host);
  effect.facts.set(Fact::unknown, !shell::is_known(host));
  return just(std::move(effect));
}

// `host:path`, and not `./a:b` or `C:\a`.
bool names_machine(std::string_view path) {
  const auto colon = path.find(':');
  return colon != std::string_view::npos && colon > 1 && colon < path.find('/');
}

// The longest `url.BASE.insteadOf` is not looked at: it is the user's own way to the same place.
Strings urls_of_remote(workspace::Repository& repository, const std::string& remote, bool pushes) {
  Strings urls = pushes ? repository.config(fmt::format("remote.{}.pushurl", remote)) : Strings();
  return urls.empty() ? repository.config(fmt::format("remote.{}.url", remote)) : urls;
}

std::string default_remote(workspace::Repository& repository, bool pushes) {
  const std::string branch = repository.branch().value_or("");
  Strings keys = {fmt::format("branch.{}.remote", branch)};
  if (pushes) {
    keys.insert(keys.begin(), {fmt::format("branch.{}.pushRemote", branch), "remote.pushDefault"});
  }
  for (const auto& key : keys) {
    if (const Strings names = repository.config(key); !names.empty()) {
      return names.back();
    }
  }
  return "origin";
}

// Where git is told of no remote, the grammar gives `.` for the branch's own.
Strings urls_for_git(const CommandView& command, const std::string& remote) {
  const Place& place = command.place;
  const auto checkout = checkout_at(place.world.cwd, command.context.timeline, place.world.history);
  if (!checkout || checkout->repository == nullptr) {
    return {};
  }
  workspace::Repository& repository = *checkout->repository;
  const bool pushes = command.call.grammar->model == policy::Model::git_push;
  const bool names_none = command.call.operands.empty();
  return urls_of_remote(repository, names_none ? default_remote(repository, pushes) : remote,
                        pushes);
}

}  // namespace

std::string host_in(std::string_view address) {
  if (const auto scheme = address.find("://"); scheme < address.find('/')) {
    if (base::equal_ignoring_case(address.substr(0, scheme), "file")) {
      return {};
    }
    address.remove_prefix(scheme + 3);
  } else if (const auto colon = address.find(':');
             colon < address.find('@') && !base::contains(address, '@')) {
    address = address.starts_with('[') ? address : address.substr(0, colon);
  }
  // A hole has a label, which may hold any of the characters looked for.
  const auto hole = address.find('\0');
  std::string_view name = address.substr(0, std::min(address.find_first_of("/?#"), hole));
  if (hole != std::string_view::npos && name.size() == hole) {
    const auto at = address.rfind('@', address.find('/'));
    const bool is_in_login = at != std::string_view::npos && at > hole;
    return is_in_login ? host_in(address.substr(at + 1)) : base::lower(name) + shell::hole();
  }
  name.remove_prefix(name.rfind('@') + 1);
  if (name.starts_with('[')) {
    return base::lower(name.substr(1, name.find(']') - 1));
  }
  return base::lower(base::without_suffix(name.substr(0, name.find(':')), "."));
}

Findings trace_contacts(const CommandView& command, const Strings& addresses) {
  const policy::Invocation& call = command.call;
  Strings likely;
  for (const auto& address : addresses) {
    // After an option that the grammar lacks, a word with no dot is its value.
    const auto is_value = [&](std::size_t at) { return call.words[at] == address; };
    if (base::contains(address, '.') || std::ranges::none_of(call.doubtful_words, is_value)) {
      likely.push_back(address);
    }
  }
  return just(step::ForEach{std::move(likely), contact});
}

Findings trace_reaches(const CommandView& command, const Strings& paths) {
  const bool is_git = command.call.outermost->model == policy::Model::git;
  // It takes a process to find a remote's address.
  const bool is_wanted =
      !command.context.policy.rules_under(policy::index_key(EffectKind::contacts)).empty();
  Strings addresses;
  for (const auto& path : paths) {
    if (names_machine(path) || (is_git && path.starts_with('\0'))) {
      addresses.push_back(path);
    } else if (is_git && is_wanted) {
      base::append(addresses, urls_for_git(command, path));
    }
  }
  std::erase_if(addresses,
                [](const auto& it) { return shell::is_known(it) && !names_machine(it); });
  return just(step::ForEach{std::move(addresses), contact});
}

}  // namespace harness::effects
