#include "core/arguments.h"

#include "unit.h"

using namespace raider;

namespace {

std::string fit(std::string_view arguments) {
  const Json schema = Json::parse(R"({"type":"object","required":["path"],"properties":{
    "path":{"type":"string"}, "limit":{"type":"integer"}, "all":{"type":"boolean"},
    "mode":{"enum":["a","b"]},
    "edits":{"type":"array","items":{"type":"object","required":["old"]}}}})");
  std::string fitted;
  const std::string error = error_of(
      [&] { fitted = fit_arguments(Json::parse(arguments), {.parameters = schema}).dump(); });
  return fitted + error;
}

}  // namespace

TEST_CASE("the usual slips in arguments are mended") {
  CHECK(fit(R"({"path":7,"limit":"20","all":1})") == R"({"all":true,"limit":20,"path":"7"})");
  CHECK(fit(R"({"path":"true","limit":null,"x":1})") == R"({"path":"true","x":1})");
  CHECK(fit(R"({"path":"","edits":"[{\"old\":1}]"})") == R"({"edits":[{"old":1}],"path":""})");
}

TEST_CASE("other faults in arguments name their place") {
  CHECK(fit(R"({"path":null})") == "'path' is missing (required: path)");
  CHECK(fit(R"({"path":"","limit":1.5})") == "'limit' must be of type integer, not number: 1.5");
  CHECK(fit(R"({"path":"","mode":"c"})") == R"('mode' must be one of ["a","b"], not "c")");
  CHECK(fit(R"({"path":"","edits":[{}]})") == "'edits[0].old' is missing (required: old)");
}
