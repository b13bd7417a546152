#include "load_guard.h"

#include <cstdlib>

#include "common/text/text.h"
#include "heavy.h"
#include "unit.h"

using namespace raider;

namespace {

std::string label_of(std::string_view line) { return heavy_command(line).value_or(Heavy{}).label; }

}  // namespace

TEST_CASE("a heavy command is found in any part of a line") {
  for (const auto& [line, label] : std::vector<std::pair<std::string, std::string>>{
           {"prove -l t", "prove"},
           {"cd x && /usr/bin/make -j4 test", "make test"},
           {"A=1 nice -n 5 timeout 10m cpanm Moo", "cpanm"},
           {"if ! 'dzil' release; then :; fi", "dzil release"},
           {"echo $(podman run x)", "podman run"},
           {"echo `cargo +nightly build`", "cargo build"},
           {"ls # list\nnpm \\\n test>log", "npm test"},
           {"perl -Ilib /usr/bin/prove", "prove"},
           {"cat <<-'END' | wc\ntext\n\tEND\nclaude --model x -p hi", "claude -p"},
           {"cat <<<word\ncodex exec x", "codex exec"}})
    CHECK(label_of(line) == label);
}

TEST_CASE("a heavy name that is only text is light") {
  for (const char* line :
       {"", "make", "make tests", "echo prove", "echo 'a; prove'", R"(echo "\"; prove")",
        "ls # ; prove", "cat <<END\nprove\nEND", "sudo prove", "bash -c prove", "docker ps run",
        "claude", "perl", "echo 'prove", "git commit -m 'make test'"})
    CHECK(label_of(line).empty());
}

TEST_CASE("memory pressure counts from its limit on, and missing figures are none") {
  const auto stalls = [](const std::string& full) {
    return "some avg10=99.00 avg60=0.00\nfull avg10=" + full + " avg60=0.00\n";
  };
  CHECK(!memory_pressure("", ""));
  CHECK(!memory_pressure(stalls("9.99"), "SwapTotal:  1000 kB\nSwapFree:  101 kB\n"));
  CHECK(!memory_pressure("", "SwapTotal:  0 kB\nSwapFree:  0 kB\n"));
  CHECK(contains(memory_pressure(stalls("10.00"), "").value_or(""), "10% of the time"));
  CHECK(contains(memory_pressure("", "SwapTotal:  1000 kB\nSwapFree:  100 kB\n").value_or(""),
                 "90% of the swap"));
  for (const auto& [value, refuses] :
       {std::pair{"21%", false}, {"20", true}, {"101", true}, {"30.5", true}}) {
    ::setenv("LOADGUARD_PSI_FULL", value, 1);
    CHECK(memory_pressure(stalls("20.00"), "").has_value() == refuses);
  }
  ::unsetenv("LOADGUARD_PSI_FULL");
}
