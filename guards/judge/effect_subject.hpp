#pragma once

#include "guards/judge/fact_supplier.hpp"
#include "guards/secrets/redactor.hpp"
#include "policy/match.hpp"

namespace harness::guards {

// What all the effects of one call are judged with.
struct JudgedCall {
  const ToolCall& call;
  CallContext& context;
  const Redactor& redactor;
  FactSuppliers suppliers = {};
  policy::Subject::Outcomes outcomes = {};
  bool has_fetched = false;  // an earlier command of the line does
};

// Answers a rule's questions about one effect, and remembers what it was asked.
class EffectSubject final : public policy::Subject {
 public:
  EffectSubject(const Effect& effect, JudgedCall& judged)
      : effect_(effect), judged_(judged), call_(judged.call), context_(judged.context) {}

  [[nodiscard]] EffectKind kind() const override { return effect_.kind; }
  [[nodiscard]] const policy::Invocation* command() const override { return effect_.command.get(); }
  [[nodiscard]] std::vector<const policy::Invocation*> wrappers() const override;
  Result<std::vector<std::string_view>> texts(policy::Field field, const std::string& key) override;
  std::span<const policy::PathForms> paths(policy::Field field) override;
  policy::Truth fact(Fact fact) override;
  Outcomes* outcomes_for(policy::Field field) override;

  [[nodiscard]] const Effect& effect() const { return effect_; }
  [[nodiscard]] const std::map<Fact, policy::Truth>& facts_asked() const { return facts_; }
  // Why something could not be found out.
  [[nodiscard]] const std::string& doubt() const { return doubt_; }
  // Once `uncommitted` has been asked for.
  [[nodiscard]] const Strings& lost() const { return lost_; }
  [[nodiscard]] const Details& details() const { return details_; }

 private:
  using Views = std::vector<std::string_view>;

  [[nodiscard]] bool has_the_calls_content() const;
  [[nodiscard]] FactSupplier* supplier(policy::FactSource source) const;
  Result<Views> content();
  Result<Views> added_lines();
  Result<Views> own_subject();
  // Finds a text out once, and keeps it for the views.
  Result<Views> remembered(policy::Field field, const std::string& key);
  Result<std::string> compute(policy::Field field, const std::string& key);
  Result<bool> look_up(Fact fact);
  Result<bool> look_up_path(Fact fact);

  const Effect& effect_;
  JudgedCall& judged_;
  const ToolCall& call_;
  CallContext& context_;
  std::vector<policy::PathForms> paths_;
  std::vector<policy::PathForms> destinations_;
  std::map<std::pair<policy::Field, std::string>, Result<std::string>> computed_;
  std::map<Fact, policy::Truth> facts_;
  std::string doubt_;
  Strings lost_;
  Details details_;
};

}  // namespace harness::guards
