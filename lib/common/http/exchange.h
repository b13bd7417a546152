#pragma once

#include <curl/curl.h>

#include <memory>

#include "common/http/client.h"

namespace raider {

/// A request as a libcurl handle, and the response that the handle fills in.
class HttpTransfer::Exchange {
 public:
  explicit Exchange(HttpRequest request);

  [[nodiscard]] CURL* handle() const { return handle_.get(); }
  [[nodiscard]] double stall_seconds() const { return request_.stall_seconds; }
  [[nodiscard]] double silent_seconds() const;
  [[nodiscard]] bool finished() const { return finished_; }
  HttpResponse& response() { return response_; }

  void note_progress();
  void finish(CURLcode code);
  void fail(HttpFault fault, std::string error);

 private:
  template <class Value>
  void set(CURLoption option, Value value) {
    curl_easy_setopt(handle(), option, value);
  }
  void set_headers();
  void set_body();
  void set_route();
  void set_authorities();
  void set_signature();

  std::size_t give_body(char* buffer, std::size_t room);
  bool take_header(std::string_view line);
  bool take_body(std::string_view bytes);

  using List = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;

  HttpRequest request_;
  HttpResponse response_;
  std::string signed_body_;
  std::size_t next_piece_ = 0;
  std::size_t piece_offset_ = 0;
  std::size_t received_ = 0;
  double last_progress_;
  bool finished_ = false;
  std::string error_text_ = std::string(CURL_ERROR_SIZE, '\0');
  List headers_{nullptr, curl_slist_free_all};
  List route_{nullptr, curl_slist_free_all};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle_{curl_easy_init(), curl_easy_cleanup};
};

}  // namespace raider
