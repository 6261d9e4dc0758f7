#include "guards/fleet/shipper.hpp"

#include "base/path.hpp"

namespace harness::guards {
namespace {

constexpr int cursor_version = 1;
// A collector takes a few megabytes in one request.
constexpr std::size_t max_batch = 500;

}  // namespace

Result<Shipper> Shipper::open(std::string cursor) {
  Shipper shipper;
  if (cursor.empty()) {
    return shipper;
  }
  HARNESS_TRY(base::make_folders(std::string(base::parent_path(cursor))));
  auto lock = base::File::open_to_append(cursor + ".lock");
  HARNESS_TRY(lock);
  if (!lock->lock(std::chrono::milliseconds(200))) {
    return Error{fmt::format("another `harness log` is using the cursor {}", cursor)};
  }
  const auto text = base::exists(cursor) ? base::read_text_file(cursor) : std::string();
  HARNESS_TRY(text);
  if (!base::trim(*text).empty()) {
    const Json stored = base::parse_json(*text).value_or({});
    if (stored["v"].integer() > cursor_version) {
      return Error{fmt::format("{} was written by a later harness, so upgrade this one", cursor)};
    }
    if (!stored["logs"].is_object()) {
      return Error{fmt::format("{} is no cursor; name another file", cursor)};
    }
    shipper.positions_ = stored["logs"];
  }
  shipper.cursor_ = std::move(cursor);
  shipper.lock_ = *std::move(lock);
  return shipper;
}

Result<> Shipper::ship(const std::string& log, const LogQuery& query, const Deliver& deliver) {
  while (true) {
    const Json& at = positions_[log];
    const ledger::Position position{at["part"].text(),
                                    static_cast<std::uint64_t>(at["offset"].integer().value_or(0)),
                                    at["time"].text()};
    auto batch = ledger::read_after(log, position, max_batch);
    HARNESS_TRY(batch);
    if (batch->lines.empty()) {
      return {};
    }
    std::erase_if(batch->lines, [&](const Json& line) { return !is_wanted(line, query); });
    if (!batch->lines.empty()) {
      HARNESS_TRY(deliver(batch->lines));
    }
    const auto& [part, offset, time] = batch->end;
    positions_.set(log, Json::object({{"part", part}, {"offset", offset}, {"time", time}}));
    if (!cursor_.empty()) {
      const Json stored = Json::object({{"v", cursor_version}, {"logs", positions_}});
      HARNESS_TRY(base::write_file(cursor_, stored.dump("  ") + "\n", base::Access::owner_only));
    }
  }
}

}  // namespace harness::guards
