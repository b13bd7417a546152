#include "context/shell_lines.h"

#include <algorithm>
#include <cctype>
#include <optional>
#include <utility>

#include "common/error.h"
#include "common/text.h"

namespace raider {
namespace {

constexpr auto npos = std::string_view::npos;

bool is_space(char c) { return std::isspace(static_cast<unsigned char>(c)) != 0; }

struct ShellLine {
  std::size_t start;
  std::string_view command;
  std::size_t end;
};

/// The shell line that the `!` at `mark` belongs to.
std::optional<ShellLine> shell_line_at(std::string_view body, std::size_t mark) {
  if (body.substr(mark).starts_with("!`") && (mark == 0 || is_space(body[mark - 1]))) {
    const std::size_t close = body.find('`', mark + 2);
    if (close == npos || close == mark + 2) return std::nullopt;
    return ShellLine{mark, body.substr(mark + 2, close - mark - 2), close + 1};
  }
  if (mark < 3 || body.substr(mark - 3, 3) != "```") return std::nullopt;
  const std::size_t line_end = body.find_first_not_of(" \t", mark + 1);
  if (line_end == npos || body[line_end] != '\n') return std::nullopt;
  const std::size_t close = body.find("```", line_end);
  if (close == npos) return std::nullopt;
  return ShellLine{mark - 3, trim(body.substr(line_end, close - line_end)), close + 3};
}

/// How bash would read whatever comes after a text.
enum class Quoting { none, single_quotes, double_quotes, unsure, here_document };

bool starts_simple_variable(std::string_view text) {
  const auto rest = text.substr(2);
  const auto* end = std::ranges::find_if_not(
      rest, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
  return end != rest.end() && *end == '}';
}

/// Whether `rest` opens something that has quoting rules of its own.
bool starts_other_syntax(std::string_view rest, Quoting quoting) {
  if (rest == "$" || rest == "\\" || rest[0] == '`' || rest.starts_with("$[")) return true;
  if (rest.starts_with("${")) return !starts_simple_variable(rest);
  if (quoting == Quoting::double_quotes) return rest.starts_with("$(");
  return rest[0] == '[' || rest.starts_with("((") || rest.starts_with("$'");
}

Quoting quoting_after(std::string_view text) {
  Quoting quoting = Quoting::none;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    const bool is_bare = quoting == Quoting::none;
    if (quoting == Quoting::single_quotes) {
      if (rest[0] == '\'') quoting = Quoting::none;
    } else if (is_bare && rest.starts_with("[ ")) {
      continue;  // the command `[`, no subscript
    } else if (starts_other_syntax(rest, quoting) || (is_bare && rest.starts_with("<<")) ||
               (is_bare && rest[0] == '#')) {
      return contains(rest, "<<") ? Quoting::here_document : Quoting::unsure;
    } else if (rest[0] == '\\') {
      ++at;
    } else if (rest[0] == '"') {
      quoting = is_bare ? Quoting::double_quotes : Quoting::none;
    } else if (rest[0] == '\'' && is_bare) {
      quoting = Quoting::single_quotes;
    }
  }
  return quoting;
}

/// Means nothing to a shell, quoted or not.
bool is_inert(std::string_view word) {
  return std::ranges::all_of(word, [](unsigned char c) {
    return std::isalnum(c) != 0 || contains("_-./:@,", std::string(1, static_cast<char>(c)));
  });
}

bool expects_program(std::string_view command) {
  const std::size_t last = command.find_last_not_of(" \t\"'");
  if (last == npos) return true;
  const bool is_continued = last > 0 && command[last - 1] == '\\';
  return !is_continued && contains(";&|(\n", command.substr(last, 1));
}

std::string quoted(std::string_view word) {
  return fmt::format("'{}'", replace_all(word, "'", R"('\'')"));
}

void append_quoted(std::string& command, Quoting quoting, const std::vector<std::string>& words) {
  const std::string text = join(words, " ");
  if (quoting == Quoting::none) {
    for (const std::string& word : words)
      command += (&word == words.data() ? "" : " ") + quoted(word);
  } else if (quoting == Quoting::single_quotes) {
    command += fmt::format("'{}'", quoted(text));
  } else if (quoting == Quoting::double_quotes) {
    command += fmt::format("\"{}\"", quoted(text));
  } else if (quoting == Quoting::unsure && !command.ends_with('$') && is_inert(text)) {
    command += text;
  } else {
    throw Error("'{}' cannot be quoted safely after '{}'", one_line(text, 60),
                one_line(last_characters(command, 60), 60));
  }
}

}  // namespace

std::vector<SkillPart> split_at_shell_lines(std::string_view body) {
  std::vector<SkillPart> parts;
  for (std::size_t mark = body.find('!'); mark != npos; mark = body.find('!', mark)) {
    const std::optional<ShellLine> line = shell_line_at(body, mark++);
    if (!line) continue;
    parts.push_back({body.substr(0, line->start)});
    parts.push_back({line->command, true});
    body.remove_prefix(line->end);
    mark = 0;
  }
  parts.push_back({body});
  return parts;
}

std::vector<std::string> split_arguments(std::string_view text) {
  std::vector<std::string> words;
  bool is_in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (quote == 0 && is_space(c)) {
      is_in_word = false;
      continue;
    }
    if (!std::exchange(is_in_word, true)) words.emplace_back();
    const std::string_view next = text.substr(at + 1, 1);
    if (c == '\\' && !next.empty() && (quote == 0 || (quote == '"' && contains("\"\\$`", next))))
      words.back() += text[++at];
    else if (quote == 0 ? c == '"' || c == '\'' : c == quote)
      quote = quote == 0 ? c : '\0';
    else
      words.back() += c;
  }
  if (quote == 0) return words;
  return split(replace_all(replace_all(text, "\n", " "), "\t", " "), ' ');
}

void append_as_data(std::string& command, const std::vector<std::string>& words) {
  if (words.empty()) return;
  const Quoting quoting = quoting_after(command);
  const std::string_view unquoted =
      std::string_view(command).substr(0, command.find_last_not_of(" \t\"'") + 1);
  const Quoting before = quoting_after(unquoted);
  if (before != Quoting::single_quotes && before != Quoting::double_quotes &&
      expects_program(command))
    throw Error("the argument '{}' would be run as a command", one_line(words[0], 60));
  append_quoted(command, quoting, words);
}

void append_path(std::string& command, const std::string& path) {
  if (is_inert(path))
    command += path;
  else
    append_quoted(command, quoting_after(command), {path});
}

}  // namespace raider
