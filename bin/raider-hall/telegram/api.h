#pragma once

#include <optional>

#include "common/http/client.h"
#include "common/json/json.h"

namespace raider {

struct ApiReply {
  Json result;
  /// Empty on success. It never holds the token.
  std::string error;
  /// 0 if no reply came.
  int status = 0;
  double retry_after = 0;
};

/// Calls the Bot API, one method at a time.
class BotApi {
 public:
  BotApi(HttpClient& client, std::string url, std::string token)
      : client_(client), url_(std::move(url)), token_(std::move(token)) {}

  /// `on_reply` may make the next call.
  void call(std::string_view method, const Json& parameters,
            std::function<void(const ApiReply&)> on_reply);
  void abort() { transfer_.reset(); }

 private:
  [[nodiscard]] ApiReply reply_from(const HttpResponse& response) const;

  HttpClient& client_;
  std::string url_;
  std::string token_;
  std::string body_;
  std::optional<HttpTransfer> transfer_;
};

}  // namespace raider
