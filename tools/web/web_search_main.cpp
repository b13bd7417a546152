// raider-tool-web_search: asks the search services.
#include <algorithm>

#include "common/tool/tool.h"
#include "search.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "web_search",
  "description": "Search the web.",
  "parameters": {"type": "object", "required": ["query"], "properties": {
    "query": {"type": "string"},
    "limit": {"type": "integer", "default": 8},
    "allowed_domains": {"type": "array", "items": {"type": "string"}},
    "blocked_domains": {"type": "array", "items": {"type": "string"}}}},
  "effect": "network", "concurrent": true, "keys": ["brave", "serper"],
  "unlisted": ["limit", "allowed_domains", "blocked_domains"],
  "claude": {"names": ["WebSearch"]},
  "aliases": {"names": ["google_web_search"], "arguments": {"num_results": "limit"}}
})";

constexpr std::size_t max_hits = 50;
constexpr std::size_t max_query_size = 2000;

ToolResult web_search(const ToolCall& call) {
  const Keys keys = Keys::from_environment();
  const std::string query(trim(call.arguments.text("query")));
  if (query.empty() || query.size() > max_query_size)
    throw Error("the query must have 1 to {} bytes", max_query_size);
  const std::size_t limit = std::clamp<std::size_t>(call.arguments.count("limit", 8), 1, max_hits);
  const DomainFilter filter(call.arguments.json()["allowed_domains"].strings(),
                            call.arguments.json()["blocked_domains"].strings());
  // Not every service honours site:, so more are asked for than will pass.
  const auto queries = service_queries(
      query + filter.operators(), filter.empty() ? limit : std::min(3 * limit, max_hits), keys);
  if (queries.empty()) throw Error("every search service is turned off");

  const auto [hits, failures] = search(queries, filter, limit);
  const bool all_failed = failures.size() == queries.size();
  std::vector<std::string> lines;
  for (std::size_t number = 0; const Hit& hit : hits) {
    lines.push_back(fmt::format("[{}] {}\n    {}", ++number, one_line(hit.title, 200), hit.url));
    if (const std::string snippet = one_line(hit.snippet, 500); !snippet.empty())
      lines.push_back("    " + snippet);
  }
  if (hits.empty() && !all_failed) lines.emplace_back("No results.");
  lines.insert(lines.end(), failures.begin(), failures.end());
  ToolResult result{.content = join(lines, "\n"), .failed = all_failed};
  keys.redact(result.content);
  return result;
}

}  // namespace

int main(int argc, char** argv) { return tool_main(argc, argv, {description, web_search}); }
