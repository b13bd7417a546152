#include "credentials.h"

#include <algorithm>
#include <cctype>

#include "common/os/capture.h"
#include "common/os/environment.h"
#include "common/os/error.h"

namespace raider {
namespace {

constexpr std::string_view bearer = "Bearer ";

/// The key may be what `aws configure export-credentials` prints; without one, AWS's variables
/// count.
Json aws_credentials(const Endpoint& endpoint) {
  if (endpoint.engine.aws_service.empty() || endpoint.options.keyless) return {};
  if (!endpoint.key.empty()) return Json::try_parse(endpoint.key).value_or(Json());
  return Json::object({{"AccessKeyId", get_env("AWS_ACCESS_KEY_ID")},
                       {"SecretAccessKey", get_env("AWS_SECRET_ACCESS_KEY")},
                       {"SessionToken", get_env("AWS_SESSION_TOKEN")}});
}

void sign(HttpRequest& request, const Endpoint& endpoint, const Json& credentials) {
  request.aws = {.region = endpoint.filled("{region}"),
                 .service = std::string(endpoint.engine.aws_service),
                 .key_id = credentials["AccessKeyId"].text(),
                 .secret = credentials["SecretAccessKey"].text()};
  if (const std::string token = credentials["SessionToken"].text(); !token.empty())
    request.headers.emplace_back("x-amz-security-token", token);
}

void add_key(HttpHeaders& headers, const Endpoint& endpoint) {
  const std::string& key = endpoint.key;
  const std::string_view header = endpoint.engine.key_header;
  if (key.empty() || header.empty()) return;
  const bool is_marked = key.starts_with(bearer);
  // Azure takes a key in a header of its own, and a JSON Web Token as a bearer.
  const bool is_token =
      is_marked || header == "Authorization" || (header == "api-key" && key.starts_with("eyJ"));
  // Gateways are set up for Claude Code, which sends its helper's key in both ways.
  const bool is_both = header == "x-api-key" && !endpoint.options.api_key_command.empty() &&
                       !endpoint.options.url.empty();
  if (!is_token) headers.emplace_back(header, key);
  if (is_token || is_both)
    headers.emplace_back("Authorization", is_marked ? key : std::string(bearer) + key);
}

void add_users_header(HttpHeaders& headers, const std::string& name, const Json& value) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.';
  };
  if (name.empty() || !std::ranges::all_of(name, is_plain))
    throw Error("the option 'headers' has a name that no header can have: '{}'",
                one_line(name, 24));
  std::string text = value.is_string() ? value.text() : value.dump();
  const auto ours = std::ranges::find(headers, lower_case(name),
                                      [](const auto& header) { return lower_case(header.first); });
  if (ours != headers.end()) {
    if (ours->first == "anthropic-beta") text += "," + ours->second;
    headers.erase(ours);
  }
  if (!value.is_null()) headers.emplace_back(name, trim(text));
}

}  // namespace

std::string run_key_command(const std::string& command) {
  const Captured result = capture({.argv = {"/bin/sh", "-c", command}}, "", {.bytes = 64 * KiB});
  if (!result.ok()) throw Error("the api_key_command {}", result.problem());
  if (trim(result.out).empty()) throw Error("the api_key_command printed no key");
  return std::string(trim(result.out));
}

std::vector<std::string> secrets_in(const std::string& key) {
  if (const auto aws = Json::try_parse(key); aws && aws->is_object())
    return {(*aws)["SecretAccessKey"].text(), (*aws)["SessionToken"].text()};
  return {key.substr(key.starts_with(bearer) ? bearer.size() : 0)};
}

void authorize(HttpRequest& request, const Endpoint& endpoint) {
  const EngineOptions& options = endpoint.options;
  if (const Json credentials = aws_credentials(endpoint); credentials.has("AccessKeyId"))
    sign(request, endpoint, credentials);
  else if (!endpoint.key.empty())
    add_key(request.headers, endpoint);
  else if (endpoint.engine.needs_key && options.url.empty() && !options.keyless &&
           options.headers.empty() && options.api_key_command.empty())
    throw Error("no API key for '{}'\nhint: set {}, or choose another engine with -e",
                endpoint.engine.name, endpoint.key_source());
  for (const auto& [name, value] : options.headers.members())
    add_users_header(request.headers, name, value);
}

}  // namespace raider
