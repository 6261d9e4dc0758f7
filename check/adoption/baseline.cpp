#include "check/adoption/baseline.hpp"

#include "base/hash.hpp"
#include "check/prose.hpp"
#include "workspace/json_file.hpp"

namespace harness::check {
namespace {

constexpr int baseline_version = 1;

// Findings are sorted by file, so each is read once.
class SourceLines {
 public:
  explicit SourceLines(const Repository& repository) : repository_(repository) {}

  const std::string& whole(const Finding& finding) {
    if (finding.file != file_) {
      file_ = finding.file;
      text_ = text_of(repository_, file_);
      lines_ = base::split_lines(text_);
    }
    return text_;
  }

  std::string_view line(const Finding& finding, int above = 0) {
    whole(finding);
    return base::trim(base::at_or(lines_, static_cast<std::size_t>(finding.line - 1 - above)));
  }

 private:
  const Repository& repository_;
  std::string file_;
  std::string text_;
  std::vector<std::string_view> lines_;
};

bool ignores(std::string_view text, const std::string& check) {
  static const base::Regex comment =
      *base::Regex::compile(R"(harness-check: ignore ([a-z][a-z-]*(?:, ?[a-z][a-z-]*)*))");
  return std::ranges::any_of(matches_in(text, comment), [&](const std::string& checks) {
    return base::has(base::split_words(checks, ", "), check);
  });
}

}  // namespace

void drop_suppressed(const Repository& repository, std::vector<Finding>& findings) {
  SourceLines source(repository);
  std::erase_if(findings, [&](const Finding& it) {
    return it.line == 1
               ? ignores(source.whole(it), it.check)
               : ignores(source.line(it), it.check) || ignores(source.line(it, 1), it.check);
  });
}

Json as_baseline(const Repository& repository, const std::vector<Finding>& findings) {
  SourceLines source(repository);
  Json entries = Json::array();
  for (const Finding& it : findings) {
    entries.push(Json::object({{"check", it.check},
                               {"file", it.file},
                               {"message", it.message},
                               {"line_sum", base::checksum(source.line(it))}}));
  }
  return Json::object({{"version", baseline_version}, {"findings", entries}});
}

Result<BaselineUse> drop_known(const Repository& repository, const std::string& baseline_path,
                               std::vector<Finding>& findings) {
  const auto text = base::read_text_file(baseline_path);
  HARNESS_TRY(text);
  const auto baseline = workspace::parse_settings(*text).with_context(baseline_path + ": ");
  HARNESS_TRY(baseline);
  if ((*baseline)["version"].integer() != baseline_version) {
    return Error{
        fmt::format("{}: this release reads baselines of version {}; upgrade, or write it anew",
                    baseline_path, baseline_version)};
  }
  const std::vector<Json>& entries = (*baseline)["findings"].items();
  const std::vector<Json> present = as_baseline(repository, findings)["findings"].items();
  std::set<const Json*> paired;
  for (const char* mark : {"message", "line_sum"}) {
    const auto key_of_entry = [&](const Json& it) {
      return fmt::format("{}\n{}\n{}", it["check"].text(), it["file"].text(), it[mark].text());
    };
    std::multimap<std::string, const Json*> free;
    for (const Json& entry : entries) {
      if (!paired.contains(&entry)) {
        free.emplace(key_of_entry(entry), &entry);
      }
    }
    for (const Json& finding : present) {
      const auto entry = free.find(key_of_entry(finding));
      if (entry != free.end() && paired.insert(&finding).second) {
        paired.insert(entry->second);
        free.erase(entry);
      }
    }
  }
  std::vector<Finding> fresh;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (!paired.contains(&present[i])) {
      fresh.push_back(std::move(findings[i]));
    }
  }
  const std::size_t known = findings.size() - fresh.size();
  findings = std::move(fresh);
  return BaselineUse{known, entries.size() - known};
}

}  // namespace harness::check
