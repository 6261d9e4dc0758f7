#include "base/path.hpp"

#include "tests/support/catch.hpp"

namespace harness::base {

TEST_CASE("a path is made absolute and normal", "[base][path]") {
  const std::vector<std::array<std::string, 3>> cases = {
      {"/a/b", "c", "/a/b/c"},
      {"/a/b", "../c/", "/a/c"},
      {"/a/b", "/x//y/./z", "/x/y/z"},
      {"/a", "../../..", "/"},
      {"/a", "", "/a"},
      {"/", ".", "/"},
      {"/a", "...", "/a/..."},
      {"/a", "..b/.c", "/a/..b/.c"},
  };
  for (const auto& [from, path, expected] : cases) {
    CHECK(resolve_path(from, path) == expected);
  }
}

TEST_CASE("a path lies within a folder by whole components", "[base][path]") {
  CHECK(is_within("/a/b", "/a"));
  CHECK(is_within("/a", "/a"));
  CHECK(is_within("/a", "/"));
  CHECK_FALSE(is_within("/ab", "/a"));
  CHECK_FALSE(is_within("/a", ""));
  CHECK_FALSE(is_below("/a", "/a"));
  CHECK_FALSE(is_below("/", "/"));
  CHECK(std::string(path_below("/a/b/c", "/a")) == "b/c");
  CHECK(std::string(path_below("/a", "/")) == "a");
  CHECK(path_below("/a", "/a").empty());
}

TEST_CASE("paths split and join at the root too", "[base][path]") {
  CHECK(std::string(parent_path("/a/b")) == "/a");
  CHECK(std::string(parent_path("/a")) == "/");
  CHECK(std::string(parent_path("/")) == "/");
  CHECK(std::string(file_name("/a/b.c")) == "b.c");
  CHECK(child_path("/", "a") == "/a");
  CHECK(child_path("/a", "") == "/a");
}

TEST_CASE("a Windows path is read as WSL has it", "[base][path]") {
  CHECK(from_windows_path(R"(C:\Users\dev)") == "/mnt/c/Users/dev");
  CHECK(from_windows_path(R"(src\app.py)") == "src/app.py");
  CHECK(from_windows_path("a:b") == "a:b");
}

TEST_CASE("a path on a drive is written as Windows has it", "[base][path]") {
  CHECK(to_windows_path("/mnt/c/Users/dev") == "C:/Users/dev");
  CHECK(to_windows_path("/mnt/d") == "D:/");
  CHECK(to_windows_path("/mnt/unc/server/share") == "//server/share");
  CHECK(to_windows_path("/mnt/data/a") == "/mnt/data/a");
}

}  // namespace harness::base
