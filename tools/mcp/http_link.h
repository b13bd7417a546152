#pragma once

#include <list>

#include "entry.h"
#include "http_headers.h"
#include "http_stream.h"
#include "oauth/bearer_token.h"

namespace raider {

/// A server behind the streamable HTTP transport: a POST for each message that we send.
class HttpLink : public Link {
 public:
  /// Throws an Error if the server's stored login is damaged.
  HttpLink(LinkHost& host, const ServerEntry& entry, Handlers handlers);

  RpcPeer& peer() override { return peer_; }
  void close(bool is_patient) override;
  [[nodiscard]] bool is_closed() const override;
  void speak(const std::string& revision) override { revision_ = revision; }
  void listen() override { wants_stream_ = true; }
  void admit_tool(const std::string& name, const Json& schema) override;

 private:
  /// A message on its way, or the standing GET, through all its redirects and resumptions.
  struct Trip {
    std::string method;
    Json message;
    std::string body;
    std::string last_event;
    double retry_seconds = 1;
    int redirects = 0;
    bool is_unwanted = false;
    /// The access token that it last carried. It waits for a new one at most once.
    std::string token;
    bool has_renewed = false;
    bool awaits_token = false;
    std::optional<HttpStream> stream;
    Poller::Watch delay;

    /// The id of our request; 0 for any other message.
    [[nodiscard]] std::int64_t id() const;
  };

  void send(const Json& message);
  void set_out(const std::string& method, const Json& message = {});
  void travel(Trip& trip);
  [[nodiscard]] HttpRequest request_for(const Trip& trip) const;
  void arrive(Trip& trip);
  bool handles_refusal(Trip& trip);
  void await_token(Trip& trip);
  void go_on_with_token(const std::optional<RpcError>& failure);
  bool follows_redirect(Trip& trip);
  bool resumes(Trip& trip);
  void finish(Trip& trip, const RpcError& error);
  void drop(std::int64_t id);
  [[nodiscard]] bool is_stateless() const;

  LinkHost& host_;
  std::function<void(const RpcError&)> on_lost_;
  std::string url_;
  HttpHeaders headers_;
  /// There is none if the entry brings its own Authorization.
  std::optional<BearerToken> token_;
  std::string revision_;
  std::string session_;
  std::map<std::string, std::vector<MirroredArgument>> mirrored_;
  RpcPeer peer_;
  std::list<Trip> trips_;
  /// What must not overtake `notifications/initialized`, while that is on its way.
  std::optional<std::vector<Json>> held_;
  bool wants_stream_ = false;
  bool closing_ = false;
  Poller::Watch sweep_;
};

}  // namespace raider
