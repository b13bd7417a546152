#include "oauth/replies.h"
#include "unit.h"

using namespace raider;

TEST_CASE("only the Bearer challenge of a header is read") {
  const Challenge challenge = Challenge::parse(
      R"(Basic scope="no", realm="Bearer, x", bearer error=invalid_token,scope = "a  b\"c", DPoP scope="no")");
  CHECK(challenge.error == "invalid_token");
  CHECK(challenge.scopes == std::vector<std::string>{"a", "b\"c"});
}

TEST_CASE("a remote server cannot name a URL without TLS, or one on this machine") {
  const Url remote = Url::parse("https://mcp.example/mcp");
  CHECK(checked_endpoint("https://auth.example/token", remote).host == "auth.example");
  for (const char* url : {"http://auth.example/", "https://localhost/", "http://127.0.0.1:1/",
                          "https://[::1]/", "https://169.254.169.254/", "javascript:alert(1)"})
    CHECK_THROWS(checked_endpoint(url, remote));
  CHECK_NOTHROW(checked_endpoint("http://localhost:2/", Url::parse("http://127.0.0.1:1/mcp")));
}

TEST_CASE("a server gets a token only for itself or for a folder above it") {
  const auto parse = [](const char* resource) {
    return ResourceMetadata::parse(
        Json::object({{"resource", resource},
                      {"authorization_servers", Json::array({"https://auth.example"})}}),
        Url::parse("https://mcp.example/team/mcp?key=1"));
  };
  for (const char* own :
       {"https://mcp.example", "https://MCP.example:443/team/", "https://mcp.example/team/mcp"})
    CHECK(parse(own).resource == own);
  for (const char* other :
       {"https://bank.example/team/mcp", "https://mcp.example/te", "https://mcp.example:8/team"})
    CHECK_THROWS(parse(other));
}

TEST_CASE("a token is due shortly before its end, and has at most 64 KiB") {
  const auto parse = [](const std::string& token, const Json& life) {
    return Tokens::parse(Json::object({{"access_token", token}, {"expires_in", life}}), 1000);
  };
  CHECK(parse("t", 3600).renew_at == 4540);
  CHECK(parse("t", "10").renew_at == 1009);
  CHECK(parse(std::string(65536, 't'), nullptr).renew_at == 0);
  CHECK_THROWS(parse(std::string(65537, 't'), 1));
  CHECK_THROWS(parse("t\r\nX: y", 1));
}
