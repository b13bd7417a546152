// Where requests would go. Nothing is sent.
#include "endpoint.h"

#include "unit.h"

using namespace raider;

namespace {

Endpoint endpoint_of(const std::string& engine, const Json& options = Json::object()) {
  return find_endpoint({.engine = engine, .model = "gpt-6.2-sol", .options = options}, {});
}

}  // namespace

TEST_CASE("openai speaks Responses, and chat with a url; neither gets the other's reasoning") {
  const Endpoint vendor = endpoint_of("openai");
  CHECK(vendor.engine.dialect == DialectName::responses);
  CHECK(vendor.engine.name == "openai");
  CHECK(vendor.url == "https://api.openai.com/v1");
  CHECK(vendor.key_source() == "OPENAI_API_KEY");
  CHECK(vendor.facts.prices.has_value());
  const Endpoint gateway = endpoint_of("openai", Json::object({{"url", "http://127.0.0.1/v1"}}));
  CHECK(gateway.engine.dialect == DialectName::chat);
  CHECK(!gateway.wrote({.author = vendor.author()}));
}

TEST_CASE("a cloud's address comes from the region and the project") {
  const auto url = [](const char* engine, const char* region) {
    return endpoint_of(engine, Json::object({{"region", region}, {"project", "p"}})).url;
  };
  CHECK(url("bedrock", "eu-west-1") == "https://bedrock-mantle.eu-west-1.api.aws/anthropic/v1");
  CHECK(url("vertex", "global") ==
        "https://aiplatform.googleapis.com/v1beta1/projects/p/locations/global/publishers/google");
  CHECK(url("vertex-anthropic", "us-east5") ==
        "https://us-east5-aiplatform.googleapis.com/v1/projects/p/locations/us-east5/publishers/"
        "anthropic");
  for (const char* given : {"https://r.test", "https://r.test/openai/", "https://r.test/openai/v1"})
    CHECK(endpoint_of("azure", Json::object({{"url", given}})).url == "https://r.test/openai/v1");
}
