#pragma once

#include <array>
#include <map>

#include "ports/records.hpp"

namespace harness::ports {

class ClaudeRows final : public RowReader {
 public:
  ClaudeRows(std::string path, Detail detail) : path_(std::move(path)), detail_(detail) {}

  [[nodiscard]] bool claims(JsonView /*row*/) const override { return true; }
  Row read(JsonView row, std::string_view line, Record& record) override;

 private:
  void read_place(JsonView row, Record& record);
  void read_content(JsonView row, Record& record);
  void read_user(JsonView message, JsonView row, Record& record) const;
  void read_reply(JsonView message, Record& record);
  Tokens not_yet_counted(JsonView message);
  Tokens& counted_so_far(std::string_view reply_id);

  std::string path_;
  Detail detail_;
  std::string agent_seat_;
  std::map<std::string, std::string, std::less<>> seats_by_dispatch_;
  // The latest replies. The rows of one are close together, and each repeats its usage so far.
  std::array<std::pair<std::uint64_t, Tokens>, 64> replies_ = {};
  std::size_t replies_seen_ = 0;
};

// What the file beside a subagent's transcript says of it. Null if there is none.
Json notes_beside(const std::string& transcript);

}  // namespace harness::ports
