#pragma once

#include "guards/enforce/decision_log.hpp"
#include "ledger/follow.hpp"

namespace harness::guards {

// Hands on the lines of decision logs that it has not handed on before. With a cursor file, that
// holds from one run to the next.
class Shipper {
 public:
  using Deliver = std::function<Result<>(std::span<const Json> decisions)>;

  // `cursor` may be empty. Only one shipper at a time can have a cursor.
  static Result<Shipper> open(std::string cursor);

  // The cursor moves only past what was delivered.
  Result<> ship(const std::string& log, const LogQuery& query, const Deliver& deliver);

 private:
  std::string cursor_;
  std::optional<base::File> lock_;
  Json positions_ = Json::object();  // by the log's path
};

}  // namespace harness::guards
