#pragma once

#include <array>

#include "ledger/ledger.hpp"

namespace harness::ledger {

// Finds a long ledger's lines by key without parsing the rest. It holds, for each line, its offset
// and a hash of each of its keys, and is cached beside the ledger. A cache that is damaged, or that
// does not fit the ledger's end as it was then, is rebuilt.
class Index {
 public:
  static constexpr std::size_t key_count = 8;
  using Keys = std::array<std::string, key_count>;  // empty where a line has none
  using KeysOf = Keys (*)(const Json& fields);

  static Result<Index> of_file(base::File file, const std::string& path, KeysOf keys_of);
  static Result<Index> of_text(std::string text, const std::string& path, KeysOf keys_of);

  struct Entry {
    std::uint64_t line;
    Json fields;
  };
  // The lines whose key in `slot` is `key`, newest first, until `visit` returns false.
  void visit(std::size_t slot, const std::string& key,
             const std::function<bool(const Entry&)>& visit) const;

 private:
  struct Record {
    std::uint64_t offset;
    std::array<std::uint32_t, key_count> hashes;
  };

  explicit Index(KeysOf keys_of) : keys_of_(keys_of) {}
  Result<> add(const Line& line, const std::string& path);
  [[nodiscard]] std::size_t count() const {
    return (records_.size() - first_record_) / sizeof(Record);
  }
  [[nodiscard]] Record record(std::size_t index) const;
  [[nodiscard]] std::string bytes(std::uint64_t from, std::uint64_t to) const;
  [[nodiscard]] std::string seal() const;
  void load_cache(const std::string& path);

  KeysOf keys_of_;
  std::optional<base::File> file_;
  std::string text_;
  std::uint64_t size_ = 0;  // of the ledger, as far as it is indexed
  std::string records_;
  std::size_t first_record_ = 0;
};

}  // namespace harness::ledger
