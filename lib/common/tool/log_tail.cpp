#include "common/tool/log_tail.h"

#include <algorithm>
#include <array>

#include "common/os/fd.h"
#include "common/text/text.h"

namespace raider {

bool LogTail::fill(int fd) {
  std::array<char, 64 * KiB> buffer;
  const std::size_t count = read_some(fd, buffer);
  bytes_.append(buffer.data(), count);
  bytes_.erase(0, bytes_.size() - std::min(bytes_.size(), max_bytes_));
  return count > 0;
}

std::string LogTail::text() const { return plain_text(bytes_); }

std::string LogTail::last_lines(std::size_t count) const {
  std::vector<std::string> lines = split(text(), '\n');
  if (lines.size() > count)
    lines.erase(lines.begin(), lines.end() - static_cast<std::ptrdiff_t>(count));
  return join(lines, "\n");
}

}  // namespace raider
