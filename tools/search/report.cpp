#include "report.h"

#include <fmt/core.h>

#include <utility>

#include "common/os/paths.h"
#include "common/text/text.h"

namespace raider {

Report::Report(const Found& found, const CallContext& context)
    : max_size_(context.result_size(2 * max_report_size) / 2) {
  constexpr std::size_t max_names = 3;
  std::vector<std::string> names;
  for (const std::string& path : found.ignored)
    if (names.size() < max_names) names.push_back(relative_to(path, context.root));
  note_left_out(found.ignored.size(),
                fmt::format("Ignored by git, and searched only as path ({}{})", join(names, ", "),
                            found.ignored.size() > max_names ? ", ..." : ""));
  note_left_out(found.links, "Symlinks, followed only as path");
  usual_gaps_ = std::exchange(footer_, {});
  note_left_out(found.excluded, "Files left out by permission rules");
  note_left_out(found.unreadable, "Directories that could not be read");
}

std::size_t Report::show(const std::vector<std::string>& lines, std::size_t first,
                         std::size_t limit) {
  std::size_t count = 0;
  for (; count < limit && first + count < lines.size(); ++count) {
    const std::string& line = lines[first + count];
    if (count > 0 && lines_.size() + line.size() > max_size_) break;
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
  const std::string footer = lines_.empty() ? footer_ + usual_gaps_ : footer_;
  return fmt::format("{}{}{}", lines_.empty() ? "No matches." : lines_, footer.empty() ? "" : "\n",
                     footer);
}

}  // namespace raider
