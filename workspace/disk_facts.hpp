#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include "workspace/facts.hpp"

namespace harness::workspace {

// The real disk, git and environment.
class DiskFacts final : public Facts {
 public:
  base::FileInfo info(const std::string& path) override;
  std::optional<std::string> link_target(const std::string& path) override;
  std::vector<base::FolderEntry> list(const std::string& folder) override;
  std::string as_stored(std::string path) override;
  Result<std::string> read(const std::string& path) override;
  Result<std::optional<base::File>> open(const std::string& path) override;
  Repository* repository_at(const std::string& path) override;
  Repository* repository_of(const std::string& git_folder, const std::string& root) override;
  std::optional<std::string> variable(const std::string& name) override;
  Strings variable_names() override;

 private:
  bool ignores_case_at(std::string_view path);
  const std::string& stored_name(const std::string& folder, const std::string& name);

  std::unordered_map<std::string, bool> ignores_case_;  // by folder
  // By folder, and then by name in lower case.
  std::unordered_map<std::string, std::unordered_multimap<std::string, std::string>> names_;
  std::unordered_map<std::string, base::FileInfo> infos_;
  std::unordered_map<std::string, std::vector<base::FolderEntry>> listings_;
  std::map<std::pair<std::string, std::string>, std::unique_ptr<Repository>> repositories_;
};

}  // namespace harness::workspace
