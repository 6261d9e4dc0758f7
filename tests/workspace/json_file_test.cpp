#include "workspace/json_file.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

namespace harness::workspace {

using testing::must;
using testing::Scratch;

TEST_CASE("a settings file is written back in its own style", "[workspace][json]") {
  const std::vector<std::array<std::string, 2>> cases = {
      {"{\n    \"z\": 1.50\n}\n", "{\n    \"z\": 1.50,\n    \"a\": true\n}\n"},
      {"{\r\n\t\"z\": 1\r\n}", "{\r\n\t\"z\": 1,\r\n\t\"a\": true\r\n}"},
      {"\xEF\xBB\xBF{}\n", "\xEF\xBB\xBF{\n  \"a\": true\n}\n"},
      {" \n", "{\n  \"a\": true\n}\n"},
  };
  const Scratch scratch;
  for (const auto& [before, after] : cases) {
    scratch.write("settings.json", before);
    auto file = must(JsonFile::load(scratch.path("settings.json")));
    file.content.set("a", true);
    must(file.save());
    CHECK(scratch.read("settings.json") == after);
  }
}

TEST_CASE("an unchanged settings file is not written", "[workspace][json]") {
  const Scratch scratch;
  scratch.write("odd.json", "{ \"a\" :1 }");
  must(must(JsonFile::load(scratch.path("odd.json"))).save());
  must(must(JsonFile::load(scratch.path("missing.json"))).save());
  CHECK(scratch.read("odd.json") == "{ \"a\" :1 }");
  CHECK_FALSE(base::exists(scratch.path("missing.json")));
}

TEST_CASE("a settings file that could not be kept whole is refused", "[workspace][json]") {
  const Scratch scratch;
  for (const char* text :
       {"{", "[]", "{\"a\":1,}", "// note\n{}", R"({"a":1,"a":2})", "{\"a\":\"\xE9\"}"}) {
    INFO(text);
    scratch.write("settings.json", text);
    CHECK(testing::error_of(JsonFile::load(scratch.path("settings.json")))
              .starts_with(scratch.path("settings.json")));
  }
}

}  // namespace harness::workspace
