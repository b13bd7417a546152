#include "front/slash/resources.h"

#include "run/tool_requests.h"

namespace raider {
namespace {

constexpr std::size_t searched = 64 * KiB;

/// The arguments of read_mcp_resource for each mention.
std::vector<Json> mentions_in(std::string_view text, const Settings& settings) {
  std::vector<Json> found;
  if (settings.mcp_servers.empty()) return found;
  // What was piped in is data.
  text = text.substr(0, text.find("\n<stdin>\n"));
  // Up to the end of the word that the limit falls into.
  text = text.substr(0, text.find_first_of(" \t\r\n", first_characters(text, searched).size() - 1));
  for (const std::string& word : split(one_line(text, text.size()), ' '))
    for (const McpServer& server : settings.mcp_servers)
      if (const std::string start = '@' + server.name + ':';
          word.starts_with(start) && contains(word, "://"))
        found.push_back(
            Json::object({{"server", server.name}, {"uri", word.substr(start.size())}}));
  return found;
}

void attach(Conversation& c, const Json& mention, ExpandedPrompt& message) {
  const std::string uri = mention["uri"].text();
  const Tool* tool = with_role(c.tools.all(), "read_resource");
  if (tool == nullptr) throw Error("cannot attach '{}': its server does not run", uri);
  ToolInvocation invocation = c.invocation("resource", *tool, mention);
  if (!c.gate.allows_unasked(invocation))
    throw Error("cannot attach '{}': a rule restricts it", uri);
  const ToolResult result = call_quietly(c, invocation);
  if (!result.ok()) throw Error("cannot attach '{}': {}", uri, result.content);
  message.text += "\n\n" + reminder(fmt::format("The resource {}:\n{}", uri, result.content));
  for (const Json& image : result.images.items()) message.images.push(image);
}

}  // namespace

Prompt with_resources(Conversation& c, const std::string& text) {
  const std::vector<Json> mentions = mentions_in(text, c.settings);
  if (mentions.empty()) return {.text = text};
  return {.text = text, .render = [&c, text, mentions] {
            c.refresh_prompt_and_tools();
            ExpandedPrompt message{text};
            for (const Json& mention : mentions) attach(c, mention, message);
            return message;
          }};
}

}  // namespace raider
