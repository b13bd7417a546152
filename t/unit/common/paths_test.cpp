#include "common/os/paths.h"

#include <unistd.h>

#include "common/os/files.h"
#include "unit.h"

using namespace raider;

TEST_CASE("a real path follows dangling links, and links behind a missing folder") {
  const TempDirectory temporary("paths");
  const std::string root = real_path(temporary.path());
  REQUIRE(::symlink("/nowhere/file", (root + "/dangling").c_str()) == 0);
  REQUIRE(::symlink("loop", (root + "/loop").c_str()) == 0);
  CHECK(real_path(root + "/dangling") == "/nowhere/file");
  CHECK(real_path(root + "/missing/../dangling") == "/nowhere/file");
  CHECK(real_path(root + "/./new//file") == root + "/new/file");
  CHECK(contains(error_of([&] { real_path(root + "/loop"); }), "symbolic links"));
}

TEST_CASE("a sibling with a longer name is not within") {
  CHECK(is_within("/src/app/x", "/src/app"));
  CHECK(is_within("/src", "/"));
  CHECK_FALSE(is_within("/src/apple", "/src/app"));
}
