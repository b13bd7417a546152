#include "command_output.h"
#include "common/json/jsonl.h"
#include "common/render/layout.h"
#include "common/render/question.h"
#include "request.h"
#include "unit.h"

using namespace raider;
using Kind = Request::Kind;

TEST_CASE("a line is a command only by its very first character") {
  for (const char* line : {"!", "? ", " !ls", " /clear", "/etc/hosts is wrong", "exit now"})
    CHECK(Request::parse(line).kind == Kind::prompt);
  for (const char* line : {"/QUIT", "/exit ", ":q", "Exit"})
    CHECK(Request::parse(line).kind == Kind::quit);
  CHECK(Request::parse("! ls -l").text == "ls -l");
  CHECK(Request::parse("/review a/b").kind == Kind::command);
  CHECK(Request::parse("/memory").kind == Kind::command);
  CHECK(Request::parse("/memory 2").kind == Kind::edit_memory);
  CHECK(Request::parse("  if x:\n    y").text == "  if x:\n    y");
}

TEST_CASE("only a plain yes allows") {
  const Question question(record("permission.asked", {{"call", "c1"}}));
  CHECK(question.answer_for(" Yes ").value()["answer"] == "once");
  CHECK(question.answer_for("no, too risky").value()["reason"] == "too risky");
  for (const char* line : {"", "yes but", "yy", "s", "nothing", "1"})
    CHECK(!question.answer_for(line));
}

TEST_CASE("a number that is no option is an answer in words") {
  const Question question(record("question.asked", {{"options", Json::array({"a", "b"})}}));
  CHECK(question.answer_for("2").value()["text"] == "b");
  for (const char* line : {"0", "3", "-1"})
    CHECK(question.answer_for(line).value()["text"] == line);
}

TEST_CASE("no row of a long command starts at the window's edge") {
  const Json arguments =
      Json::object({{"command", "a" + repeated(" ", 100) + repeated("x日\t", 30)}});
  const Question question(record("permission.asked", {{"tool", "bash"}, {"arguments", arguments}}));
  for (std::size_t columns = 12; columns < 60; ++columns) {
    const std::string text = question.text({.columns = columns, .rows = 1000});
    for (const std::string_view row : lines_of(text)) {
      CHECK(columns_of(row) < columns);
      CHECK((!contains(row, "x") || row.starts_with("┆ ")));
    }
  }
}

TEST_CASE("a command's output is cut only past 20000 characters, however it was read") {
  for (const std::size_t count : {19999, 20000, 20001, 90000}) {
    const std::string text = repeated("é\n", count / 2) + repeated("x", count % 2);
    CommandOutput output;
    for (std::size_t at = 0; at < text.size(); at += 1001) output.add(text.substr(at, 1001));
    output.finish();
    CHECK(output.kept() == cut_middle(text, 20000));
  }
}
