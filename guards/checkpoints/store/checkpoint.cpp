#include "guards/checkpoints/store/checkpoint.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <optional>
#include <unordered_set>

#include "base/formats/json.hpp"
#include "base/hash.hpp"
#include "base/os/system.hpp"
#include "guards/checkpoints/store/contents.hpp"

namespace harness::guards {
namespace {

// Version 1 was kept in git.
constexpr int record_version = 2;
constexpr std::uint64_t max_read_at_once = 64 * base::mebibyte;

std::string exact_stamp(const base::FileInfo& info) {
  const std::array<std::uint64_t, 4> parts = {static_cast<std::uint64_t>(info.changed_ns),
                                              static_cast<std::uint64_t>(info.modified_ns),
                                              info.inode, info.size};
  const auto bytes = std::bit_cast<std::array<char, sizeof parts>>(parts);
  return base::checksum({bytes.data(), bytes.size()});
}

// `+f-dl,644,755,SIZE,CONTENT,STAMP,LEFT,PATH`
std::optional<SavedFile> decode_row(std::string_view row) {
  std::array<std::string_view, 7> fields;
  for (auto& field : fields) {
    field = row.substr(0, row.find(','));
    row = base::after(row, ",");
  }
  const auto& [letters, mode, folder_mode, size, content, stamp, left] = fields;
  if (letters.size() != 5 || !row.starts_with('/') ||
      (letters[0] == static_cast<char>(Copy::saved) && !base::is_digest(content))) {
    return std::nullopt;
  }
  const std::int64_t bytes = base::parse_integer(size).value_or(0);
  return SavedFile{
      .path = std::string(row),
      .copy = static_cast<Copy>(letters[0]),
      .content = std::string(content),
      .is_link = letters[1] == 'l',
      .is_spare = letters[2] == 's',
      .mode = static_cast<std::uint32_t>(base::parse_integer(mode, 8).value_or(0600)),
      .folder_mode = static_cast<std::uint32_t>(base::parse_integer(folder_mode, 8).value_or(0)),
      .size = static_cast<std::uint64_t>(std::max<std::int64_t>(0, bytes)),
      .stamp = std::string(stamp),
      .fate = static_cast<Fate>(letters[3]),
      .outcome = static_cast<Outcome>(letters[4]),
      .left = std::string(left)};
}

}  // namespace

void Checkpoint::add_unless_there(std::vector<SavedFile> more) {
  std::unordered_set<std::string_view> present;
  for (const SavedFile& file : files) {
    present.insert(file.path);
  }
  std::erase_if(more, [&](const SavedFile& file) { return present.contains(file.path); });
  base::append(files, more);
}

std::string Checkpoint::name() const { return base::checksum(fmt::format("{} {}", key, time_ns)); }

std::string encode_checkpoint(const Checkpoint& checkpoint) {
  const Json header = Json::object({{"v", record_version},
                                    {"key", checkpoint.key},
                                    {"time_ns", checkpoint.time_ns},
                                    {"call", checkpoint.call},
                                    {"session", checkpoint.session},
                                    {"whole", checkpoint.is_whole},
                                    {"partial", checkpoint.is_partial},
                                    {"late", checkpoint.is_late},
                                    {"plain_indexes", checkpoint.plain_indexes}});
  std::string text = header.dump() + "\n";
  for (const SavedFile& file : checkpoint.files) {
    text +=
        fmt::format("{}{}{}{}{},{:o},{:o},{},{},{},{},{}", static_cast<char>(file.copy),
                    file.is_link ? 'l' : 'f', file.is_spare ? 's' : '-',
                    static_cast<char>(file.fate), static_cast<char>(file.outcome), file.mode,
                    file.folder_mode, file.size, file.content, file.stamp, file.left, file.path);
    text += '\0';
  }
  return text;
}

Result<Checkpoint> decode_checkpoint(std::string_view text) {
  const Json header = base::parse_json(text.substr(0, text.find('\n'))).value_or({});
  if (header["v"].integer() > record_version) {
    return Error{"has a newer format than this harness reads; upgrade harness"};
  }
  Checkpoint checkpoint{.key = header["key"].text(),
                        .time_ns = header["time_ns"].integer().value_or(0),
                        .call = header["call"].text(),
                        .session = header["session"].text(),
                        .is_whole = header["whole"].is_true(),
                        .is_partial = header["partial"].is_true(),
                        .is_late = header["late"].is_true()};
  for (const Json& stamp : header["plain_indexes"].items()) {
    checkpoint.plain_indexes.push_back(stamp.text());
  }
  auto rows = base::split(base::after(text, "\n"), '\0');
  rows.pop_back();  // empty, or else cut off
  for (const auto row : rows) {
    if (auto file = decode_row(row)) {
      checkpoint.files.push_back(*std::move(file));
    }
  }
  return checkpoint;
}

std::string_view why_unsaved(Copy copy) {
  switch (copy) {
    case Copy::secret:
      return "secret files are never copied";
    case Copy::no_time:
      return "there was no time to copy it";
    case Copy::no_space:
      return "the store's disk has under 1 GiB free";
    case Copy::too_large:
      return "it does not fit in the store";
    case Copy::evicted:
      return "the store has let its copy go";
    default:
      return "it could not be copied";
  }
}

std::string stamp_of(const base::FileInfo& info) {
  // The clock of a file system ticks every few milliseconds, or every one or two seconds.
  const bool has_whole_seconds = info.changed_ns % base::ns_per_second == 0;
  const std::int64_t tick = has_whole_seconds ? 2 * base::ns_per_second : base::ns_per_second / 50;
  if (base::now_ns() - info.changed_ns < tick) {
    return {};
  }
  return exact_stamp(info);
}

std::string state_of(const std::string& path) {
  const base::FileInfo info = base::file_info(path);
  if (info.kind != base::FileKind::file && info.kind != base::FileKind::link) {
    return std::string(gone);
  }
  if (info.size > max_read_at_once) {
    return exact_stamp(info);
  }
  return digest_at(path).value_or(exact_stamp(info));
}

bool is_intact(const SavedFile& file) {
  const base::FileInfo info = base::file_info(file.path);
  if (info.kind == base::FileKind::missing || file.copy == Copy::absent) {
    return info.kind == base::FileKind::missing && file.copy == Copy::absent;
  }
  if (file.stamp == exact_stamp(info)) {
    return true;
  }
  return file.is_saved() && info.size == file.size && state_of(file.path) == file.content;
}

}  // namespace harness::guards
