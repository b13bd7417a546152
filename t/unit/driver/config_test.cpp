#include "common/os/fd.h"
#include "common/text/text.h"
#include "config/claude/state.h"
#include "config/key_table.h"
#include "config/trust/claims.h"
#include "unit.h"

using namespace raider;

namespace {

ClaudeState state_in(const std::string& text) {
  return ClaudeState::read(Fd::in_memory(text).get(), "/p");
}

}  // namespace

TEST_CASE("only a plainly written loopback URL needs no trust") {
  for (const char* url :
       {"http://localhost", "http://localhost:11434/v1", "https://127.0.0.1:8/a@b",
        "http://127.9.9.9/", "http://[::1]:80/v1", "socks5://127.0.0.1:1080"}) {
    CAPTURE(url);
    CHECK(is_loopback_url(url));
  }
  for (const char* url :
       {"", "localhost", "http://", "file://localhost/x", "http://localhost.a.example",
        "http://127.0.0.1.a.example", "http://localhost@a.example", "http://localhost:80@a.example",
        "http://a.example#@localhost", "http://a.example?x://localhost",
        "http://a.example\\@localhost", "http://a.example/localhost", "http://127.1",
        "http://0.0.0.0", "http://[::2]"}) {
    CAPTURE(url);
    CHECK_FALSE(is_loopback_url(url));
  }
}

TEST_CASE("a typo gets the nearest key, and a stranger gets none") {
  CHECK(hint_for_typo("Temprature", key_names()) == "\nhint: did you mean 'temperature'?");
  CHECK(hint_for_typo("colour", key_names()).empty());
}

TEST_CASE("of Claude Code's state only the servers of the user and this project are taken") {
  const ClaudeState state = state_in(R"({"a":[{"mcpServers":{"x":{}}}],
    "projects":{"/p":{"history":[{}],"mcpServers":{"l":{"args":["1",2]}},"disabledMcpServers":["u"]},
                "/q":{"mcpServers":{"q":{}}}},"mcpServers":{"u":{"timeout":1.5}}})");
  CHECK(state.user_servers.dump() == R"({"u":{"timeout":1.5}})");
  CHECK(state.local_servers.dump() == R"({"l":{"args":["1",2]}})");
  CHECK(state.disabled.dump() == R"(["u"])");
}

TEST_CASE("a granted folder covers what is below it, and nothing beside it") {
  const Trust trust({.digests = {target_claim("link", "/a/b").digest}}, false);
  CHECK(trust.admit_target("link", "/a/b/c/d.md"));
  CHECK_FALSE(trust.admit_target("other", "/a/bc"));
  CHECK(trust.ignored == std::vector<std::string>{"other: reads /a/bc, outside the repository"});
}

TEST_CASE("Claude Code's state reads the same wherever a read ends") {
  const std::string text = R"({"a":["]\"}\\",{"b":"{"}],"mcpServers" :  {  "u": {"c":"\\\"]"}}})";
  const std::string unused = R"({"a": {"mcpServers": {"x": {}}}} and no JSON)";
  for (std::size_t before = (64 * KiB) - text.size(); before <= 64 * KiB; ++before) {
    const std::string space(before, ' ');
    CHECK(state_in(space + text).user_servers == Json::parse(text)["mcpServers"]);
    CHECK(state_in(space + unused).user_servers.is_null());
  }
}

TEST_CASE("Claude Code's state is refused if it ends early, also in a part that is skipped") {
  for (const char* end : {"", "[", R"(["]})", "[]}}"})
    CHECK(error_of([&] { state_in(R"({"mcpServers":{"u":{}},"a":)" + std::string(end)); }) ==
          "not valid JSON");
}
