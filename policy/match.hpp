#pragma once

#include "policy/invocation.hpp"
#include "policy/patterns.hpp"

namespace harness::policy {

// One effect, as a condition sees it. All of a rule's conditions bind to the same one.
class Subject {
 public:
  Subject() = default;
  Subject(const Subject&) = delete;
  Subject& operator=(const Subject&) = delete;
  virtual ~Subject() = default;

  [[nodiscard]] virtual EffectKind kind() const = 0;
  // The command that has the effect, if a command does.
  [[nodiscard]] virtual const Invocation* command() const = 0;
  // The commands that it runs under, innermost first.
  [[nodiscard]] virtual std::vector<const Invocation*> wrappers() const = 0;
  // None where the field does not apply, and an error where it cannot be found out. The views last
  // as long as the subject.
  virtual Result<std::vector<std::string_view>> texts(Field field, const std::string& key) = 0;
  // As it was written and, where links make them differ, as it really is.
  virtual std::span<const PathForms> paths(Field field) = 0;
  virtual Truth fact(Fact fact) = 0;

  // Where a field's texts are those of the whole call, the place to keep each test's outcome. A
  // long line would otherwise be searched again for each command in it.
  using Outcomes = std::map<const Condition*, Truth>;
  virtual Outcomes* outcomes_for(Field field) = 0;
};

// The words of a command that `run:` is matched against.
std::string first_words(const Invocation& command);

// Unknown where a fact that decides it could not be found out. Costly facts are asked for only
// after the cheap conditions hold.
Truth applies(const ActiveRule& rule, Subject& subject, const Policy& policy);

}  // namespace harness::policy
