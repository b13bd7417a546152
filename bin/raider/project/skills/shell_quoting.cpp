#include "project/skills/shell_quoting.h"

#include <algorithm>
#include <cctype>

#include "common/os/error.h"
#include "common/os/paths.h"
#include "common/text/text.h"
#include "common/text/words.h"

namespace raider {
namespace {

constexpr std::string_view separators = ";&|(`\n";

enum class Quoting { none, single_quotes, double_quotes, unsure, here_document };

/// How bash would read whatever comes after a text.
struct Position {
  Quoting quoting = Quoting::none;
  /// The simple command that is under way.
  std::string_view command;
};

bool is_name_character(unsigned char c) { return std::isalnum(c) != 0 || c == '_'; }

/// Whether `text` is a name and then `end`.
bool starts_with_name(std::string_view text, char end) {
  const std::size_t length = leading_name(text).size();
  return length > 0 && text.substr(length).starts_with(end);
}

/// Whether `rest` opens something that has quoting rules of its own.
bool starts_other_syntax(std::string_view rest, Quoting quoting) {
  if (rest == "$" || rest == "\\" || rest[0] == '`' || rest.starts_with("$[")) return true;
  if (rest.starts_with("${")) return !starts_with_name(rest.substr(2), '}');
  if (quoting == Quoting::double_quotes) return rest.starts_with("$(");
  if (rest[0] == '[') return !rest.starts_with("[ ");
  return rest[0] == '#' || rest.starts_with("((") || rest.starts_with("$'") ||
         rest.starts_with("<<");
}

Position position_after(std::string_view text) {
  Position position{.command = text};
  Quoting& quoting = position.quoting;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    const bool is_bare = quoting == Quoting::none;
    if (quoting == Quoting::single_quotes) {
      if (rest[0] == '\'') quoting = Quoting::none;
    } else if (starts_other_syntax(rest, quoting)) {
      return {contains(rest, "<<") ? Quoting::here_document : Quoting::unsure,
              position.command.substr(position.command.find_last_of(separators) + 1)};
    } else if (rest[0] == '\\') {
      ++at;
    } else if (rest[0] == '"') {
      quoting = is_bare ? Quoting::double_quotes : Quoting::none;
    } else if (is_bare && rest[0] == '\'') {
      quoting = Quoting::single_quotes;
    } else if (is_bare && contains(separators, rest.substr(0, 1))) {
      position.command = rest.substr(1);
    }
  }
  return position;
}

/// Whether a word here would name the program, or be read by a second shell.
bool takes_code(const Position& position) {
  std::string command = fmt::format("{}x", position.command);
  if (position.quoting == Quoting::single_quotes) command += '\'';
  if (position.quoting == Quoting::double_quotes) command += '"';
  const std::vector<std::string> words = split_arguments(command);
  const auto program = std::ranges::find_if_not(words, [](const std::string& word) {
    return starts_with_name(word, '=') ||
           is_among(word, {"if", "then", "elif", "else", "while", "until", "do", "!", "{", "time",
                           "command", "env", "exec", "nohup", "sudo"});
  });
  if (program == words.end()) return false;
  if (program + 1 == words.end() || *program == "eval") return true;
  const std::string& before = words[words.size() - 2];
  return is_among(name_of(*program), {"sh", "bash", "dash", "zsh"}) && before.starts_with('-') &&
         before.ends_with('c');
}

/// Means nothing to a shell, quoted or not.
bool is_inert(std::string_view word) {
  return std::ranges::all_of(
      word, [](char c) { return is_name_character(c) || contains("-./:@", {&c, 1}); });
}

void append_quoted(std::string& command, Quoting quoting, const std::vector<std::string>& words) {
  const std::string text = join(words, " ");
  if (quoting == Quoting::none) {
    for (const std::string& word : words)
      command += (&word == words.data() ? "" : " ") + shell_quote(word);
  } else if (quoting == Quoting::single_quotes) {
    command += fmt::format("'{}'", shell_quote(text));
  } else if (quoting == Quoting::double_quotes) {
    command += fmt::format("\"{}\"", shell_quote(text));
  } else if (quoting == Quoting::unsure && !command.ends_with('$') && is_inert(text)) {
    command += text;
  } else {
    throw Error("'{}' cannot be quoted safely after '{}'", one_line(text, 60),
                one_line(last_characters(command, 60), 60));
  }
}

}  // namespace

std::string_view leading_name(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, is_name_character)};
}

void append_as_data(std::string& command, const std::vector<std::string>& words) {
  if (words.empty()) return;
  const Position position = position_after(command);
  // Once a word is in, the next may follow an assignment, and so be the program.
  if (takes_code(position) || (words.size() > 1 && position.quoting == Quoting::none &&
                               takes_code(position_after(command + "x "))))
    throw Error("the argument '{}' would be run as a command", one_line(join(words, " "), 60));
  append_quoted(command, position.quoting, words);
}

void append_path(std::string& command, const std::string& path) {
  if (is_inert(path))
    command += path;
  else
    append_quoted(command, position_after(command).quoting, {path});
}

}  // namespace raider
