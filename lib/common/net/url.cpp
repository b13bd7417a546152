#include "common/net/url.h"

#include <curl/curl.h>

#include <algorithm>
#include <memory>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_url_size = 16 * KiB;

using Owned = std::unique_ptr<char, decltype(&curl_free)>;

class Parser {
 public:
  /// A second text is relative to the first.
  CURLUcode read(const std::string& text) {
    return curl_url_set(handle_.get(), CURLUPART_URL, text.c_str(), 0);
  }

  [[nodiscard]] std::string get(CURLUPart part, unsigned flags = 0) const {
    char* text = nullptr;
    curl_url_get(handle_.get(), part, &text, flags);
    return text == nullptr ? "" : Owned(text, curl_free).get();
  }

 private:
  std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> handle_{curl_url(), curl_url_cleanup};
};

/// People and pages write spaces and accents as they are.
std::string in_ascii(std::string_view text) {
  std::string result;
  for (const unsigned char byte : trim(text))
    result += byte > ' ' && byte < 0x7f ? std::string(1, byte) : fmt::format("%{:02X}", byte);
  return result;
}

}  // namespace

Url Url::parse(std::string_view text) {
  if (text.size() > max_url_size) throw Error("it is longer than {}", size_text(max_url_size));
  const std::string ascii = in_ascii(text);
  const std::size_t slashes = ascii.find("://");
  const std::string scheme = lower_case(ascii.substr(0, slashes));
  if (slashes == std::string::npos || !is_among(scheme, {"http", "https"}))
    throw Error("it does not start with http:// or https://");
  const std::size_t start = slashes + 3;
  const std::string authority = ascii.substr(start, ascii.find_first_of("/?#", start) - start);
  if (authority.empty()) throw Error("it has no host");
  if (contains(authority, "@")) throw Error("it holds a user name or password");
  if (lower_case(authority).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-._:[]") !=
      std::string::npos)
    throw Error("its host is not plain ASCII (an international name needs its xn-- form)");
  Parser parser;
  if (const CURLUcode code = parser.read(ascii))
    throw Error("{}", lower_case(curl_url_strerror(code)));
  std::string host = lower_case(parser.get(CURLUPART_HOST));
  if (host.starts_with('[')) host = host.substr(1, host.size() - 2);
  return {.text = parser.get(CURLUPART_URL, CURLU_NO_DEFAULT_PORT),
          .scheme = scheme,
          .host = host,
          .port = parser.get(CURLUPART_PORT, CURLU_DEFAULT_PORT),
          .path = parser.get(CURLUPART_PATH)};
}

std::string Url::origin() const {
  return fmt::format("{}://{}:{}", scheme, contains(host, ":") ? "[" + host + "]" : host, port);
}

std::string resolve_url(const std::string& base, std::string_view reference) {
  std::string ascii = in_ascii(reference);
  const std::size_t mark = ascii.find_first_of(":/?#");
  if (mark != std::string::npos && ascii[mark] == ':') return ascii;
  if (ascii.empty() || ascii.starts_with('#')) return base.substr(0, base.find('#')) + ascii;
  Parser parser;
  if (parser.read(base) != CURLUE_OK || parser.read(ascii) != CURLUE_OK) return ascii;
  return parser.get(CURLUPART_URL);
}

std::string percent_decode(std::string_view text) {
  return Owned(curl_easy_unescape(nullptr, std::string(text).c_str(), 0, nullptr), curl_free).get();
}

}  // namespace raider
