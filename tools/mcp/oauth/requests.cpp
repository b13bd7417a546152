#include "oauth/requests.h"

#include "common/digest/digest.h"
#include "common/os/error.h"

namespace raider {
namespace {

constexpr double request_seconds = 20;
constexpr std::size_t max_reply_size = MiB;

}  // namespace

std::string form_text(const FormFields& fields) {
  std::vector<std::string> pairs;
  for (const auto& [name, value] : fields)
    if (!value.empty()) pairs.push_back(name + '=' + percent_encode(value));
  return join(pairs, "&");
}

HttpRequest oauth_request(const std::string& url) {
  return {.url = url,
          .headers = {{"Accept", "application/json"}},
          .total_seconds = request_seconds,
          .max_bytes = max_reply_size};
}

ClientPost::ClientPost(std::string url, const OAuthClient& client, FormFields fields)
    : url_(std::move(url)) {
  if (client.auth_method == "client_secret_basic")
    authorization_ =
        "Basic " + to_base64(percent_encode(client.id) + ':' + percent_encode(client.secret));
  else
    fields.emplace_back("client_id", client.id);
  if (client.auth_method == "client_secret_post")
    fields.emplace_back("client_secret", client.secret);
  body_ = form_text(fields);
}

HttpRequest ClientPost::request() const {
  HttpRequest request = oauth_request(url_);
  request.method = "POST";
  request.body = {body_};
  request.headers.emplace_back("Content-Type", "application/x-www-form-urlencoded");
  if (!authorization_.empty()) request.headers.emplace_back("Authorization", authorization_);
  return request;
}

Json oauth_reply(const HttpResponse& response) {
  if (response.fault != HttpFault::none) throw Error("{}", response.error);
  Json reply = Json::try_parse(without_bom(response.body)).value_or(Json());
  // Some servers, GitHub's among them, report an error with the status 200.
  if (const std::string said = oauth_error_text(reply); !said.empty()) throw Error("{}", said);
  if (!response.has_success_status()) throw Error("HTTP {}", response.status);
  if (!reply.is_object()) throw Error("its reply is no JSON object");
  return reply;
}

}  // namespace raider
