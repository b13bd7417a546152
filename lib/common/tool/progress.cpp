#include "common/tool/progress.h"

#include <unistd.h>

#include <algorithm>

#include "common/json/jsonl.h"

namespace raider {
namespace {

constexpr std::size_t kept_bytes = 2 * KiB;
constexpr double interval_seconds = 0.1;

}  // namespace

void Progress::append(std::string_view bytes) {
  if (is_stopped_ || bytes.empty()) return;
  tail_ += bytes.substr(bytes.size() - std::min(bytes.size(), kept_bytes + 1));
  if (tail_.size() > kept_bytes) {
    // From the start of a line, if there is one, since half a key would not be redacted.
    const std::size_t cut = tail_.size() - kept_bytes;
    const std::size_t line_end = tail_.find('\n', cut);
    tail_.erase(0, line_end < tail_.size() - 1 ? line_end + 1 : cut);
  }
  if (!due_) due_ = poller_.after(interval_seconds, [this] { send(); });
}

void Progress::stop() {
  is_stopped_ = true;
  due_.reset();
}

void Progress::send() {
  due_.reset();
  write_record(STDOUT_FILENO, record("tool.progress", {{"content", tail_}}));
}

}  // namespace raider
