// What an MCP server or an ACP client sends: one message a line.
#include <set>

#include "common/jsonrpc/peer.h"
#include "common/text/text.h"
#include "fuzz.h"

namespace raider {
namespace {

std::size_t requests_in(const Json& message) {
  std::size_t count = 0;
  for (const Json& member : message.is_array() ? message.items() : std::vector{message})
    if (member["method"].is_string() && (member["id"].is_string() || member["id"].is_number()))
      ++count;
  return count;
}

}  // namespace

void fuzz(std::string_view input) {
  std::size_t answers = 0;
  const auto send = [&](const Json& message) {
    require(message["jsonrpc"] == "2.0", "each message has the version");
    if (!message.has("method")) ++answers;
  };
  const auto serve = [](RpcPeer& peer, const RpcRequest& request) {
    if (request.method != "echo") throw RpcError::unknown_method(request.method);
    peer.reply(request.id, request.params.string("text"));
  };
  RpcPeer peer(send, {.on_request = [&](const RpcRequest& request) { serve(peer, request); },
                      .on_garbage = [](const std::string&) {}});

  constexpr std::size_t questions = 3;
  std::set<std::size_t> settled;
  for (std::size_t question = 0; question < questions; ++question)
    peer.request("ask", {}, [&settled, question](const RpcReply&) {
      require(settled.insert(question).second, "no request of ours is settled twice");
    });

  for (const std::string& line : split(input, '\n')) {
    const auto message = Json::try_parse(line);
    if (!message) continue;
    answers = 0;
    peer.receive(*message);
    require(answers == requests_in(*message), "each request, and nothing else, gets one answer");
  }
  peer.give_up_all({RpcError::internal_error, "gone"});
  require(settled.size() == questions, "each request of ours is settled");
}

}  // namespace raider
