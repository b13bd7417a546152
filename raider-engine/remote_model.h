#pragma once

#include "common/http/client.h"
#include "model.h"

namespace raider {

/// The models behind HTTP.
class RemoteModel : public Model {
 public:
  RemoteModel(Poller& poller, const Keys& keys) : poller_(poller), keys_(keys), client_(poller) {}

  Reply reply(const Endpoint& endpoint, const Conversation& conversation,
              const Listener& listener) override;
  std::vector<std::string> list(const Endpoint& endpoint, const Listener& listener) override;

 private:
  Json get(const Endpoint& endpoint, const std::string& path, const Listener& listener);

  Poller& poller_;
  const Keys& keys_;
  HttpClient client_;
};

}  // namespace raider
