#include "report.h"

#include <fmt/core.h>

namespace raider {

Report::Report(const Found& found) {
  note_left_out(found.excluded, "Files left out by permission rules");
  note_left_out(found.unreadable, "Directories that could not be read");
}

std::size_t Report::show(const std::vector<std::string>& lines, std::size_t first,
                         std::size_t limit) {
  std::size_t count = 0;
  for (; count < limit && first + count < lines.size(); ++count) {
    const std::string& line = lines[first + count];
    if (lines_.size() + line.size() > max_report_size) break;
    if (count > 0) lines_ += '\n';
    lines_ += line;
  }
  return count;
}

void Report::note(std::string_view text) { footer_ += fmt::format("\n[{}]", text); }

void Report::note_left_out(std::size_t count, std::string_view what) {
  if (count > 0) note(fmt::format("{}: {}", what, count));
}

std::string Report::text() const {
  return fmt::format("{}{}{}", lines_.empty() ? "No matches." : lines_, footer_.empty() ? "" : "\n",
                     footer_);
}

}  // namespace raider
