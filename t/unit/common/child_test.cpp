#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/os/capture.h"
#include "common/os/files.h"
#include "unit.h"

using namespace raider;

TEST_CASE("a program in the current directory never stands in for the one in PATH") {
  const TempDirectory project("child-test");
  for (const char* name : {"/git", "/only-here"})
    write_atomically(project.path() + name, "#!/bin/sh\necho planted\n", 0755);
  const Fd before = Fd::open(".", O_PATH);
  REQUIRE(::chdir(project.path().c_str()) == 0);
  CHECK(capture({.argv = {"git", "--version"}}).out.starts_with("git version"));
  CHECK(contains(error_of([] { capture({.argv = {"only-here"}}); }), "cannot start 'only-here'"));
  CHECK(capture({.argv = {"./git"}}).out == "planted\n");
  REQUIRE(::fchdir(before.get()) == 0);
}

TEST_CASE("a child that cannot start is an error, and is reaped") {
  for (const Command& command :
       {Command{.argv = {"/no/such"}}, Command{.argv = {"true"}, .directory = "/no/such"}})
    CHECK(contains(error_of([&] { Child::spawn(command); }), "No such file"));
  CHECK(::waitpid(-1, nullptr, WNOHANG) == -1);
}

TEST_CASE("a child gets its name as given, and only the blocked signals that it asks for") {
  CHECK(capture({.argv = {"sh", "-c", "echo $0"}}).out == "sh\n");
  Command command{.argv = {"grep", "SigBlk", "/proc/self/status"}};
  CHECK(capture(command).out == "SigBlk:\t0000000000000000\n");
  command.blocks_signals = true;
  CHECK(capture(command).out == "SigBlk:\t0000000000004003\n");
}
