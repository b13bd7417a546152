#include "search_services.h"

#include <algorithm>

#include "common/net/url.h"
#include "common/os/environment.h"
#include "common/os/error.h"
#include "html.h"

namespace raider {
namespace {

Json json_reply(const std::string& reply) {
  const auto json = Json::try_parse(reply);
  if (!json || !json->is_object()) throw Error("the reply is no JSON object");
  return *json;
}

std::vector<Hit> hits_in(const Json& list, const char* url, const char* snippet) {
  std::vector<Hit> hits;
  for (const Json& item : list.items())
    hits.push_back({item["title"].text(), item[url].text(), item[snippet].text()});
  return hits;
}

std::vector<Hit> read_brave(const std::string& reply) {
  std::vector<Hit> hits = hits_in(json_reply(reply)["web"]["results"], "url", "description");
  for (Hit& hit : hits) hit.snippet = HtmlDocument(hit.snippet).root().text();
  return hits;
}

std::vector<Hit> read_serper(const std::string& reply) {
  return hits_in(json_reply(reply)["organic"], "link", "snippet");
}

/// Brave refuses a query of more than 50 words or 400 characters.
std::string cut_for_brave(const std::string& query) {
  std::vector<std::string> words = split(one_line(query, query.size()), ' ');
  words.resize(std::min<std::size_t>(words.size(), 50));
  return std::string(first_characters(join(words, " "), 400));
}

/// DuckDuckGo wraps a result's URL in one of its own.
std::string unwrapped(std::string_view link) {
  constexpr std::string_view wrapper = "//duckduckgo.com/l/?uddg=";
  const std::size_t at = link.find(wrapper);
  if (at == std::string_view::npos) return std::string(link);
  link.remove_prefix(at + wrapper.size());
  return percent_decode(link.substr(0, link.find('&')));
}

std::vector<Hit> read_duckduckgo(const std::string& reply) {
  std::vector<Hit> hits;
  HtmlDocument(reply).root().walk([&](HtmlNode node) {
    if (node.has_class("result__a"))
      hits.push_back({.title = node.text(), .url = unwrapped(node["href"])});
    else if (node.has_class("result__snippet") && !hits.empty())
      hits.back().snippet = node.text();
    else
      return !node.has_class("result--ad");
    return false;
  });
  if (hits.empty() && contains(reply, "anomaly-modal"))
    throw Error(
        "it takes this machine for a robot; try later, or set BRAVE_API_KEY or SERPER_API_KEY");
  return hits;
}

}  // namespace

std::vector<ServiceQuery> service_queries(const std::string& query, std::size_t count,
                                          const Keys& keys) {
  std::vector<ServiceQuery> queries;
  const auto add = [&](ServiceQuery entry, const std::string& parameters = "") {
    entry.url = get_env("RAIDER_" + upper_case(entry.service) + "_URL").value_or(entry.url);
    if (entry.url == "off") return;
    if (!parameters.empty()) entry.url += (contains(entry.url, "?") ? "&" : "?") + parameters;
    queries.push_back(std::move(entry));
  };
  if (const std::string key = keys.get("brave"); !key.empty())
    add({.service = "Brave",
         .url = "https://api.search.brave.com/res/v1/web/search",
         .headers = {{"X-Subscription-Token", key}, {"Accept", "application/json"}},
         .read = read_brave},
        fmt::format("q={}&count={}&text_decorations=0", percent_encode(cut_for_brave(query)),
                    std::min<std::size_t>(count, 20)));
  if (const std::string key = keys.get("serper"); !key.empty())
    add({.service = "Serper",
         .url = "https://google.serper.dev/search",
         .headers = {{"X-API-KEY", key}, {"Content-Type", "application/json"}},
         .body = Json::object({{"q", query}, {"num", count}}).dump(),
         .read = read_serper});
  add({.service = "DuckDuckGo",
       .url = "https://html.duckduckgo.com/html/",
       .body = "q=" + percent_encode(query),
       .read = read_duckduckgo});
  return queries;
}

}  // namespace raider
