#include "request.h"

#include "common/text/text.h"
#include "common/text/words.h"

namespace raider {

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
  return {Kind::command, text};
}

}  // namespace raider
