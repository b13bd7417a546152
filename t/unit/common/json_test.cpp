#include "common/json/jsonl.h"
#include "common/os/fd.h"
#include "unit.h"

using namespace raider;

TEST_CASE("a change to a copy or a child leaves the original alone") {
  const Json original = Json::parse(R"({"a":{"b":1}})");
  Json copy = original;
  Json child = original["a"];
  copy.set("c", true);
  child.set("b", 2);
  CHECK(original.dump() == R"({"a":{"b":1}})");
  CHECK(copy.dump() == R"({"a":{"b":1},"c":true})");
  CHECK(child.dump() == R"({"b":2})");
}

TEST_CASE("what is absent reads as empty") {
  const Json json = Json::parse(R"({"n":1e300})");
  CHECK(json["x"]["y"].item(3).text().empty());
  CHECK(json["n"].integer() == INT64_MAX);
  CHECK(error_of([&] { (void)json.string("n"); }) == "'n' must be a string, not number");
}

TEST_CASE("a parse error says what is wrong and does not quote the text") {
  CHECK(contains(error_of([] { Json::parse(std::string(1000, '[') + std::string(1000, ']')); }),
                 "deeper"));
  const std::string error = error_of([] { Json::parse("\"secret"); });
  CHECK((contains(error, "column 8") && !contains(error, "secret")));
}

TEST_CASE("lines as people save them read like clean ones") {
  std::string types;
  const Fd fd = Fd::in_memory("\xEF\xBB\xBF{\"type\":\"a\"}\r\n\r\n {\"type\":\"b\"} \n[]");
  const std::string error =
      error_of([&] { read_records(fd.get(), [&](const Json& r) { types += r["type"].text(); }); });
  CHECK(types == "ab");
  CHECK(error == "line 4: not a JSON object with a 'type'");
}

TEST_CASE("a line past the limit is refused once and skipped") {
  const Fd fd = Fd::in_memory(std::string(200 * KiB, 'x') + "\nnext\n");
  LineBuffer lines(KiB);
  std::string seen;
  while (lines.fill(fd.get()))
    seen += error_of([&] {
      while (const auto line = lines.next()) seen += *line;
    });
  CHECK(seen == "longer than 1 KiBnext");
  CHECK(lines.line_number() == 2);
}
