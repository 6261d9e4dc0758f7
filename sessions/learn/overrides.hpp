#pragma once

#include <map>

#include "sessions/conversations.hpp"
#include "sessions/learn/moment.hpp"
#include "sessions/learn/step.hpp"
#include "workspace/project.hpp"

namespace harness::sessions::learn {

// The rules that a person keeps letting calls past. The decision log has each `harness allow`. It
// has no answer to an `ask`, but a transcript shows that the call then ran.
class Overrides {
 public:
  static Result<Overrides> read(const workspace::Project& project, const SessionIds& children);

  // A step that forks share counts once.
  void add(const Step& step);
  [[nodiscard]] std::vector<Moment> moments() const;

 private:
  explicit Overrides(const workspace::Project& project) : project_(&project) {}

  const workspace::Project* project_;
  std::multimap<std::string, Json> questions_;  // by fingerprint, until one is seen answered
  std::set<std::string> answered_calls_;
  std::map<std::string, std::vector<Json>> by_rule_;
};

}  // namespace harness::sessions::learn
