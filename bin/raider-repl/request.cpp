#include "request.h"

#include <algorithm>
#include <array>

#include "common/text/text.h"
#include "common/text/words.h"

namespace raider {
namespace {

struct OwnCommand {
  const char* name;
  Request::Kind kind;
  const char* description;
};

constexpr std::array<OwnCommand, 6> commands{{
    {"/copy", Request::Kind::copy, "copy the last answer to the clipboard"},
    {"/editor", Request::Kind::edit_draft, "write the prompt in your editor"},
    {"/expand", Request::Kind::expand, "show what was folded last"},
    {"/queue", Request::Kind::follow_up, "send the rest of the line when the turn has ended"},
    {"/setup", Request::Kind::set_up, "choose a provider, a model and a mode"},
    {"/quit", Request::Kind::quit, "leave"},
}};

}  // namespace

Request Request::parse(std::string_view line) {
  const std::string text(trim(line));
  if (is_among(lower_case(text), {"/quit", "/exit", ":q", "quit", "exit"})) return {Kind::quit};
  if (text.size() > 1 && line.starts_with('!'))
    return {Kind::shell, std::string(trim(text.substr(1)))};
  if (text.size() > 1 && line.starts_with('?'))
    return {Kind::shell_shown, std::string(trim(text.substr(1)))};

  const std::string_view word = slash_word(line);
  if (word.empty()) {
    const bool is_indented_block = contains(text, "\n") && !contains("!?/", text.substr(0, 1));
    return {Kind::prompt, is_indented_block ? std::string(line) : text};
  }
  const std::string rest(trim(text.substr(word.size())));
  if (word == "/memory" && parse_integer(rest)) return {Kind::edit_memory, rest};
  if (word == "/queue")
    return {Kind::follow_up, rest.empty() ? "" : std::string(line.substr(word.size() + 1))};
  const auto* own = std::ranges::find(commands, text, &OwnCommand::name);
  return {own != commands.end() ? own->kind : Kind::command, text};
}

std::vector<Choice> own_commands() {
  std::vector<Choice> choices;
  choices.reserve(commands.size());
  for (const OwnCommand& command : commands)
    choices.push_back({command.name, command.description, command.name});
  return choices;
}

}  // namespace raider
