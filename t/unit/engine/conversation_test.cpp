#include "conversation.h"

#include "common/json/jsonl.h"
#include "tool_schema.h"
#include "unit.h"

using namespace raider;

TEST_CASE("required properties come first, at every depth") {
  CHECK(fit_schema(Json::parse(R"({"required":["z","gone","edits"],"properties":{
          "a":{},"z":{},"edits":{"items":{"properties":{"new":{},"old":{}},"required":["old"]}}}})"))
            .json ==
        R"({"properties":{"z":{},"edits":{"items":{"properties":{"old":{},"new":{}},)"
        R"("required":["old"]}},"a":{}},"required":["z","gone","edits"],"type":"object"})");
}

TEST_CASE("a tool without parameters takes an empty object") {
  CHECK(fit_schema({}).json == R"({"properties":{},"type":"object"})");
}

TEST_CASE("labels and ids may repeat: a result finds the latest call, and ids become unique") {
  Conversation conversation;
  for (const char* content : {"first", "second"}) {
    conversation.add(parse_record(R"({"type":"model.turn","calls":[{"call":"c1","id":"x"}]})"));
    conversation.add(record("tool.call", {{"call", "c1"}, {"name", "f"}}));
    CHECK(!conversation.awaits_model());
    conversation.add(record("tool.result", {{"call", "c1"}, {"content", content}}));
    CHECK(conversation.awaits_model());
  }
  REQUIRE(conversation.messages().size() == 2);
  const Call& first = conversation.messages()[0].calls.at(0);
  const Call& second = conversation.messages()[1].calls.at(0);
  CHECK(first.result.text() == "first");
  CHECK(second.result.text() == "second");
  CHECK(first.id.text() == "x");
  CHECK(second.id.text() != "x");
}
