#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/text/text.h"

namespace raider {

using HttpHeaders = std::vector<std::pair<std::string, std::string>>;

/// What it takes to sign a request for Amazon Web Services.
struct AwsSigner {
  std::string region;
  std::string service;
  std::string key_id;
  std::string secret;
};

struct HttpRequest {
  std::string method = "GET";
  /// The scheme must be http or https.
  std::string url;
  HttpHeaders headers;
  /// Sent one after the other, never joined. The bytes must outlive the transfer.
  std::vector<std::string_view> body;
  /// How long no byte may move in either direction.
  double stall_seconds = 60;
  /// This limits the whole transfer; 0 is no limit.
  double total_seconds = 0;
  /// A host that is not connected by then counts as unreachable; 0 is no limit of its own.
  double connect_seconds = 0;
  /// This limits the response's body, after decompression.
  std::size_t max_bytes = 16 * MiB;
  /// An IP address to connect to, whatever the host's name resolves to. No proxy is used then.
  std::string pinned_address;
  /// If set, this proxy replaces the one that the environment names.
  std::string proxy;
  /// Followed redirects get the same headers, so leave this at 0 where one holds a secret.
  int max_redirects = 0;
  bool accepts_compression = false;
  std::optional<AwsSigner> aws;
};

enum class HttpFault { none, bad_url, unreachable, tls, timed_out, too_large, broken };

struct HttpResponse {
  /// 0 until the head has arrived.
  int status = 0;
  /// Names are in lower case. Of a repeated header, the last counts.
  std::map<std::string, std::string> headers;
  /// Whatever no `on_data` handler took.
  std::string body;
  /// Where a redirect that was not followed points, as an absolute URL.
  std::string redirect;
  /// Why the transfer did not finish. An error status is no fault.
  HttpFault fault = HttpFault::none;
  /// The fault in words. It may name the host, but no other part of the URL.
  std::string error;

  [[nodiscard]] bool has_success_status() const { return status >= 200 && status < 300; }
  [[nodiscard]] bool ok() const { return fault == HttpFault::none && has_success_status(); }
  /// Empty if there is none.
  [[nodiscard]] std::string header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
  }
};

}  // namespace raider
