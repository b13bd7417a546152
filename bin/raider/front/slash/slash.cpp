#include "front/slash/slash.h"

#include <algorithm>

#include "common/text/words.h"
#include "front/slash/builtins.h"
#include "front/slash/resources.h"
#include "run/skills.h"

namespace raider {
namespace {

Json row(std::string_view name, std::string_view description, std::string_view hint) {
  Json json = Json::object({{"name", name}, {"description", description}});
  return json.set_if_any("hint", hint);
}

}  // namespace

SlashResult interpret(Conversation& c, const std::string& line, bool in_repl) {
  const std::string word(slash_word(line));
  if (word.empty()) return with_resources(c, line);
  const std::string name = word.substr(1);
  const std::string rest(trim(std::string_view(line).substr(word.size())));

  if (const Skill* skill = c.context->find_skill(name, Caller::user))
    return Prompt{
        .render = [&c, skill,
                   rest] { return ExpandedPrompt{load_skill(c, *skill, rest, Caller::user)}; },
        .model = model_for(skill->model, c.settings)};
  const std::vector<Builtin>& builtins = builtin_commands();
  if (const auto builtin = std::ranges::find(builtins, name, &Builtin::name);
      builtin != builtins.end()) {
    if (builtin->needs_repl && !in_repl) throw UsageError("'{}' works only in the REPL", word);
    return builtin->run(c, rest);
  }
  if (name.starts_with("mcp__"))
    for (const Json& prompt : refreshed_mcp(c)["prompts"].items())
      if (prompt["name"].text() == name)
        return Prompt{.render = [&c, name, rest] {
          const Json rendered = c.stages.mcp.render_prompt(name, rest);
          return ExpandedPrompt{rendered["content"].text(), rendered["images"]};
        }};
  throw UsageError(
      "unknown command '{}'\nhint: /help lists them; a space in front makes it a prompt", word);
}

SlashReply reply_in(SlashResult result) {
  auto* text = std::get_if<std::string>(&result);
  SlashReply reply =
      text != nullptr ? SlashReply{std::move(*text)} : std::get<SlashReply>(std::move(result));
  reply.text.erase(reply.text.find_last_not_of('\n') + 1);
  reply.text.erase(0, reply.text.find_first_not_of('\n'));
  return reply;
}

Json list_commands(const Conversation& c) {
  Json rows = Json::array();
  for (const Builtin& builtin : builtin_commands())
    if (c.context->find_skill(builtin.name, Caller::user) == nullptr)
      rows.push(row(builtin.name, builtin.description, builtin.hint));
  for (const Skill& skill : c.context->commands())
    rows.push(row(skill.name, skill.description, skill.argument_hint));
  for (const Json& prompt : c.stages.mcp.listed()["prompts"].items())
    rows.push(row(prompt["name"].text(), prompt["description"].text(), ""));
  return rows;
}

}  // namespace raider
