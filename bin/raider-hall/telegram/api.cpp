#include "telegram/api.h"

#include "common/os/error.h"
#include "common/raider/keys.h"

namespace raider {

void BotApi::call(std::string_view method, const Json& parameters,
                  std::function<void(const ApiReply&)> on_reply) {
  body_ = parameters.dump();
  transfer_.emplace(client_,
                    HttpRequest{.method = "POST",
                                .url = fmt::format("{}/bot{}/{}", url_, token_, method),
                                .headers = {{"Content-Type", "application/json"}},
                                .body = {body_},
                                .total_seconds = 60},
                    HttpTransfer::Handlers{.on_end = [this, on_reply = std::move(on_reply)] {
                      const ApiReply reply = reply_from(transfer_->response());
                      const auto handle = on_reply;  // this closure dies with the transfer
                      transfer_.reset();
                      handle(reply);
                    }});
}

ApiReply BotApi::reply_from(const HttpResponse& response) const {
  if (response.fault != HttpFault::none) return {.error = response.error};
  const Json body = Json::try_parse(response.body);
  if (body["ok"].flag()) return {.result = body["result"], .status = response.status};
  const std::string said = replace_all(body["description"].text(), token_, Keys::marker);
  return {.error = fmt::format("Telegram answered {} {}", response.status, one_line(said, 300)),
          .status = response.status,
          .retry_after = body["parameters"]["retry_after"].number()};
}

}  // namespace raider
