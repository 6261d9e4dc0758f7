#pragma once

#include "scaffold/vars.hpp"
#include "workspace/json_file.hpp"

namespace harness::scaffold {

inline constexpr const char* record_file_name = ".claude/scaffold.json";

// What was installed, so that an update can tell the user's changes from ours. It is committed.
class Record {
 public:
  // Empty if there is none yet.
  static Result<Record> load(const std::string& root);

  [[nodiscard]] Strings paths() const;
  // Whether `text` is what was installed at `path`. CRLF and LF count as equal.
  [[nodiscard]] bool matches(const std::string& path, std::string_view text) const;
  void note(const std::string& path, std::string_view text);

  // From the project's vars file, or else from the copy that is kept here.
  [[nodiscard]] Result<Vars> vars() const;
  // `file` is remembered if it lies in the project.
  void note_vars(const Vars& vars, const std::string& file);

  [[nodiscard]] Result<> save() const { return file_.save(); }

 private:
  Record(std::string root, workspace::JsonFile file)
      : root_(std::move(root)), file_(std::move(file)) {}

  std::string root_;
  workspace::JsonFile file_;
};

}  // namespace harness::scaffold
