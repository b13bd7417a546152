#include "common/render/markdown_table.h"

#include <algorithm>

#include "common/render/layout.h"
#include "common/render/markdown_inline.h"
#include "common/text/text.h"

namespace raider {
namespace {

using Cells = std::vector<std::string>;

constexpr std::size_t gap = 2;
constexpr std::size_t narrowest = 6;

struct Column {
  std::size_t width = 1;
  bool is_right_aligned = false;
};

Cells cells_of(std::string_view line) {
  line = trim(line);
  Cells cells;
  for (std::size_t start = 1, at = 1; start < line.size(); ++at) {
    if (at < line.size() && (line[at] != '|' || line[at - 1] == '\\')) continue;
    cells.emplace_back(trim(line.substr(start, at - start)));
    start = at + 1;
  }
  return cells;
}

/// Narrows the widest columns until all fit.
bool fit(std::vector<Column>& columns, std::size_t room) {
  if (columns.size() * (1 + gap) > room) return false;
  for (std::size_t limit = room; limit >= narrowest; --limit) {
    std::size_t total = 0;
    for (Column& column : columns) {
      column.width = std::min(column.width, limit);
      total += column.width + gap;
    }
    if (total <= room + gap) return true;
  }
  return false;
}

std::string lay_out_row(const Cells& cells, const std::vector<Column>& columns) {
  std::vector<std::string> rows;
  std::size_t start = 0;
  for (std::size_t i = 0; i < cells.size(); start += columns[i++].width + gap) {
    const std::string text = wrapped(cells[i], columns[i].width);
    const auto pieces = lines_of(text);
    rows.resize(std::max(rows.size(), pieces.size()));
    for (std::size_t row = 0; row < pieces.size(); ++row) {
      const std::size_t spare =
          columns[i].width - std::min(columns[i].width, columns_of(pieces[row]));
      const std::size_t left = start + (columns[i].is_right_aligned ? spare : 0);
      rows[row].append(left - std::min(left, columns_of(rows[row])), ' ').append(pieces[row]);
    }
  }
  return join(rows, "\n") + '\n';
}

}  // namespace

std::string lay_out_table(const std::vector<std::string>& lines, const Terminal& terminal) {
  if (lines.size() < 2 || lines[1].find_first_not_of("|:- ") != std::string::npos) return "";
  std::vector<Column> columns;
  for (const std::string& rule : cells_of(lines[1]))
    columns.push_back({.is_right_aligned = rule.ends_with(':') && !rule.starts_with(':')});
  std::vector<Cells> table;
  for (const std::string& line : lines) {
    if (&line == &lines[1]) continue;
    Cells cells = cells_of(line);
    columns.resize(std::max(columns.size(), cells.size()));
    for (std::size_t i = 0; i < cells.size(); ++i) {
      cells[i] = paint_markdown(cells[i], terminal, table.empty() ? Tone::bold : Tone::plain);
      columns[i].width = std::max(columns[i].width, columns_of(cells[i]));
    }
    table.push_back(std::move(cells));
  }
  if (!fit(columns, terminal.room())) return "";

  Cells rules;
  for (const Column& column : columns)
    rules.push_back(terminal.paint(Tone::dim, repeated("─", column.width)));
  table.insert(table.begin() + 1, rules);
  std::string rows;
  for (const Cells& cells : table) rows += lay_out_row(cells, columns);
  return rows;
}

}  // namespace raider
