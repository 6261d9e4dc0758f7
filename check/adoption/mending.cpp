#include "check/adoption/mending.hpp"

#include "base/diff.hpp"
#include "base/path.hpp"

namespace harness::check {
namespace {

// What stands in the file before its text.
Result<std::string> mark_of(const Repository& repository, const std::string& file) {
  const std::string path = base::real_path(base::child_path(repository.root, file));
  if (!base::is_below(path, repository.root)) {
    return Error{fmt::format("{} links out of the repository", file)};
  }
  const auto bytes = base::read_file(path);
  HARNESS_TRY(bytes);
  const std::string text = repository.scripts.contains(file) ? *bytes : text_of(repository, file);
  if (!bytes->ends_with(text) || bytes->size() > base::mebibyte) {
    return Error{fmt::format("{} is not UTF-8, or is too large", file)};
  }
  return bytes->substr(0, bytes->size() - text.size());
}

std::string present_text(const Repository& repository, const std::string& file) {
  const Script* script = base::lookup(repository.scripts, file);
  return script != nullptr ? script->text : text_of(repository, file);
}

// The mends of one finding stand or wait together.
Mends mends_that_do_not_meet(const std::vector<Finding>& findings) {
  Mends chosen;
  for (const Finding& finding : findings) {
    const auto meets_one = [&](const Mend& mend) {
      return std::ranges::any_of(chosen, [&](const Mend& other) {
        return other.file == mend.file && other.start < mend.start + mend.size &&
               mend.start < other.start + other.size;
      });
    };
    if (std::ranges::none_of(finding.mends, meets_one)) {
      base::append(chosen, finding.mends);
    }
  }
  std::ranges::sort(chosen, std::greater(), &Mend::start);
  return chosen;
}

}  // namespace

Result<MendPlan> plan_mends(const std::string& root) {
  constexpr int max_rounds = 8;
  MendPlan plan;
  for (int round = 0; round < max_rounds; ++round) {
    const auto repository = read_repository(root, plan.texts);
    HARNESS_TRY(repository);
    const Texts before = plan.texts;
    for (const Mend& mend : mends_that_do_not_meet(findings_in(*repository))) {
      if (const auto mark = mark_of(*repository, mend.file); !mark) {
        base::append_once(plan.left, mark.error().message);
      } else if (mend.makes_executable()) {
        plan.executables.insert(mend.file);
      } else {
        plan.texts.try_emplace(mend.file, present_text(*repository, mend.file))
            .first->second.replace(mend.start, mend.size, mend.text);
      }
    }
    if (plan.texts == before) {
      break;
    }
  }
  return plan;
}

std::string describe(const MendPlan& plan, const Repository& repository) {
  std::string out;
  for (const auto& [file, text] : plan.texts) {
    const std::string before = present_text(repository, file);
    out += base::replace_all(before, "\r\n", "\n") == text
               ? fmt::format("{}: line endings become LF\n", file)
               : base::unified_diff(file, before, text);
  }
  for (const std::string& file : plan.executables) {
    out += fmt::format("{}: becomes executable\n", file);
  }
  return out;
}

Result<> carry_out(const MendPlan& plan, const Repository& repository) {
  for (const auto& [file, text] : plan.texts) {
    const auto mark = mark_of(repository, file);
    HARNESS_TRY(mark);
    HARNESS_TRY(base::write_file(base::child_path(repository.root, file), *mark + text));
  }
  for (const std::string& file : plan.executables) {
    HARNESS_TRY(base::make_executable(base::child_path(repository.root, file)));
  }
  return {};
}

}  // namespace harness::check
