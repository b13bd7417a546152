#include <random>

#include "common/os/capture.h"
#include "common/os/error.h"
#include "common/yaml/yaml.h"
#include "project/context/front_matter.h"
#include "project/skills/shell_lines.h"
#include "project/skills/shell_quoting.h"
#include "unit.h"

using namespace raider;
using Strings = std::vector<std::string>;

namespace {

FrontMatter with_head(const std::string& head) {
  return FrontMatter::parse("---\n" + head + "\n---\nbody", "file.md");
}

}  // namespace

TEST_CASE("valid front matter reads as a YAML parser reads it") {
  for (const std::string head :
       {"a: plain text", "a: 'it''s'", R"(a: "tab\there")", "a: 'quoted'", "a: b # comment",
        "a: >-\n  one\n  two", "a: >\n  one\n\n  two", "a: |\n  one\n  two", "a: one\n  two",
        "a:\n  - x\n  - 'y'", "a:\n- x\n- y", "a: [x, y]", "a:\n  b: c", "a:\n  - b: c", "a: ~",
        "# only\na: 5", "a:\nb: c", "b: &x y\na: *x", "a: http://host/#part"}) {
    INFO(head);
    const FrontMatter ours = with_head(head);
    CHECK(ours.text("a") == FrontMatter{.fields = read_yaml(head, "head")}.text("a"));
    CHECK(ours.problem.empty());
    CHECK(ours.body == "body");
  }
}

TEST_CASE("front matter that people write although YAML forbids it is no problem") {
  const FrontMatter file = with_head("description: Use when: x\nargument-hint: [a] [b]\np: *.ts");
  CHECK(file.text("description") == "Use when: x");
  CHECK(file.text("argument-hint") == "[a] [b]");
  CHECK(file.text("p") == "*.ts");
  CHECK(file.problem.empty());
}

TEST_CASE("a list in a string is not cut inside brackets") {
  CHECK(with_head("a: Bash(git add:*), Read Edit(a, b)").list("a", ", ") ==
        Strings{"Bash(git add:*)", "Read", "Edit(a, b)"});
  CHECK(with_head("a: my dir/*.{c,h}, b").list("a", ",") == Strings{"my dir/*.{c,h}", "b"});
}

TEST_CASE("arguments are split as by a shell, or at spaces if a quote stays open") {
  CHECK(split_arguments(R"(a "b c" d\ e '' 'f\' "g\"h")") ==
        Strings{"a", "b c", "d e", "", "f\\", "g\"h"});
  CHECK(split_arguments("it's  fine") == Strings{"it's", "fine"});
}

TEST_CASE("bash reads back any argument unchanged, in any quotes") {
  const std::string_view alphabet = "a '\"\\$`(){};&|<>*#!\n~=";
  std::mt19937 random(7);
  std::string script;
  std::string expected;
  for (int round = 0; round < 200; ++round) {
    std::string value;
    for (auto left = random() % 8; left > 0; --left) value += alphabet[random() % alphabet.size()];
    for (const auto& [open, close] :
         {std::pair("", ""), {"'", "'"}, {"\"", "\""}, {"\\'\"", "\""}}) {
      std::string command = std::string("printf '<%s>' ") + open;
      append_as_data(command, {value});
      script += command + close + "\n";
      expected += (open[0] == '\\' ? "<'" : "<") + value + ">";
    }
  }
  CHECK(capture({.argv = {"bash", "-c", script}}).out == expected);
}

TEST_CASE("where quoting is not certain, only a plain word goes in") {
  for (const std::string start : {"echo \"$(echo ", "echo `echo ", "echo $((1 + ", "echo ${a:-",
                                  "echo $'", "echo a # ", "[[ 1 -eq "}) {
    INFO(start);
    std::string command = start;
    CHECK_THROWS_AS(append_as_data(command, {"a;b"}), Error);
    append_as_data(command, {"v1.2"});
    CHECK(command == start + "v1.2");
  }
}

TEST_CASE("no argument names the program or goes into a here-document") {
  for (std::string command :
       {"", " \"", "a; ", "a | ", "a &&\n", "echo $(", "cat <<E\nx ", "echo $", "if ", "a; then ",
        "A=1 ", "! ", "{ ", "eval ", "bash -c 'echo "}) {
    INFO(command);
    CHECK_THROWS_AS(append_as_data(command, {"word"}), Error);
  }
}
