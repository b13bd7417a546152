#include "tool_search.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t max_described = 5;
constexpr std::size_t max_described_size = 16 * KiB;
constexpr std::size_t max_named = 40;
constexpr std::size_t max_query_words = 50;
constexpr double name_weight = 3;
constexpr double exact_name_score = 1e6;

/// Splits at punctuation and inside camelCase, and drops a plural's "s".
std::set<std::string> words_in(std::string_view text) {
  std::string spaced;
  unsigned char last = 0;
  for (const unsigned char c : text) {
    if (std::isupper(c) != 0 && std::islower(last) != 0) spaced += ' ';
    spaced += std::isalnum(c) != 0 || c >= 0x80 ? static_cast<char>(std::tolower(c)) : ' ';
    last = c;
  }
  std::set<std::string> words;
  for (std::string& word : split(spaced, ' ')) {
    if (word.size() > 3 && word.ends_with('s')) word.pop_back();
    words.insert(std::move(word));
  }
  return words;
}

struct Candidate {
  Json tool;
  std::string name;
  std::set<std::string> name_words;
  std::set<std::string> description_words;
  double score = 0;

  [[nodiscard]] double weight_of(const std::string& word) const {
    return name_words.contains(word) ? name_weight : (description_words.contains(word) ? 1 : 0);
  }
};

/// A word counts for more the fewer tools have it. Of equals, the one with the shorter name wins.
std::vector<Candidate> ranked(const std::vector<Json>& tools, std::string_view query) {
  const std::vector<std::string> names = split(replace_all(query, ",", " "), ' ');
  std::vector<Candidate> all;
  all.reserve(tools.size());
  for (const Json& tool : tools)
    all.push_back({tool, tool["name"].text(),
                   words_in(tool["name"].text().substr(std::string_view("mcp__").size())),
                   words_in(tool["description"].text()),
                   is_among(tool["name"].text(), names) ? exact_name_score : 0});
  // Whole names ask for just those tools.
  const bool is_by_name = std::ranges::any_of(all, [](const auto& one) { return one.score > 0; });
  std::size_t count = 0;
  for (const std::string& word : words_in(is_by_name ? "" : query)) {
    if (++count > max_query_words) break;
    const auto holders =
        std::ranges::count_if(all, [&](const auto& one) { return one.weight_of(word) > 0; });
    const double rarity =
        std::log(1 + (static_cast<double>(all.size()) / static_cast<double>(1 + holders)));
    for (Candidate& one : all) one.score += rarity * one.weight_of(word);
  }
  std::erase_if(all, [](const Candidate& one) { return one.score == 0; });
  std::ranges::sort(all, {}, [](const Candidate& one) {
    return std::tuple(-one.score, one.name.size(), std::string_view(one.name));
  });
  return all;
}

}  // namespace

std::vector<Json> search_tools() {
  std::vector<Json> tools = Json::parse(R"json([
    {"name": "find_mcp_tools", "role": "find_tools",
     "description": "Find tools of the MCP servers, and get their parameters. They are too many to be listed here. Then use call_mcp_tool.",
     "parameters": {"type": "object", "required": ["query"], "properties": {
       "query": {"type": "string", "description": "Keywords for what you want to do, or whole tool names"}}},
     "claude": {"names": ["ToolSearch"]}},
    {"name": "call_mcp_tool", "role": "call_found_tool",
     "description": "Call a tool that find_mcp_tools has described.",
     "parameters": {"type": "object", "required": ["name"], "properties": {
       "name": {"type": "string"}, "arguments": {"type": "object", "additionalProperties": true}}}}
  ])json")
                                .items();
  for (Json& tool : tools)
    tool.set("effect", "none").set("concurrent", true).set("server", "*").set("group", "deferred");
  return tools;
}

Content find_tools(const std::vector<Json>& tools, std::string_view query) {
  const std::vector<Candidate> found = ranked(tools, query);
  if (found.empty())
    return {.text = fmt::format("None of the {} tools fits. Try other words, or a server's name.",
                                tools.size())};
  Content content;
  std::vector<std::string> others;
  std::size_t described = 0;
  for (const Candidate& one : found) {
    const Json& tool = one.tool;
    if (described < max_described && content.text.size() < max_described_size) {
      content.add_line(fmt::format("{}: {}\nparameters: {}\n", tool["name"].text(),
                                   tool["description"].text(), tool["parameters"].dump()));
      ++described;
    } else if (others.size() < max_named) {
      others.push_back(tool["name"].text());
    }
  }
  if (!others.empty())
    content.add_line(fmt::format("{} more fit, the best of them being: {}",
                                 found.size() - described, join(others, ", ")));
  return content;
}

}  // namespace raider
