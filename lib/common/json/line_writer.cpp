#include "common/json/line_writer.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstring>

#include "common/os/error.h"

namespace raider {
namespace {

bool may_block(int fd) {
  if ((::fcntl(fd, F_GETFL) & O_NONBLOCK) != 0) return false;
  struct stat status{};
  return ::fstat(fd, &status) == 0 && !S_ISREG(status.st_mode);
}

}  // namespace

LineWriter::LineWriter(Poller& poller, Fd fd)
    : poller_(poller), fd_(std::move(fd)), may_block_(may_block(fd_.get())) {}

void LineWriter::write(std::string_view bytes) {
  if (closing_ || error_ != 0) return;
  backlog_ += bytes;
  if (!writable_) flush();
}

void LineWriter::close() {
  closing_ = true;
  if (!writable_) flush();
}

std::string LineWriter::problem() const {
  if (backlog() > max_backlog)
    return fmt::format("more than {} wait for its reader", size_text(max_backlog));
  return error_ == 0 || error_ == EPIPE ? "" : std::strerror(error_);
}

void LineWriter::flush() {
  while (backlog() > 0 && (!may_block_ || is_ready(fd_.get(), POLLOUT))) {
    const std::size_t size = may_block_ ? std::min<std::size_t>(backlog(), PIPE_BUF) : backlog();
    const ssize_t count = ::write(fd_.get(), backlog_.data() + written_, size);
    if (count >= 0) {
      written_ += static_cast<std::size_t>(count);
    } else if (errno == EAGAIN || errno == EINTR) {
      break;
    } else {
      error_ = errno;
      written_ = backlog_.size();
    }
  }
  // Not after every piece, which would take quadratic time.
  if (written_ >= backlog()) backlog_.erase(0, std::exchange(written_, 0));
  if (backlog() > 0) {
    if (!writable_) writable_ = poller_.on_writable(fd_.get(), [this] { flush(); });
    return;
  }
  writable_.reset();
  if (closing_) fd_.close();
}

}  // namespace raider
