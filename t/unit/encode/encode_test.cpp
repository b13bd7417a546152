#include "encode.h"

#include "common/json/jsonl.h"
#include "common/render/trace.h"
#include "unit.h"

using namespace raider;

namespace {

Json call(const char* id, const std::string& path) {
  return record(
      "tool.call",
      {{"call", id}, {"name", "look"}, {"time", 1}, {"arguments", Json::object({{"path", path}})}});
}

Json result(const char* id, const char* status) {
  return record("tool.result", {{"call", id}, {"status", status}, {"time", 3.5}});
}

}  // namespace

TEST_CASE("a document with broken UTF-8 is text in every encoding") {
  const Json value = Json::array({"a\xff"});
  CHECK(encode(value, {Encoding::json}) == "[\n  \"a\uFFFD\"\n]\n");
  CHECK(encode(value, {Encoding::yaml}) == "---\n- a\uFFFD\n");
  CHECK(encode(value, {Encoding::msgpack}) == std::string("\x91\xa4") + "a\uFFFD");
}

TEST_CASE("a command without events takes only the document flags") {
  FormatFlags flags;
  const auto options = flags.document_options();
  CHECK(contains(error_of([&] { parse_options(options, {"--stream-json"}); }), "needs a run"));
  parse_options(options, {"--yaml=1"});
  CHECK(flags.chosen().value().flag() == "--yaml");
}

TEST_CASE("the main argument is chosen by name, else by type") {
  CHECK(main_argument(Json::parse(R"({"content":"x","path":"a.txt"})")) == "a.txt");
  CHECK(main_argument(Json::parse(R"({"path":"src","pattern":"TODO"})")) == "TODO");
  CHECK(main_argument(Json::parse(R"({"count":2,"word":"hi"})")) == "hi");
  CHECK(main_argument(Json::parse(R"({"count":2})")) == R"({"count":2})");
  CHECK(main_argument(Json::object()).empty());
}

TEST_CASE("a duration takes the unit that suits it") {
  CHECK(duration_text(-1) == "0 ms");
  CHECK(duration_text(0.0124) == "12 ms");
  CHECK(duration_text(0.9999) == "1.0 s");
  CHECK(duration_text(59.99) == "1 min 0 s");
}

TEST_CASE("calls that overlap each get their own line") {
  Trace trace;
  CHECK(!trace.follow(call("c1", "a"), {}));
  CHECK(!trace.follow(call("c2", "b\x1b[2J"), {}));
  CHECK(contains(trace.running({}), " look  a  running, with 1 more  "));
  CHECK(trace.follow(result("c2", "failed"), {}).value() == "  look  b  failed  2.5 s");
  trace.follow(record("permission.denied", {{"call", "c1"}}), {});
  CHECK(trace.follow(result("c1", "failed"), {}).value() == "  look  a  refused  2.5 s");
  CHECK(trace.running({}).empty());
}

TEST_CASE("a line never wraps, whatever the width") {
  for (const std::string path : {"some/long/path/to/a/file.txt", "日本語の長いファイル名😀.txt"}) {
    for (std::size_t columns = 1; columns < 60; ++columns) {
      Trace trace;
      trace.follow(call("c1", path), {});
      const std::string line =
          trace.follow(result("c1", "succeeded"), {.columns = columns}).value_or("");
      CHECK(columns_of(line) < columns);
      CHECK((columns < 7 || contains(line, "ok")));
    }
  }
}
