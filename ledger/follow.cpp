#include "ledger/follow.hpp"

#include "base/hash.hpp"
#include "ledger/rotation.hpp"

namespace harness::ledger {
namespace {

constexpr std::size_t max_line_size = base::mebibyte;

struct OpenPart {
  base::File file;
  std::string id;
};

// The newest is opened before the others are listed, so a rotation meanwhile hides none.
std::vector<OpenPart> open_parts(const std::string& path) {
  std::vector<OpenPart> parts;
  const auto add = [&](Result<base::File> file) {
    const std::string start = file ? file->read(0, 16384).value_or("") : "";
    const auto end = start.find('\n');
    if (end == std::string::npos && start.size() < 16384) {
      return;
    }
    std::string id = base::checksum(start.substr(0, end));
    if (base::find_by(parts, &OpenPart::id, id) == nullptr) {
      parts.push_back({*std::move(file), std::move(id)});
    }
  };
  auto newest = base::File::open_to_read(path);
  for (const auto& part : parts_of(path)) {
    if (part != path) {
      add(base::File::open_to_read(part));
    }
  }
  add(std::move(newest));
  return parts;
}

// A line that is still being written has no end yet, and waits.
Result<> read_part(const OpenPart& part, const std::string& path, std::string_view not_before,
                   std::size_t most, Batch& batch) {
  while (batch.lines.size() < most) {
    const auto bytes = part.file.read(batch.end.offset, max_line_size);
    HARNESS_TRY(bytes);
    std::string_view rest = *bytes;
    if (!base::contains(rest, '\n') && rest.size() < max_line_size) {
      break;
    }
    do {
      const std::string_view text = rest.substr(0, rest.find('\n'));
      const auto fields = parse_line({.text = text}, path);
      HARNESS_TRY(fields);
      if (!fields->is_null() && (*fields)["time"].text() >= not_before) {
        batch.end.time = (*fields)["time"].text();
        batch.lines.push_back(*fields);
      }
      const std::size_t length = std::min(text.size() + 1, rest.size());
      batch.end.offset += length;
      rest.remove_prefix(length);
    } while (batch.lines.size() < most && base::contains(rest, '\n'));
  }
  return {};
}

}  // namespace

Result<Batch> read_after(const std::string& path, const Position& position, std::size_t most) {
  const std::vector<OpenPart> parts = open_parts(path);
  const OpenPart* known = base::find_by(parts, &OpenPart::id, position.part);
  const std::string not_before = known == nullptr ? position.time : "";
  Batch batch{.end = position};
  for (const OpenPart& part : parts) {
    if ((known != nullptr && &part < known) || batch.lines.size() >= most) {
      continue;
    }
    if (&part != known) {
      batch.end = {part.id, 0, batch.end.time};
    }
    HARNESS_TRY(read_part(part, path, not_before, most, batch));
  }
  return batch;
}

}  // namespace harness::ledger
