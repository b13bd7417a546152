#include "common/text/text.h"

#include <random>

#include "unit.h"

using namespace raider;

TEST_CASE("cuts never land inside a character") {
  CHECK(first_characters("aü⛵z", 3) == "aü⛵");
  CHECK(last_characters("aü⛵z", 2) == "⛵z");
  CHECK(cut_middle("äääää", 2) == "ä\n... [3 characters truncated] ...\nä");
  CHECK(cut_middle("ää", 2) == "ää");
}

TEST_CASE("bytes that are not UTF-8 are replaced, also at the very end") {
  CHECK(to_utf8("caf\xE9 au") == "caf\uFFFD au");
  CHECK(to_utf8("a\xE2\x9B") == "a\uFFFD");
}

TEST_CASE("plain text has no control codes") {
  CHECK(plain_text("\x1b[1;31mred\x1b[0m\r\n\tnext") == "red\n\tnext");
  CHECK(plain_text("a\x1b]52;c;c2VjcmV0\ab\x1b]0;title\x1b\\c") == "abc");
  CHECK(plain_text("a\x1b]open\nline") == "aopen\nline");
  CHECK(plain_text("a\xC2\x9B-\x7f") == "a-");
  CHECK(one_line("  one\n\ttwo   three ", 10) == "one two...");
}

TEST_CASE("plain text of any bytes is UTF-8 and stays as it is") {
  std::mt19937 random(1);
  const std::string_view alphabet = "\x1b[]0;m\a\\\n a\xC2\x9B\xE2\x80\xAE\xF0";
  for (int round = 0; round < 5000; ++round) {
    std::string bytes(random() % 12, ' ');
    for (char& byte : bytes) byte = alphabet[random() % alphabet.size()];
    const std::string text = plain_text(bytes);
    REQUIRE((is_utf8(text) && !contains(text, "\x1b") && plain_text(text) == text));
  }
}
