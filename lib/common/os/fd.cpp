#include "common/os/fd.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {

Fd& Fd::operator=(Fd&& other) noexcept {
  if (this != &other) {
    close();
    fd_ = std::exchange(other.fd_, -1);
  }
  return *this;
}

Fd Fd::open(const std::string& path, int flags, mode_t mode) {
  Fd fd(::open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY, mode));
  if (!fd) throw SysError("cannot open '{}'", path);
  return fd;
}

Fd Fd::duplicate(int fd) {
  Fd copy(::fcntl(fd, F_DUPFD_CLOEXEC, 0));
  if (!copy) throw SysError("cannot use descriptor {}", fd);
  return copy;
}

Fd Fd::in_memory(std::string_view content) {
  Fd fd(::memfd_create("raider", MFD_CLOEXEC));
  if (!fd) throw SysError("cannot create a file in memory");
  write_all(fd.get(), content);
  ::lseek(fd.get(), 0, SEEK_SET);
  return fd;
}

void Fd::close() noexcept {
  if (fd_ >= 0) ::close(std::exchange(fd_, -1));
}

void Fd::never_block() const { ::fcntl(fd_, F_SETFL, O_NONBLOCK); }

Pipe Pipe::create() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw SysError("cannot create a pipe");
  return {Fd(ends[0]), Fd(ends[1])};
}

Pipe Pipe::for_writer() {
  Pipe pipe = create();
  pipe.write.never_block();
  return pipe;
}

std::pair<Fd, Fd> socket_pair() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends.data()) != 0)
    throw SysError("cannot create a socket pair");
  return {Fd(ends[0]), Fd(ends[1])};
}

void write_all(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(fd, bytes.data(), bytes.size());
    if (count >= 0)
      bytes.remove_prefix(static_cast<std::size_t>(count));
    else if (errno == EAGAIN)
      is_ready(fd, POLLOUT, -1);
    else if (errno != EINTR)
      throw SysError("cannot write{}", fd == STDOUT_FILENO ? " to standard output" : "");
  }
}

std::size_t read_some(int fd, std::span<char> buffer) {
  while (true) {
    const ssize_t count = ::read(fd, buffer.data(), buffer.size());
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno == ECONNRESET) return 0;
    if (errno == EAGAIN)
      is_ready(fd, POLLIN, -1);
    else if (errno != EINTR)
      throw SysError("cannot read{}", fd == STDIN_FILENO ? " standard input" : "");
  }
}

bool append_some(int fd, std::string& text) {
  std::array<char, 64 * KiB> buffer;
  const std::size_t count = read_some(fd, buffer);
  text.append(buffer.data(), count);
  return count > 0;
}

std::string read_all(int fd, std::size_t limit, std::string_view what) {
  std::string all;
  std::array<char, 64 * KiB> buffer;
  while (const std::size_t count = read_some(fd, buffer)) {
    if (count > limit - all.size()) throw Error("{} is larger than {}", what, size_text(limit));
    // Growing by doubling would copy a large file, and hold it twice.
    if (struct stat status{}; all.size() == buffer.size() && ::fstat(fd, &status) == 0)
      all.reserve(std::min(static_cast<std::size_t>(status.st_size), limit));
    all.append(buffer.data(), count);
  }
  return all;
}

bool is_ready(int fd, short events, int timeout_ms) {
  pollfd entry{.fd = fd, .events = events, .revents = 0};
  return ::poll(&entry, 1, timeout_ms) > 0;
}

}  // namespace raider
