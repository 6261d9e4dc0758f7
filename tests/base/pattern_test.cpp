#include "base/glob.hpp"
#include "base/regex.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

namespace harness::base {
namespace {

using testing::must;

struct Match {
  std::string pattern;
  std::string text;
  bool matches;
};

}  // namespace

TEST_CASE("a glob matches as the shell's does", "[base][glob]") {
  const std::vector<Match> cases = {
      {"*.pem", "a.pem", true},
      {"*.pem", "a.pem.bak", false},
      {"*", "", true},
      {"a*b*c", "aXbXbc", true},
      {"?", "", false},
      {"release/*", "release/a/b", true},
      {".en[a-z]", ".env", true},
      {"[!a]", "a", false},
      {"[^a]", "b", true},
      {"[]]", "]", true},
      {"[a-]", "-", true},
      {"[", "[", true},
      {"[[:digit:]]", "7", true},
      {"[[:xdigit:]]", "f", true},
      {"[[:punct:]]env", ".env", true},
      {"[[:print:]]", "e", true},
      {"[[:blank:]]", "e", false},
      {"\\*", "*", true},
      {"\\*", "a", false},
      {"[\\]]", "]", true},
      {"cl?.pem", "clé.pem", true},
      {"cl??.pem", "clé.pem", false},
      {"cl[!a].pem", "clé.pem", true},
      {"cl[éè]", "clé", true},
      {"*a*a*a*a*a*a*a*b", std::string(5000, 'a'), false},
  };
  for (const auto& sample : cases) {
    INFO(sample.pattern << " on " << sample.text);
    CHECK(glob_matches(sample.pattern, sample.text) == sample.matches);
  }
  CHECK(glob_matches(".e[m-o]v", ".ENV", Case::ignored));
  CHECK_FALSE(glob_matches(".env", ".ENV"));
}

TEST_CASE("a path glob matches by components", "[base][glob]") {
  const std::vector<Match> cases = {
      {"src/*", "src/a", true},
      {"src/*", "src/a/b", false},
      {"src/**", "src/a/b", true},
      {"src/**", "src", true},
      {"src/**", "srcs/a", false},
      {"**/.env", ".env", true},
      {"**/.env", "/a/b/.env", true},
      {"**/.env", "a/.env/b", false},
      {"/a/**/b/*.c", "/a/b/x/b/y.c", true},
      {"/a/*", "/a", false},
  };
  for (const auto& sample : cases) {
    INFO(sample.pattern << " on " << sample.text);
    CHECK(path_glob_matches(sample.pattern, sample.text) == sample.matches);
  }
}

TEST_CASE("escaped text is no glob and matches itself", "[base][glob]") {
  for (const std::string text : {"app/[id].tsx", "a*?", "back\\slash"}) {
    INFO(text);
    CHECK_FALSE(has_glob(escape_glob(text)));
    CHECK(glob_matches(escape_glob(text), text));
    CHECK(unescape_glob(escape_glob(text)) == text);
  }
}

TEST_CASE("braces give alternatives, up to a limit", "[base][glob]") {
  CHECK(glob_alternatives("*.{c,h{,pp}}") == Strings{"*.c", "*.h", "*.hpp"});
  CHECK(glob_alternatives("{a}\\{b,c}") == Strings{"{a}\\{b,c}"});
  CHECK(glob_alternatives(join(Strings(20, "{a,b}"), "")).size() == max_alternatives);
}

TEST_CASE("a regex is valid or an error, and sees across lines", "[base][regex]") {
  CHECK_FALSE(Regex::compile("(a"));
  CHECK_FALSE(Regex::compile("(?=a)"));
  CHECK(must(Regex::compile("a.b")).matches("xa\nbx"));
  CHECK(must(Regex::compile(Regex::escape("a+(b"))).matches("a+(b"));
  CHECK(must(Regex::compile(R"(x=(\d+)|y=(\w+))")).first_match("a y=b x=1") == "b");
}

TEST_CASE("every match is visited once, empty ones too", "[base][regex]") {
  Strings seen;
  CHECK_FALSE(must(Regex::compile("a*")).any_match("aab", [&](std::string_view match) {
    seen.emplace_back(match);
    return false;
  }));
  CHECK(seen == Strings{"aa", "", ""});
}

TEST_CASE("a text that matches holds a required keyword", "[base][regex]") {
  for (const auto& [pattern, text] : std::vector<std::pair<std::string, std::string>>{
           {"(?i)drop +(table|database)", "DROP TABLE"}, {"prod|staging", "staging"}}) {
    const std::string lowered = lower(text);
    CHECK(std::ranges::any_of(must(Regex::compile(pattern)).required_keywords(),
                              [&](const auto& keyword) { return contains(lowered, keyword); }));
  }
  CHECK(must(Regex::compile(R"(prod|\d)")).required_keywords().empty());
}

}  // namespace harness::base
