#include "manifest.h"

#include "binding.h"
#include "common/text/text.h"
#include "unit.h"

using namespace raider;

namespace {

constexpr std::string_view example = R"({
  "schema_version": 1, "kind": "langertha-provider", "provider_id": "fjord",
  "issuer": "https://llm.example",
  "endpoints": [
    {"id": "main", "dialect": "openai-chat", "base_url": "https://llm.example/v1", "auth_ref": "k1"},
    {"id": "open", "dialect": "ollama", "base_url": "https://llm.example"}],
  "auth": [{"id": "k1", "type": "api_key"}],
  "models": [
    {"id": "large", "endpoint_ref": "main", "capabilities": {"chat": true}},
    {"id": "mini", "endpoint_ref": "open"}],
  "extensions": {"x": "north"}})";

Manifest with(std::string_view from, std::string_view to) {
  REQUIRE(contains(example, from));
  return Manifest::parse(replace_all(example, from, to));
}

void refused(std::string_view from, std::string_view to, const std::string& reason) {
  const std::string error = error_of([&] { with(from, to); });
  INFO(error);
  CHECK(error.find(reason) != std::string::npos);
}

}  // namespace

TEST_CASE("the fingerprint is the one that earlier releases stored") {
  const Binding binding =
      Binding::of(Manifest::parse(example), "https://llm.example:443", "FJORD_API_KEY", false);
  CHECK(binding.fingerprint == "a366b6e513c8f30586cf19038b9b9bbd79f56c79cb7a7e826cf732ab57aa542d");
  Json entry = binding.to_json();
  CHECK(Binding::from_json(entry.erase("endpoints").erase("provider_id"))
            .changes_to(binding)
            .empty());
}

TEST_CASE("the version is checked first, as a number") {
  CHECK(with("n\": 1", "n\": 1e0").to_json()["schema_version"].is_integer());
  refused("n\": 1", R"(n": "1")", "unsupported schema_version");
  refused("n\": 1", R"(n": 2, "exec": 1)", "unsupported schema_version");
}

TEST_CASE("the sets of fields are closed") {
  refused("\"extensions\"", "\"keyboard\"", "unknown field 'keyboard'");
  for (const std::string name : {"api_key", "runAs", "x.Shell", "v2Token", "post install"})
    refused("\"extensions\"", '"' + name + '"', "forbidden field '" + name);
  refused("\"type\"", "\"env\"", "auth[0]: forbidden field 'env'");
  refused("\"fjord\"", "null", "missing field 'provider_id'");
  refused(R"({"x": "north"})", "null", "'extensions' must be an object");
  refused(R"([{"id": "k1", "type": "api_key"}])", "null", "'auth' must be an array");
  refused("langertha-provider", "other", "'kind' must be");
}

TEST_CASE("names and URLs have their shapes") {
  refused("fjord", "Fjord", "'provider_id' must be");
  refused("\"ollama\"", "\"ollama\\n\"", "endpoints[1]: 'dialect' must be");
  refused("\"ollama\"", "true", "must be a string");
  for (const char* path : {"/v1?a", "/v1#a", "/v 1", "/é", "@b.example", ":x"})
    refused("/v1", path, "endpoints[0]: 'base_url'");
  refused(R"("issuer": "https)", R"("issuer": "ftp)", "'issuer'");
}

TEST_CASE("a model id is visible text") {
  CHECK(with("mini", "模型 é").models[1].id == "模型 é");
  CHECK(with("\"mini\"", "42").models[1].id == "42");
  for (const char* id : {"", "\\u001b", "\\u0085", "\\u202e", "\\u2028", "\\ue000", "\\u0378"})
    refused("mini", id, "models[1]: 'id' must be");
  const std::string longest = replace_all(std::string(256, 'a'), "a", "é");
  CHECK(with("mini", longest).models[1].id == longest);
  refused("mini", std::string(257, 'a'), "models[1]: 'id' must be");
}

TEST_CASE("a capability is a flag, 0 or 1") {
  CHECK(with("true", "1").models[0].capabilities.at("chat"));
  CHECK_FALSE(with("true", "0").models[0].capabilities.at("chat"));
  for (const char* value : {"2", "\"true\"", "null"}) refused("true", value, "true or false");
  refused("\"chat\"", "\"Chat\"", "no capability name");
}

TEST_CASE("ids are unique, and references hold") {
  refused(R"("id": "open")", R"("id": "main")", "duplicate endpoint id");
  refused(R"("id": "k1")", R"("id": "k2")", "unknown auth 'k1'");
  refused(R"("id": "open")", R"("id": "shut")", "unknown endpoint 'open'");
  refused(R"("mini", "endpoint_ref": "open")", R"("large", "endpoint_ref": "main")",
          "duplicate model");
  refused(R"("x": "north")", R"("x": 1, "x": 2)", "duplicate key 'x'");
  refused("\"north\"", std::string(70, '[') + std::string(70, ']'), "deeper than 64");
}
