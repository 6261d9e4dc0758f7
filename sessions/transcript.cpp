#include "sessions/transcript.hpp"

#include "base/encoding.hpp"
#include "base/os/file.hpp"
#include "base/os/system.hpp"
#include "base/path.hpp"
#include "ports/all_hosts.hpp"

namespace harness::sessions {
namespace {

using ports::Row;

constexpr std::size_t chunk_size = std::size_t{96} << 10U;

std::optional<std::int64_t> parse_milliseconds(std::string_view text) {
  constexpr std::size_t point = 19;  // in 2026-03-01T10:00:00.000Z
  const auto seconds = base::parse_time(text);
  if (!seconds) {
    return std::nullopt;
  }
  if (text.size() <= point + 3 || text[point] != '.') {
    return *seconds * 1000;
  }
  return *seconds * 1000 + base::parse_integer(text.substr(point + 1, 3)).value_or(0);
}

// Takes a file in pieces of any size.
class Reader {
 public:
  Reader(const std::string& path, Detail detail, const RecordVisitor& visit) : visit_(visit) {
    // In reverse, so that the default host is asked last.
    for (const ports::HostAdapter* host : ports::all_hosts()) {
      if (auto rows = host->row_reader(path, detail)) {
        readers_.emplace(readers_.begin(), host, std::move(rows));
      }
    }
  }

  void feed(std::string_view bytes) {
    for (auto end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n')) {
      if (held_.empty() && !is_oversized_) {
        read_line(bytes.substr(0, end));
      } else {
        hold(bytes.substr(0, end));
        flush();
      }
      bytes.remove_prefix(end + 1);
    }
    hold(bytes);
  }

  void flush() {
    if (std::exchange(is_oversized_, false)) {
      ++skipped_.oversized;
    }
    read_line(held_);
    held_.clear();
  }

  [[nodiscard]] const Skipped& skipped() const { return skipped_; }

 private:
  void hold(std::string_view part) {
    is_oversized_ = is_oversized_ || held_.size() + part.size() > max_line_size;
    if (is_oversized_) {
      held_.clear();
    } else {
      held_.append(part);
    }
  }

  void read_line(std::string_view line) {
    ++record_.line;
    line = base::without_byte_order_mark(line);
    if (base::trim(line).empty()) {
      return;
    }
    const auto row = document_.read(line);
    if (!row) {
      ++skipped_.torn;
      return;
    }
    const Row kind = read_row(*row, line);
    if (kind == Row::unknown) {
      ++skipped_.unknown;
    }
    if (kind == Row::record) {
      record_.time_ms = parse_milliseconds((*row)["timestamp"].word()).value_or(record_.time_ms);
      visit_(record_);
      forget_content();
    }
  }

  Row read_row(base::JsonView row, std::string_view line) {
    for (const auto& [host, rows] : readers_) {
      if (rows->claims(row)) {
        record_.host = host;
        return rows->read(row, line, record_);
      }
    }
    return Row::unknown;
  }

  void forget_content() {
    record_.starts_turn = false;
    record_.compacts = false;
    record_.copied_from.clear();
    record_.prompt.clear();
    record_.calls.clear();
    record_.outcomes.clear();
    record_.tokens = {};
  }

  std::vector<std::pair<const ports::HostAdapter*, std::unique_ptr<ports::RowReader>>> readers_;
  const RecordVisitor& visit_;
  base::JsonDocument document_;
  Record record_;
  Skipped skipped_;
  std::string held_;  // the start of a line whose end has not come
  bool is_oversized_ = false;
};

}  // namespace

Skipped& Skipped::operator+=(const Skipped& more) {
  torn += more.torn;
  unknown += more.unknown;
  oversized += more.oversized;
  return *this;
}

effects::ToolCall as_tool_call(const Record& record, Call call) {
  const bool is_windows = base::has_drive_letter(record.cwd);
  effects::ToolCall made{
      .cwd = base::resolve_path("/", is_windows ? base::from_windows_path(record.cwd) : record.cwd),
      .tool = std::move(call.tool),
      .input = std::move(call.input),
      .seat = record.seat,
      .host = std::string(record.host->name()),
      .session = record.session,
      .id = std::move(call.id),
      .agent = record.agent};
  record.host->interpret(made);
  return made;
}

Result<Skipped> read_transcript(const std::string& path, const RecordVisitor& visit,
                                const ReadOptions& options) {
  const auto file = base::File::open_to_read(path);
  HARNESS_TRY(file);
  Reader reader(path, options.detail, visit);
  const std::uint64_t length = std::min(file->size(), options.length);
  for (std::uint64_t offset = 0; offset < length; offset += chunk_size) {
    const auto chunk = file->read(offset, std::min<std::uint64_t>(chunk_size, length - offset));
    HARNESS_TRY(chunk);
    reader.feed(*chunk);
    if (options.on_read) {
      options.on_read(chunk->size());
    }
  }
  reader.flush();
  return reader.skipped();
}

}  // namespace harness::sessions
