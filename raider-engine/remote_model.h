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
  std::vector<ListedModel> list(const Endpoint& endpoint, const Listener& listener) override;
  /// Fills in what only the server knows: the model if none is named, and the window of one that
  /// our data lacks. A server that does not tell leaves the defaults.
  void complete_endpoint(Endpoint& endpoint, const Listener& listener);

 private:
  void learn_from_list(Endpoint& endpoint, const Listener& listener);
  Json fetch(const Endpoint& endpoint, HttpRequest request, const Listener& listener);

  Poller& poller_;
  const Keys& keys_;
  HttpClient client_;
};

}  // namespace raider
