#pragma once

#include "base/formats/json.hpp"
#include "workspace/project.hpp"

// What a host's files on disk say about its hooks.
namespace harness::ports {

class HostAdapter;

// Whom a settings file is for: all who work on the project, one person in it, or one person in
// every project.
enum class Scope : std::uint8_t { project, local, user };

// A value that a host does not take.
struct SettingsFault {
  std::string key;  // `hooks.PreToolUse[0].hooks[1].timeout`
  std::string message;
  std::string fix;
  bool is_certain = true;  // and does harm
  std::string wrong = {};  // the start of the value, and what surely belongs in its place
  std::string right = {};
};
using SettingsFaults = std::vector<SettingsFault>;

// Something that leaves the guards inert, or weaker than they look.
struct Problem {
  std::string id;
  std::string file;
  std::string message;
  std::string fix;
};
using Problems = std::vector<Problem>;

struct HostFile {
  std::string path;
  bool is_users = false;
  Json content = {};
  std::optional<Error> error = {};
  bool mentions_us = false;  // in its text, which is all there is of a file that does not parse
};

struct Handler {
  std::string file;
  bool is_users = false;
  std::string event;
  std::string matcher;
  std::size_t group = 0;
  std::size_t index = 0;
  Json fields;

  // The command, and its `args` if it has any.
  [[nodiscard]] std::string line() const;
  // Whether it runs `harness hook`, as we register it or as a person did.
  [[nodiscard]] bool is_ours() const;
  // Ours, on an event that can stop a call.
  [[nodiscard]] bool is_guard() const;
};

struct Installation {
  const HostAdapter* host;
  std::vector<HostFile> files = {};  // those that exist; a later one overrides an earlier
  std::vector<Handler> handlers = {};

  [[nodiscard]] bool is_registered() const;
};

Installation read_installation(const HostAdapter& host, const workspace::Project& project);

// The command that writes our registration afresh: "`harness port --tool codex --user`".
std::string registering_command(const HostAdapter& host, const Handler& handler);

}  // namespace harness::ports
