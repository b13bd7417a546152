#include "common/http/client.h"

#include "common/http/exchange.h"
#include "common/os/error.h"

namespace raider {

HttpTransfer::HttpTransfer(HttpClient& client, HttpRequest request, Handlers handlers)
    : client_(client),
      handlers_(std::move(handlers)),
      exchange_(std::make_unique<Exchange>(std::move(request))) {
  if (const CURLMcode code = curl_multi_add_handle(client_.multi_, exchange_->handle()))
    throw Error("cannot start a request: {}", curl_multi_strerror(code));
  client_.transfers_[exchange_->handle()] = this;
  watch_for_stall(exchange_->stall_seconds());
}

HttpTransfer::~HttpTransfer() {
  curl_multi_remove_handle(client_.multi_, exchange_->handle());
  client_.transfers_.erase(exchange_->handle());
}

const HttpResponse& HttpTransfer::response() const { return exchange_->response(); }

void HttpTransfer::watch_for_stall(double seconds) {
  stall_ = client_.poller_.after(seconds, [this] {
    const double limit = exchange_->stall_seconds();
    if (const double left = limit - exchange_->silent_seconds(); left > 0) {
      watch_for_stall(left);
      return;
    }
    exchange_->fail(HttpFault::timed_out, fmt::format("nothing came for {} s", limit));
    deliver();
  });
}

void HttpTransfer::deliver() {
  std::string& body = exchange_->response().body;
  if (handlers_.on_data && !body.empty()) {
    handlers_.on_data(std::exchange(body, {}));
    exchange_->note_progress();  // a slow handler is no stall of the server's
  }
  if (!exchange_->finished() || std::exchange(ended_, true)) return;
  stall_.reset();
  curl_multi_remove_handle(client_.multi_, exchange_->handle());
  if (const auto on_end = std::move(handlers_.on_end)) on_end();
}

HttpClient::HttpClient(Poller& poller) : poller_(poller) {
  curl_global_init(CURL_GLOBAL_DEFAULT);
  multi_ = curl_multi_init();
  if (multi_ == nullptr) throw Error("cannot start libcurl");
  const auto on_socket = +[](CURL*, curl_socket_t socket, int wanted, HttpClient* self, void*) {
    self->watch_socket(socket, wanted);
    return 0;
  };
  const auto on_timer = +[](CURLM*, long milliseconds, HttpClient* self) {
    self->set_timer(milliseconds);
    return 0;
  };
  curl_multi_setopt(multi_, CURLMOPT_SOCKETDATA, this);
  curl_multi_setopt(multi_, CURLMOPT_SOCKETFUNCTION, on_socket);
  curl_multi_setopt(multi_, CURLMOPT_TIMERDATA, this);
  curl_multi_setopt(multi_, CURLMOPT_TIMERFUNCTION, on_timer);
}

HttpClient::~HttpClient() { curl_multi_cleanup(multi_); }

HttpResponse HttpClient::fetch(HttpRequest request) {
  const HttpTransfer transfer(*this, std::move(request));
  poller_.wait_until([&] { return transfer.ended(); });
  return std::move(transfer.exchange_->response());
}

void HttpClient::watch_socket(int socket, int wanted) {
  sockets_.erase(socket);
  if ((wanted & CURL_POLL_IN) != 0)
    sockets_[socket].first =
        poller_.on_readable(socket, [this, socket] { advance(socket, CURL_CSELECT_IN); });
  if ((wanted & CURL_POLL_OUT) != 0)
    sockets_[socket].second =
        poller_.on_writable(socket, [this, socket] { advance(socket, CURL_CSELECT_OUT); });
}

void HttpClient::set_timer(long milliseconds) {
  timer_.reset();
  if (milliseconds >= 0)
    timer_ = poller_.after(milliseconds / 1000.0, [this] { advance(CURL_SOCKET_TIMEOUT, 0); });
}

void HttpClient::advance(int socket, int events) {
  int count = 0;
  curl_multi_socket_action(multi_, socket, events, &count);
  while (const CURLMsg* done = curl_multi_info_read(multi_, &count))
    transfers_.at(done->easy_handle)->exchange_->finish(done->data.result);
  // Looked up anew each time, since a handler may add and remove transfers.
  for (auto next = transfers_.begin(); next != transfers_.end();) {
    const auto [handle, transfer] = *next;
    transfer->deliver();
    next = transfers_.upper_bound(handle);
  }
}

}  // namespace raider
