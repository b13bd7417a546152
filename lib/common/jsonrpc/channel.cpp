#include "common/jsonrpc/channel.h"

namespace raider {

RpcChannel::RpcChannel(Poller& poller, Fd in, Fd out, Handlers handlers,
                       std::function<void()> on_end)
    : RpcPeer([this](const Json& message) { writer_.send(message); }, std::move(handlers)),
      writer_(poller, std::move(out)),
      reader_(poller, std::move(in),
              {.on_record = [this](const Json& message) { receive(message); },
               .on_malformed = [this](const std::string& problem) { receive_garbage(problem); },
               .on_end = std::move(on_end),
               .parse = Json::parse}) {}

}  // namespace raider
