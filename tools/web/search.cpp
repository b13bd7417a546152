#include "search.h"

#include <algorithm>
#include <list>
#include <map>
#include <set>

#include "common/http/client.h"
#include "common/os/error.h"

namespace raider {
namespace {

/// How long the other services may take once one has found something.
constexpr double straggler_seconds = 5;

struct Asked {
  explicit Asked(const ServiceQuery& asked) : query(asked) {}

  const ServiceQuery& query;
  std::optional<HttpTransfer> transfer;
  bool is_done = false;
  std::vector<Hit> hits;
  std::string error = "it was too slow";

  void start(HttpClient& client) {
    HttpRequest request{.method = query.body.empty() ? "GET" : "POST",
                        .url = query.url,
                        .headers = query.headers,
                        .stall_seconds = 20,
                        .total_seconds = 60,
                        .max_bytes = 2 * MiB,
                        .accepts_compression = true};
    if (!query.body.empty()) request.body = {query.body};
    try {
      transfer.emplace(client, request, HttpTransfer::Handlers{.on_end = [this] { read(); }});
    } catch (const Error& failure) {
      end(failure.what());
    }
  }

  void read() {
    const HttpResponse& response = transfer->response();
    if (response.fault != HttpFault::none) return end(response.error);
    if (!response.ok()) return end(fmt::format("HTTP status {}", response.status));
    try {
      hits = query.read(response.body);
      end("");
    } catch (const Error& failure) {
      end(failure.what());
    }
  }

  void end(std::string why) {
    error = std::move(why);
    is_done = true;
  }
};

/// Empty for what web_fetch could not read either.
std::optional<Url> url_of(const Hit& hit) {
  try {
    return Url::parse(hit.url);
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::vector<Hit> merge(const std::list<Asked>& all, const DomainFilter& filter, std::size_t limit) {
  std::multimap<std::size_t, Hit> ranked;
  for (const Asked& asked : all)
    for (std::size_t rank = 0; const Hit& hit : asked.hits) ranked.emplace(rank++, hit);
  std::vector<Hit> hits;
  std::set<std::string> seen;
  for (const auto& [rank, hit] : ranked) {
    const auto url = url_of(hit);
    if (!url || !filter.passes(url->host)) continue;
    std::string identity = url->text.substr(url->scheme.size());
    if (identity.ends_with('/')) identity.pop_back();
    if (seen.insert(identity).second) hits.push_back({hit.title, url->text, hit.snippet});
    if (hits.size() == limit) break;
  }
  return hits;
}

}  // namespace

SearchResults search(const std::vector<ServiceQuery>& queries, const DomainFilter& filter,
                     std::size_t limit) {
  Poller poller;
  HttpClient client(poller);
  std::list<Asked> all;
  for (const ServiceQuery& query : queries) all.emplace_back(query).start(client);
  const auto all_done = [&] { return std::ranges::all_of(all, &Asked::is_done); };
  const auto has_found = [](const Asked& asked) { return !asked.hits.empty(); };
  poller.wait_until([&] { return all_done() || std::ranges::any_of(all, has_found); });
  poller.wait_until(all_done, straggler_seconds);

  SearchResults results{.hits = merge(all, filter, limit)};
  for (const Asked& asked : all)
    if (!asked.error.empty())
      results.failures.push_back(fmt::format("{} failed: {}", asked.query.service, asked.error));
  return results;
}

}  // namespace raider
