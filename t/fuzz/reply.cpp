// The body of a model's response, up to the request that follows it. The name of the program,
// reply-ENGINE, picks the dialect. Nothing is sent.
#include <cerrno>

#include "common/json/jsonl.h"
#include "fuzz.h"
#include "reply_reader.h"
#include "turn_recorder.h"

namespace raider {
namespace {

Endpoint endpoint_of_program() {
  const std::string_view name = program_invocation_short_name;
  return {.engine = find_engine(name.substr(name.find('-') + 1)), .model = "m"};
}

/// Empty if it is incomplete.
std::optional<Reply> read_reply(const Endpoint& endpoint,
                                const std::vector<std::string_view>& pieces) {
  const Keys keys;
  std::string streamed;
  ReplyReader reader(endpoint, keys,
                     {.on_text = [&](const std::string& text) { streamed += text; }});
  for (const std::string_view piece : pieces) reader.feed(piece);
  reader.end();
  if (!reader.is_complete()) return std::nullopt;
  Reply reply = reader.finish();
  require(reply.text == streamed, "the text is what was streamed");
  require(is_utf8(reply.text), "the text is UTF-8");
  if (reply.usage)
    require(reply.usage->input_tokens >= 0 && reply.usage->output_tokens >= 0,
            "no count is negative");
  return reply;
}

std::string request_of(const Endpoint& endpoint, const Conversation& conversation) {
  Body body;
  dialect_of(endpoint).write(body, endpoint, conversation);
  std::string request;
  for (const std::string_view piece : body.take_pieces()) request += piece;
  return request;
}

/// The records of the turn, as lines.
std::string turn_of(const Endpoint& endpoint, const std::vector<std::string_view>& pieces) {
  const auto reply = unless_refused([&] { return read_reply(endpoint, pieces); });
  if (!reply || !*reply) return reply ? "incomplete" : "refused";
  Conversation conversation;
  conversation.add(record("message", {{"role", "user"}, {"content", "go"}}));
  std::string lines;
  for (const Json& event : TurnRecorder(conversation).keep(**reply, endpoint)) {
    const std::string line = event.dump();
    require(Json::try_parse(line).has_value(), "the next stage can read each record");
    lines += line + '\n';
  }
  require(Json::try_parse(request_of(endpoint, conversation)).has_value(),
          "the next request is JSON");
  return lines;
}

}  // namespace

void fuzz(std::string_view input) {
  static const Endpoint endpoint = endpoint_of_program();
  require(turn_of(endpoint, {input}) == turn_of(endpoint, pieces_of(input)),
          "it does not matter where the bytes are split");
}

}  // namespace raider
