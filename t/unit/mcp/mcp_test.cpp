#include "content.h"
#include "http_headers.h"
#include "names.h"
#include "offers.h"
#include "unit.h"
#include "variables.h"

using namespace raider;

TEST_CASE("variables are expanded once, and what is no reference stays") {
  Variables variables({{"A", "${B}"}, {"B", "b"}, {"LANGERTHA_X_API_KEY", "key"}});
  CHECK(variables.expand("${A}|${B:-x}|${NO_SUCH:-a:-b}|${NO_SUCH:-}") == "${B}|b|a:-b|");
  CHECK(variables.expand("$B }${B") == "$B }${B");
  CHECK(variables.missing().empty());
  CHECK(variables.expand("${NO_SUCH}") == "${NO_SUCH}");
  CHECK(variables.missing().contains("NO_SUCH"));
  CHECK(variables.expand("${LANGERTHA_X_API_KEY}") == "key");
  CHECK(variables.expand_for_sending("${LANGERTHA_X_API_KEY}${B}") == "b");
}

TEST_CASE("a server's part of a name can be told from the tool's") {
  CHECK(qualified_name("my café-1", "a.b") == "mcp__my_caf_-1__a_b");
  for (const char* name : {"", "_a", "a_", "a__b", "a: b"}) CHECK_THROWS(server_part(name));
  const std::string longest = qualified_name(server_part(std::string(48, 's')), "a_long_tool_name");
  CHECK(shortened_name(longest).size() == 64);
  CHECK(shortened_name(longest).starts_with("mcp__" + std::string(48, 's') + "__"));
}

TEST_CASE("a prompt's words may be quoted, and a lone quote is a character") {
  const Offer prompt = Offer::prompt(
      {.name = "s"}, Json::parse(R"({"name":"p","arguments":[{"name":"a"},{"name":"b"}]})"));
  CHECK(prompt_arguments(prompt, " 'x y'\t\"\" ").dump() == R"({"a":"x y","b":""})");
  CHECK(prompt_arguments(prompt, "it's \"x").dump() == R"({"a":"it's","b":"\"x"})");
  CHECK(prompt_arguments(prompt, "").dump() == "{}");
}

TEST_CASE("a long error keeps its start and its end") {
  Content content = Content::failure("start" + std::string(20'000, '.') + "end");
  content.cap(100'000);
  CHECK(content.text.starts_with("start"));
  CHECK(content.text.ends_with("end"));
  CHECK(content.text.size() < 10'100);
}

TEST_CASE("marked arguments become headers, encoded where they are not plain") {
  const auto marked = mirrored_arguments(Json::parse(R"({"properties":{
    "a":{"type":"string","x-mcp-header":"A"}, "absent":{"x-mcp-header":"No"},
    "b":{"properties":{"c":{"type":"boolean","x-mcp-header":"C"}}}}})"));
  const Json request = Json::parse(
      R"({"method":"tools/call","params":{"name":"t","arguments":{"a":" x","b":{"c":false}}}})");
  CHECK(routing_headers(request, marked) == HttpHeaders{{"Mcp-Method", "tools/call"},
                                                        {"Mcp-Name", "t"},
                                                        {"Mcp-Param-A", "=?base64?IHg=?="},
                                                        {"Mcp-Param-C", "false"}});
}

TEST_CASE("a mark that the protocol forbids is refused") {
  for (const char* schema :
       {R"({"properties":{"a":{"x-mcp-header":"A: b"}}})",
        R"({"properties":{"a":{"x-mcp-header":"A"},"b":{"x-mcp-header":"a"}}})",
        R"({"properties":{"a":{"type":"number","x-mcp-header":"A"}}})",
        R"({"properties":{"a":{"items":{"x-mcp-header":"A"}}}})"})
    CHECK_THROWS(mirrored_arguments(Json::parse(schema)));
}
