#pragma once

#include <string>
#include <string_view>

#include "common/text/words.h"

namespace raider {

/// An http or https URL, read by the parser that will also send the request.
struct Url {
  /// The whole, in ASCII and without a default port.
  std::string text;
  std::string scheme;
  /// Lower case; an IPv6 address has no brackets.
  std::string host;
  std::string port;
  std::string path;

  /// Throws an Error that gives only the reason. Refuses a user name, and a host that another
  /// parser, such as that of the permission rules, could read differently.
  static Url parse(std::string_view text);

  /// "scheme://host:port", the port always written.
  [[nodiscard]] std::string origin() const;
};

/// Where a link or a redirect on the page `base` leads; `reference` itself if that is unclear.
std::string resolve_url(const std::string& base, std::string_view reference);

/// Decodes one value of a query or form.
std::string percent_decode(std::string_view text);

}  // namespace raider
