#include "project/skills/shell_lines.h"

#include <cctype>
#include <optional>

#include "common/text/text.h"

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

}  // namespace raider
