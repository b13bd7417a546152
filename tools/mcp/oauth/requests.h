#pragma once

#include <string>
#include <utility>
#include <vector>

#include "common/http/message.h"
#include "oauth/replies.h"

namespace raider {

using FormFields = std::vector<std::pair<std::string, std::string>>;

/// Encodes the fields for a query or a form, and leaves out those that are empty.
std::string form_text(const FormFields& fields);

/// A request for a JSON document, with the limits that hold for all of OAuth.
HttpRequest oauth_request(const std::string& url);

/// A form with which the client proves itself to a token or revocation endpoint.
class ClientPost {
 public:
  ClientPost(std::string url, const OAuthClient& client, FormFields fields);

  /// The request refers to this object, which must outlive its transfer.
  [[nodiscard]] HttpRequest request() const;

 private:
  std::string url_;
  std::string authorization_;
  std::string body_;
};

/// The JSON of a successful reply. Otherwise throws an Error with the reason that the server gave.
Json oauth_reply(const HttpResponse& response);

}  // namespace raider
