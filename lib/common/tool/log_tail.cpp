#include "common/tool/log_tail.h"

#include <algorithm>

#include "common/os/fd.h"
#include "common/text/text.h"

namespace raider {

bool LogTail::fill(int fd) {
  const bool is_open = append_some(fd, bytes_);
  bytes_.erase(0, bytes_.size() - std::min(bytes_.size(), max_bytes_));
  return is_open;
}

std::string LogTail::text() const { return plain_text(bytes_); }

std::string LogTail::last_lines(std::size_t count) const {
  std::vector<std::string> lines = split(text(), '\n');
  if (lines.size() > count)
    lines.erase(lines.begin(), lines.end() - static_cast<std::ptrdiff_t>(count));
  return join(lines, "\n");
}

}  // namespace raider
