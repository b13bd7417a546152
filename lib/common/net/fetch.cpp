#include "common/net/fetch.h"

#include <algorithm>
#include <map>

#include "common/http/client.h"
#include "common/net/address.h"
#include "common/net/resolve.h"
#include "common/os/clock.h"
#include "common/os/error.h"

namespace raider {
namespace {

using End = Fetched::End;

/// How long an address may take to connect while another is left to try.
constexpr double patience_seconds = 3;

bool is_redirect(const HttpResponse& response) {
  const int status = response.status;
  return (status == 301 || status == 302 || status == 303 || status == 307 || status == 308) &&
         !response.header("location").empty();
}

class Fetch {
 public:
  Fetch(const FetchRules& rules, Fetched& result) : rules_(rules), result_(result) {}

  End run() {
    while (true) {
      const std::string host = result_.url.host;
      std::vector<std::string>& addresses = addresses_[host];
      if (addresses.empty()) addresses = resolve_host(host, seconds_left());
      if (const auto refusal =
              address_refusal(host, addresses, rules_.releases(host), rules_.way_out))
        return stop(End::refused, *refusal);
      request(addresses);
      if (!is_redirect(result_.response)) return judge_response();
      if (const auto end = follow()) return *end;
    }
  }

 private:
  End stop(End end, std::string error) {
    result_.error = std::move(error);
    return end;
  }

  /// Never 0, which would be no limit.
  [[nodiscard]] double seconds_left() const {
    return std::max(deadline_ - steady_seconds(), 0.001);
  }

  void request(const std::vector<std::string>& addresses) {
    for (const std::string& address : addresses) {
      result_.response =
          client_.fetch({.url = result_.url.text,
                         .headers = rules_.headers,
                         .stall_seconds = rules_.stall_seconds,
                         .total_seconds = seconds_left(),
                         .connect_seconds = address == addresses.back() ? 0 : patience_seconds,
                         .max_bytes = rules_.max_bytes,
                         .pinned_address = address,
                         .accepts_compression = rules_.accepts_compression});
      if (result_.response.fault == HttpFault::unreachable) continue;
      result_.address = address;
      return;
    }
  }

  End judge_response() {
    const HttpResponse& response = result_.response;
    if (response.fault == HttpFault::none) return End::answered;
    if (response.fault == HttpFault::too_large && !response.body.empty())
      return stop(End::too_large, response.error);
    if (response.fault == HttpFault::timed_out && seconds_left() < 0.1)
      return stop(End::failed, fmt::format("no complete answer within {} seconds", rules_.seconds));
    return stop(End::failed, response.error);
  }

  /// Empty if there is a next hop.
  std::optional<End> follow() {
    result_.location = resolve_url(result_.url.text, result_.response.header("location"));
    const std::string subject =
        fmt::format("the redirect to '{}'", one_line(result_.location, 200));
    Url next;
    try {
      next = Url::parse(result_.location);
    } catch (const Error& error) {
      return stop(End::diverted, fmt::format("refused {}: {}", subject, error.what()));
    }
    if (!rules_.follows(result_.url, next))
      return stop(End::diverted, fmt::format("refused {}: it leads to another origin", subject));
    if (result_.redirects.size() == rules_.max_redirects)
      return stop(End::failed, fmt::format("more than {} redirects", rules_.max_redirects));
    result_.location.clear();
    result_.redirects.push_back(next.text);
    result_.url = std::move(next);
    return std::nullopt;
  }

  const FetchRules& rules_;
  Fetched& result_;
  const double deadline_ = steady_seconds() + rules_.seconds;
  std::map<std::string, std::vector<std::string>> addresses_;
  Poller poller_;
  HttpClient client_{poller_};
};

}  // namespace

Fetched checked_fetch(const Url& url, const FetchRules& rules) {
  Fetched result{.url = url};
  try {
    result.end = Fetch(rules, result).run();
  } catch (const Error& error) {
    result.error = error.what();
  }
  return result;
}

}  // namespace raider
