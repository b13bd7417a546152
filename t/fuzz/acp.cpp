// Both sides of an ACP agent, a line at a time: a line with a `type` is an event of the newest
// session's driver, any other is from the client. SESSION stands for that session's id.
#include "common/acp/agent.h"
#include "common/text/text.h"
#include "fuzz.h"

namespace raider {
namespace {

class Runner : public AcpRunner {
 public:
  explicit Runner(std::shared_ptr<AcpOpening> opening) : opening_(std::move(opening)) {}

  void send(const Json& command) override {
    require(is_among(command["type"].text(), {"prompt", "cancel", "mode", "answer"}),
            "a client has no other commands");
  }

 private:
  std::shared_ptr<AcpOpening> opening_;
};

}  // namespace

void fuzz(std::string_view input) {
  bool has_shown_token = false;
  std::weak_ptr<AcpOpening> newest;
  AcpHost host{.root = "/nonexistent"};
  host.accepts_token = [&](const std::string& token) { return has_shown_token = token == "t"; };
  host.open = [&](const AcpOpening& opening) {
    require(has_shown_token, "no session opens without the token");
    auto kept = std::make_shared<AcpOpening>(opening);
    newest = kept;
    return std::make_unique<Runner>(std::move(kept));
  };

  int unanswered = 0;
  std::optional<AcpAgent> agent;
  const auto send = [&](const Json& message) {
    if (!message.has("method")) require(--unanswered >= 0, "no request is answered twice");
  };
  const auto serve = [&](const RpcRequest& request) {
    ++unanswered;
    agent->on_request(request);
  };
  RpcPeer peer(send, {.on_request = serve,
                      .on_notification = [&](const auto& note) { agent->on_notification(note); },
                      .on_garbage = [](const std::string&) {}});
  Poller poller;
  agent.emplace(poller, peer, host);

  for (const std::string& line : split(input, '\n')) {
    const std::string id = newest.expired() ? "" : newest.lock()->id;
    const auto message = Json::try_parse(replace_all(line, "SESSION", id));
    if (!message) continue;
    if (!message->has("type"))
      peer.receive(*message);
    else if (!newest.expired())
      newest.lock()->on_event(*message);
  }
  agent.reset();  // before the peer
}

}  // namespace raider
