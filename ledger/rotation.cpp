#include "ledger/rotation.hpp"

#include "base/path.hpp"

namespace harness::ledger {
namespace {

constexpr std::string_view extension = ".jsonl";
// The caller's verdict stands without its log line, so it does not wait long.
constexpr std::chrono::seconds patience(3);

std::string part_path(std::string_view path, std::int64_t number) {
  return fmt::format("{}.{}{}", path.substr(0, path.size() - extension.size()), number, extension);
}

std::vector<std::int64_t> part_numbers(const std::string& path) {
  std::vector<std::int64_t> numbers;
  for (const auto& entry : base::list_folder(std::string(base::parent_path(path)))) {
    const auto pieces = base::split(entry.name, '.');
    const auto number = base::parse_integer(base::at_or(pieces, 1));
    if (number && entry.name == base::file_name(part_path(path, *number))) {
      numbers.push_back(*number);
    }
  }
  std::ranges::sort(numbers);
  return numbers;
}

}  // namespace

Result<> append_rotating(const std::string& path, const Json& fields, std::uint64_t part_size) {
  return append_unless_recent(path, fields, {}, part_size);
}

Result<> append_unless_recent(const std::string& path, const Json& fields, std::string_view mark,
                              std::uint64_t part_size) {
  constexpr std::uint64_t recent_bytes = 16384;
  auto writer = Writer::open(path, patience);
  HARNESS_TRY(writer);
  if (!mark.empty()) {
    const std::uint64_t size = writer->file().size();
    const std::uint64_t length = std::min(size, recent_bytes);
    if (base::contains(writer->file().read(size - length, length).value_or(""), mark)) {
      return {};
    }
  }
  if (writer->file().size() >= part_size) {
    if (base::rename_file(path, part_path(path, base::last_or(part_numbers(path), 0) + 1))) {
      return append_unless_recent(path, fields, mark, part_size);
    }
  }
  return writer->append(fields);
}

Strings parts_of(const std::string& path) {
  Strings parts;
  for (const auto number : part_numbers(path)) {
    parts.push_back(part_path(path, number));
  }
  if (base::exists(path)) {
    parts.push_back(path);
  }
  return parts;
}

}  // namespace harness::ledger
