#include <random>

#include "common/http/event_stream.h"
#include "dialects/dialect.h"
#include "unit.h"

using namespace raider;

namespace {

Reply decode(const Dialect& dialect, std::initializer_list<std::string> events) {
  const Endpoint endpoint;
  const auto ignore = [](const std::string&) {};
  const auto decoder = dialect.decoder(endpoint, ignore, ignore);
  for (const std::string& event : events) decoder->take(Json::parse(event));
  return decoder->finish();
}

/// The calls that these chat fragments add up to, as "id name arguments;".
std::string calls_of(const std::string& fragments) {
  const std::string event = R"({"choices":[{"delta":{"tool_calls":[)" + fragments + "]}}]}";
  std::string all;
  for (const auto& call : decode(chat_dialect, {event}).calls)
    all += call.id + " " + call.name + " " + call.arguments + ";";
  return all;
}

}  // namespace

TEST_CASE("events read the same wherever the bytes are split") {
  const std::string_view bytes =
      "\xef\xbb\xbf"
      "data: a\n\n: comment\r\n\r\nevent: e\r\nid: 7\r\ndata:b\r\ndata:  c\r\n\r\n"
      "retry: 5\rdata: d\r\rdata: last";
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::string seen;
    EventStream stream([&](const auto& e) { seen += e.name + "|" + e.id + "|" + e.data + ";"; });
    for (std::size_t at = 0, size = 0; at < bytes.size(); at += size) {
      size = random() % (2 + round);
      stream.feed(bytes.substr(at, size));
    }
    REQUIRE(seen == "||a;e|7|b\n c;|7|d;");
    stream.finish();
    REQUIRE(seen.ends_with(";|7|last;"));
  }
}

TEST_CASE("an event past the limit is refused, in one line or many") {
  for (const char* piece : {"xxxxxxxxxx", "data: xxx\n"}) {
    EventStream stream([](const auto&) {}, 64);
    const auto flood = [&] {
      for (int i = 0; i < 20; ++i) stream.feed(piece);
    };
    CHECK(error_of(flood) == "an event of the reply is larger than 64 bytes");
  }
}

TEST_CASE("chat fragments join by index") {
  CHECK(calls_of(R"({"index":0,"id":"a","function":{"name":"f","arguments":"1"}},
                    {"index":1,"id":"b","function":{"name":"g"}},
                    {"index":0,"id":"a","function":{"name":"","arguments":"2"}},
                    {"index":1,"function":{"name":"g","arguments":"3"}})") == "a f 12;b g 3;");
}

TEST_CASE("another id opens a new call, whatever its index") {
  CHECK(calls_of(R"({"index":0,"id":"a","function":{"name":"f"}},
                    {"index":0,"id":"b","function":{"name":"g"}},
                    {"index":0,"function":{"arguments":"1"}})") == "a f ;b g 1;");
}

TEST_CASE("without a known index, a name opens a call and a bare fragment continues the last") {
  CHECK(calls_of(R"({"function":{"name":"f"}}, {"function":{"arguments":"1"}},
                    {"function":{"name":"g"}}, {"index":5,"function":{"arguments":"2"}})") ==
        " f 1; g 2;");
}

TEST_CASE("chat keeps the last usage and sees a cut in the native reason") {
  const Reply reply =
      decode(chat_dialect,
             {R"({"usage":{"prompt_tokens":9,"completion_tokens":1}})",
              R"({"choices":[{"finish_reason":"tool_calls","native_finish_reason":"length"}]})",
              R"({"choices":[],"usage":{"prompt_tokens":9,"completion_tokens":4,
           "prompt_tokens_details":{"cached_tokens":6}}})"});
  CHECK(reply.cut);
  CHECK(reply.usage->input_tokens == 9);
  CHECK(reply.usage->output_tokens == 4);
  CHECK(reply.usage->cache_read_tokens == 6);
  CHECK(!reply.usage->cache_write_tokens);
}

TEST_CASE("anthropic's input counts the cache, and a null overrides nothing") {
  const Reply reply =
      decode(anthropic_dialect,
             {R"({"type":"message_start","message":{"usage":{"input_tokens":1,"output_tokens":1,
           "cache_read_input_tokens":20,"cache_creation_input_tokens":300}}})",
              R"({"type":"message_delta","delta":{"stop_reason":"max_tokens"},
           "usage":{"input_tokens":null,"output_tokens":7}})"});
  CHECK(reply.cut);
  CHECK(reply.usage->input_tokens == 321);
  CHECK(reply.usage->output_tokens == 7);
}

TEST_CASE("absurd counts do not overflow their sum") {
  CHECK(decode(anthropic_dialect, {R"({"type":"message_delta",
            "usage":{"input_tokens":1e30,"cache_read_input_tokens":2}})"})
            .usage->input_tokens == 1'000'000'002);
  CHECK(decode(gemini_dialect, {R"({"usageMetadata":{"promptTokenCount":-1,
            "candidatesTokenCount":9223372036854775807,"thoughtsTokenCount":2}})"})
            .usage->output_tokens == 1'000'000'002);
}
