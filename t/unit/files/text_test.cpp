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
    NumberedLines lines(2, 10);
    REQUIRE(lines.feed(text.substr(0, cut)));
    REQUIRE(lines.feed(text.substr(cut)));
    lines.finish();
    CHECK(lines.text() == "2\té\n3\t\n4\tlast");
  }
}
