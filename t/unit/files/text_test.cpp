#include "common/text/text.h"

#include <random>

#include "edit.h"
#include "numbered_lines.h"
#include "unit.h"

using namespace raider;

namespace {

std::string edited(std::string text, const Edit& edit) {
  apply_edit(text, edit);
  return text;
}

}  // namespace

TEST_CASE("matches that overlap are ambiguous") {
  CHECK(contains(error_of([] { edited("aaa", {"aa", "b"}); }), "occurs 2 times"));
  CHECK(contains(error_of([] { edited("-abcabcab", {"abcab", "b"}); }), "occurs 2 times"));
}

TEST_CASE("blanks at line ends and look-alike characters match, and keep their bytes") {
  CHECK(edited("a = 1  \nb = 2\t\nc \n", {"a = 1\nb = 2", "a = 1\nb = 3"}) ==
        "a = 1  \nb = 3\t\nc \n");
  CHECK(edited("a \r\nb\r\n", {"a\nb\n", "a\nnew\nb\n"}) == "a \r\nnew\r\nb\r\n");
  CHECK(edited("say(“a–b”, 1, ‘c’)\n", {"say(\"a-b\", 1, 'c')", "say(\"a-b\", 2, 'c')"}) ==
        "say(“a–b”, 2, ‘c’)\n");
  CHECK(edited("a\nb\n", {"a  ", "c"}) == "c\nb\n");
  CHECK(edited("a\nb", {"b\n", "c\n"}) == "a\nc");
  CHECK(contains(error_of([] { edited("a \nb\na  \nb\n", {"a\nb", "c"}); }), "not found"));
}

TEST_CASE("an indentation that is off by the same everywhere is carried over") {
  CHECK(edited("def f():\n    if a:\n        b\n", {"if a:\n    b", "if a:\n    b\n\nc"}) ==
        "def f():\n    if a:\n        b\n\n    c\n");
  CHECK(edited("if a:\n  b\n", {"    b\n", "    b\n    c\n"}) == "if a:\n  b\n  c\n");
  CHECK(edited("\tif a:\n\t\tb\n", {"    if a:\n        b", "    if a:\n        c"}) ==
        "\tif a:\n\t\tc\n");
}

TEST_CASE("any other wrong indentation is refused") {
  const std::string text = "def f():\n    if a:\n        b = 1\n";
  const std::vector<Edit> edits{{"  if a:\n    b = 1", "  if a:\n    b = 2"},
                                {"if a:\n    b = 1", "    if a:\n        b = 2"},
                                {"b = 1", "b = 1\nc = 2"},
                                {"    b = 1", "    b = 1\n    c = 2"},
                                {"b = 1", "        b = 2"},
                                {"b = 1", "if c:\n        b = 1"}};
  for (const Edit& edit : edits) CHECK(!error_of([&] { edited(text, edit); }).empty());
  CHECK(edited(text, {"b = 1", "b = 1\n        c = 2"}) == text + "        c = 2\n");
  CHECK(edited(text, {"b = 1", "b = 1\n\ndef g(): pass"}) == text + "\ndef g(): pass\n");
}

TEST_CASE("a random loose edit changes only the line that it names") {
  std::mt19937 random(2);
  const std::vector<std::pair<std::string, std::string>> pieces{
      {"“", "\""}, {"’", "'"}, {"\u00A0x", " x"}, {"—", "-"}, {"é", "é"}, {" y", " y"}};
  for (int round = 0; round < 1000; ++round) {
    std::string actual;
    std::string typed;
    for (auto line = 1 + (random() % 4); line > 0; --line) {
      for (auto n = random() % 4; n > 0; --n) {
        const auto& [theirs, ours] = pieces[random() % pieces.size()];
        actual += theirs;
        typed += ours;
      }
      actual += std::string(random() % 3, ' ') + '\n';
      typed += std::string(random() % 2, ' ') + '\n';
    }
    REQUIRE(edited("top \n<" + actual + "old \nend\n",
                   {"<" + typed + "old\n", "<" + typed + "new\n"}) ==
            "top \n<" + actual + "new \nend\n");
  }
}

TEST_CASE("each replacement takes the line ending of its own place") {
  CHECK(edited("x\r\nx\nx", {"x", "y\nz", true}) == "y\r\nz\r\ny\nz\ny\nz");
}

TEST_CASE("an edit that spells out CR can change the line endings") {
  CHECK(edited("a\r\nb\r\n", {"\r\n", "\n", true}) == "a\nb\n");
}

TEST_CASE("a random edit of mixed lines changes no byte outside its match") {
  std::mt19937 random(1);
  const auto some_lines = [&] {
    std::string text;
    for (auto n = random() % 4; n > 0; --n) text += random() % 2 == 0 ? "l\r\n" : "l\n";
    return text;
  };
  const auto flat = [](const std::string& text) { return replace_all(text, "\r\n", "\n"); };
  for (int round = 0; round < 2000; ++round) {
    const std::string before = some_lines();
    const std::string middle = "<" + some_lines() + ">";
    const std::string after = some_lines();
    const std::string fresh = flat(some_lines()) + "new" + flat(some_lines());
    const std::string result = edited(before + middle + after, {flat(middle), fresh});
    REQUIRE(result.starts_with(before));
    REQUIRE(result.ends_with(after));
    REQUIRE(flat(result) == flat(before + fresh + after));
  }
}

TEST_CASE("numbered lines do not depend on where the pieces end") {
  const std::string text = "skipped\né\r\n\nlast";
  for (std::size_t cut = 0; cut <= text.size(); ++cut) {
    NumberedLines lines(2, 10, 1000);
    REQUIRE(lines.feed(text.substr(0, cut)));
    REQUIRE(lines.feed(text.substr(cut)));
    lines.finish();
    CHECK(lines.text() == "2\té\n3\t\n4\tlast");
  }
}
