#include "tests/support/catch.hpp"
#include "tests/support/trace.hpp"

namespace harness::effects {
namespace {

using tests::Traced;

std::string gaps_of(const Action& action) {
  const Traced traced(action, {.files = {{"a.txt", "a\n"}, {"run.sh", "ls\n"}}});
  Strings kinds;
  for (const Gap& gap : traced.context.gaps.all()) {
    base::append_once(kinds, std::string(name_of(gap.kind)));
  }
  return base::join(kinds, " ");
}

TEST_CASE("the analysis says where it does not know") {
  const auto [line, gaps] = GENERATE(table<const char*, const char*>({
      {"ls -la && cat a.txt | grep -n a | head -20 | wc -l", ""},
      {"mkdir -p out && cp a.txt out/ && rm -r out", ""},
      {"git status --short", ""},
      {"frobnicate a.txt", "no-grammar"},
      {"tar -tf a.tar", "partial-grammar"},
      {"rg --pre ./run.sh a", "unknown-option"},
      {"rm \"$TARGET\"", "unknown-word"},
      {"./run.sh", "script-not-read"},
      {"timeout 5 frobnicate", "no-grammar"},
  }));
  CAPTURE(line);
  CHECK(gaps_of(RunShell{line}) == gaps);
}

TEST_CASE("a file tool has no gap, and a tool with no mapping has one") {
  CHECK(gaps_of(ReadFile{"a.txt"}).empty());
  CHECK(gaps_of(Search{.pattern = "a", .globs = {"*.txt"}, .ignores_case = true}).empty());
  CHECK(gaps_of(Other{.is_known = true}).empty());
  CHECK(gaps_of(Other{}) == "unmapped-tool");
}

TEST_CASE("a search from the root goes only to the project and the home folder") {
  const Traced traced(RunShell{"find / -name '*.db' -exec cat {} +"},
                      {.files = {{"a.db", ""}, {"~/b.db", ""}, {"/usr/share/c.db", ""}}});
  CHECK(traced.summary() == "reads ~/b.db; reads a.db; reads /...");
  CHECK(base::find_by(traced.context.gaps.all(), &Gap::kind, Gap::Kind::limit) != nullptr);
}

TEST_CASE("an effect and a gap know where they are written") {
  const Traced typed(RunShell{"true\n\nrm a.txt\nfrobnicate"});
  CHECK(typed.first(EffectKind::deletes)->origin == shell::Origin{"", 3});
  CHECK(typed.context.gaps.all().at(0).origin == shell::Origin{"", 4});

  const Traced written(RunShell{"printf 'true\\nrm a.txt\\n' > x.sh\nsh x.sh"});
  CHECK(written.first(EffectKind::deletes)->origin == shell::Origin{"x.sh", 2});
}

}  // namespace
}  // namespace harness::effects
