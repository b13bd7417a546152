#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string_view>

#include "common/http/message.h"
#include "common/os/poller.h"

namespace raider {

class HttpClient;

/// One request in flight. It advances while the Poller waits; destroying it aborts it.
///
/// Handlers run outside libcurl, so they may throw and start other transfers. Only `on_end` may
/// destroy its transfer.
class HttpTransfer {
 public:
  struct Handlers {
    /// The body as it arrives, whatever the status. Without it the response collects the body.
    std::function<void(std::string_view)> on_data;
    std::function<void()> on_end;
  };

  /// Throws an Error if a header holds a line break. All else ends as a fault of the response.
  HttpTransfer(HttpClient& client, HttpRequest request, Handlers handlers = {});
  HttpTransfer(const HttpTransfer&) = delete;
  HttpTransfer& operator=(const HttpTransfer&) = delete;
  ~HttpTransfer();

  [[nodiscard]] bool ended() const { return ended_; }
  /// Has the status and headers before the first `on_data`.
  [[nodiscard]] const HttpResponse& response() const;

 private:
  friend class HttpClient;
  class Exchange;

  void watch_for_stall(double seconds);
  void deliver();

  HttpClient& client_;
  Handlers handlers_;
  std::unique_ptr<Exchange> exchange_;
  Poller::Watch stall_;
  bool ended_ = false;
};

/// Keeps connections open between transfers, and must outlive them. Honours the usual proxy
/// variables, and those that name certificate authorities.
class HttpClient {
 public:
  explicit HttpClient(Poller& poller);
  HttpClient(const HttpClient&) = delete;
  HttpClient& operator=(const HttpClient&) = delete;
  ~HttpClient();

  /// Runs the Poller until the transfer has ended.
  HttpResponse fetch(HttpRequest request);

 private:
  friend class HttpTransfer;

  void watch_socket(int socket, int wanted);
  void set_timer(long milliseconds);
  void advance(int socket, int events);

  Poller& poller_;
  void* multi_;
  /// Maps libcurl's handle to its transfer.
  std::map<void*, HttpTransfer*> transfers_;
  /// Each socket has one watch for reading and one for writing.
  std::map<int, std::pair<Poller::Watch, Poller::Watch>> sockets_;
  Poller::Watch timer_;
};

}  // namespace raider
