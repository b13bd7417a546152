#include <nlohmann/json.hpp>
#include <random>

#include "common/json/json.h"
#include "unit.h"

using namespace raider;

namespace {

std::string library_dump(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string random_text(std::mt19937& random, const std::vector<std::string>& pieces) {
  std::string text;
  for (auto count = random() % 8; count > 0; --count) text += pieces[random() % pieces.size()];
  return text;
}

}  // namespace

TEST_CASE("parse and dump agree with the library on any text") {
  const std::vector<std::string> letters{"a",        "sixteen letters.",
                                         "ü",        "⛵",
                                         "\x1b",     "\x1f",
                                         "\x7f",     "\xff",
                                         "\xe2\x9b", "\n",
                                         "\\n",      "\\\"",
                                         "\\\\",     "\\/",
                                         "\\x",      "\\u0000",
                                         "\\u001b",  "\\ud83d\\ude00",
                                         "\\ud83d",  "\\ude00",
                                         "\\u00fc",  "\\b\\f\\t"};
  const std::vector<std::string> digits{
      "0", "1", "-", ".", "e", "+", "5", "400", "999999999999999999"};
  const std::vector<std::string> marks{"[", "]", "{", "}", ",", "\"a\":", "1", "null", "true", " "};
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same cases every time
  int valid = 0;
  for (int round = 0; round < 5000; ++round) {
    const std::string raw = random_text(random, letters);
    REQUIRE(Json(raw).dump() == library_dump(raw));
    for (const std::string& text :
         {"{\"b\":1,\"a\":[2],\"a\":\"" + raw + "\"}", "{\"" + raw + "\":{}}",
          "[" + random_text(random, digits) + "]", random_text(random, marks)}) {
      INFO(text);
      const auto expected = nlohmann::json::parse(text, nullptr, false);
      const auto parsed = Json::try_parse(text);
      REQUIRE(parsed.has_value() == !expected.is_discarded());
      if (!parsed) continue;
      REQUIRE(parsed->dump() == library_dump(expected));
      ++valid;
    }
  }
  CHECK(valid > 3000);
}

TEST_CASE("dump escapes the line breaks of Unicode") {
  const Json text("a\u0085b\u2028c\u2029");
  CHECK(text.dump() == "\"a\\u0085b\\u2028c\\u2029\"");
  CHECK(Json::parse(text.dump()) == text);
}
