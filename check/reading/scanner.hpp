#pragma once

#include "check/known_names.hpp"
#include "check/repository.hpp"

namespace harness::check {

// Fills a `Repository` from the disk. scanner.cpp has the documents, hook_files.cpp the settings
// and their hooks, and plugins.cpp the plugins.
class Scanner {
 public:
  Scanner(Repository& repository, const Texts& changed);
  void scan();

 private:
  using Kind = Document::Kind;
  using Use = SettingsFile::Use;

  [[nodiscard]] std::string path_of(std::string_view file) const;
  [[nodiscard]] bool is_folder(const std::string& file) const;
  std::optional<std::string> read(const std::string& file);

  void walk(const std::string& prefix);
  void add_documents(Kind kind, const std::string& folder, const InPlugin& plugin);
  void add_skills(const std::string& folder, const InPlugin& plugin);
  void add_document(Kind kind, const std::string& name, const std::string& file,
                    const InPlugin& plugin = {});
  void add_name(Kind kind, const std::string& name);
  void add_script(const std::string& file);

  std::optional<SettingsFile> read_settings(const ports::HostAdapter* host, const std::string& file,
                                            Use use, const InPlugin& plugin = {});
  void add_host_files(const ports::HostAdapter& host);
  void add_parked();
  // Gives its content, or null.
  Json add_other(const std::string& file, Use use, const InPlugin& plugin);
  void add_hooks(const SettingsFile& settings, std::vector<Hook>& hooks);

  void add_plugin(const std::string& prefix, const Json& listing);
  void add_marketplace(const std::string& prefix);

  Repository& repository_;
  const Texts& changed_;
  KnownNames generated_;
  KnownNames samples_;
  Names real_paths_;  // that have been read, so that a link adds nothing twice and no walk loops
  Names plugins_;
};

}  // namespace harness::check
