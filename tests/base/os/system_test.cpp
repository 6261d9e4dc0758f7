#include <sys/stat.h>

#include "base/os/file.hpp"
#include "base/os/process.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

namespace harness::base {

using namespace std::chrono_literals;
using testing::error_of;
using testing::must;
using testing::Scratch;

TEST_CASE("writing keeps a file's link and permissions, and leaves no draft", "[base][file]") {
  const Scratch scratch;
  scratch.sh("mkdir d; echo old > d/real; chmod 750 d/real; ln -s real d/link");
  must(write_file(scratch.path("d/link"), "new"));
  CHECK(scratch.read("d/real") == "new");
  CHECK(link_target(scratch.path("d/link")) == "real");
  CHECK(file_info(scratch.path("d/real")).executable);
  CHECK(list_folder(scratch.path("d")).size() == 2);
}

TEST_CASE("private files are private, and never written through a link", "[base][file]") {
  const Scratch scratch;
  must(write_file(scratch.path("state/file"), "x", Access::owner_only));
  for (const char* name : {"state", "state/file"}) {
    struct stat status {};
    REQUIRE(::stat(scratch.path(name).c_str(), &status) == 0);
    CHECK((status.st_mode & 077U) == 0);
  }
  scratch.sh("echo kept > other; ln -s other link");
  CHECK_FALSE(File::open_to_append(scratch.path("link")));
  must(write_file(scratch.path("link"), "x", Access::owner_only));
  CHECK(scratch.read("other") == "kept\n");
}

TEST_CASE("what is not a readable file is an error that names it", "[base][file]") {
  const Scratch scratch;
  scratch.sh("mkfifo fifo; mkdir folder; echo 0123456789 > large");
  for (const char* name : {"missing", "fifo", "folder", "large"}) {
    CHECK(contains(error_of(read_file(scratch.path(name), 10)), scratch.path(name)));
  }
}

TEST_CASE("a folder is listed in order, with kinds", "[base][file]") {
  const Scratch scratch;
  scratch.sh("mkdir -p d/b; touch d/c; ln -s nowhere d/a");
  const auto entries = list_folder(scratch.path("d"));
  REQUIRE(entries.size() == 3);
  CHECK(entries[0].kind == FileKind::link);
  CHECK(entries[1].kind == FileKind::folder);
  CHECK(entries[2].kind == FileKind::file);
}

TEST_CASE("a lock is held until its file is closed", "[base][file]") {
  const Scratch scratch;
  auto second = must(File::open_to_append(scratch.path("lock")));
  {
    auto first = must(File::open_to_append(scratch.path("lock")));
    must(first.lock(0ms));
    CHECK(contains(error_of(second.lock(5ms)), "holds the lock"));
  }
  CHECK(second.lock(0ms));
}

TEST_CASE("a process gives its output and its status", "[base][process]") {
  const auto finished = must(
      run_and_capture({{"/bin/sh", "-c", "echo $A; echo err >&2; exit 3"}, Strings{"A=out"}, ""}));
  CHECK(finished.out == "out\n");
  CHECK(finished.err == "err\n");
  CHECK(finished.status == 3);
  CHECK(must(run_and_capture({{"sh", "-c", "kill -TERM $$"}})).status == 143);
  // POSIX allows either, and qemu gives the status.
  const auto missing = run_and_capture({{"no-such-program"}});
  CHECK((missing ? missing->status == 127
                 : contains(missing.error().message, "cannot run no-such-program")));
}

TEST_CASE("input larger than a pipe does not block, read or unread", "[base][process]") {
  const std::string input(2 * mebibyte, 'x');
  CHECK(must(run_and_capture({{"cat"}, {}, input})).out.size() == input.size());
  CHECK(must(run_and_capture({{"true"}, {}, input})).status == 0);
}

TEST_CASE("a process that outstays its time is ended", "[base][process]") {
  for (const char* script : {"sleep 600", "sleep 600 &", "exec >&- 2>&-; sleep 600"}) {
    CHECK(error_of(run_and_capture({{"sh", "-c", script}, {}, "", 50ms})) ==
          "sh did not finish in time");
  }
}

}  // namespace harness::base
