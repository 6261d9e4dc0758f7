#pragma once

#include "guards/judge/fact_supplier.hpp"
#include "guards/secrets/redactor.hpp"

namespace harness::guards {

// The facts that take a look at values, and not only at the names of files.
class SecretFacts final : public FactSupplier {
 public:
  SecretFacts(const ToolCall& call, CallContext& context, const Redactor& redactor)
      : call_(call), context_(context), redactor_(redactor) {}

  Result<bool> holds(Fact fact, const Effect& effect, Details& details) override;

 private:
  [[nodiscard]] bool shows_secret(const Effect& read) const;
  // Its label, if it carries one.
  [[nodiscard]] std::string secret_carried(const Effect& effect) const;
  [[nodiscard]] std::string secret_in(std::string_view text,
                                      const std::string& already_in = {}) const;
  [[nodiscard]] Strings texts_of(const Effect& effect) const;
  [[nodiscard]] const Strings& words_with_secrets(const Effect& effect) const;

  const ToolCall& call_;
  CallContext& context_;
  const Redactor& redactor_;
  std::optional<bool> has_placeholder_;
  // Of the last command, which may write thousands of files.
  mutable std::shared_ptr<const policy::Invocation> searched_;
  mutable Strings words_with_secrets_;
};

}  // namespace harness::guards
