#pragma once

#include "body.h"
#include "common/http/client.h"
#include "common/http/event_stream.h"
#include "endpoint.h"
#include "model.h"

namespace raider {

/// A model behind HTTP.
class RemoteModel : public Model {
 public:
  RemoteModel(Poller& poller, HttpClient& client, Endpoint endpoint, const Keys& keys)
      : poller_(poller), client_(client), endpoint_(std::move(endpoint)), keys_(keys) {}

  std::optional<Reply> reply(const Conversation& conversation, const Listener& listener) override;

 private:
  [[nodiscard]] HttpRequest request_for(Body& body) const;
  [[nodiscard]] Json parse_event(const ServerEvent& event) const;

  Poller& poller_;
  HttpClient& client_;
  Endpoint endpoint_;
  const Keys& keys_;
};

}  // namespace raider
