#pragma once

#include <sys/types.h>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace raider {

/// Owns a descriptor. All that we create are closed on exec.
class Fd {
 public:
  Fd() = default;
  explicit Fd(int fd) : fd_(fd) {}
  Fd(Fd&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Fd& operator=(Fd&& other) noexcept;
  ~Fd() { close(); }

  /// Throws a SysError that names the path.
  static Fd open(const std::string& path, int flags, mode_t mode = 0666);
  /// A second descriptor for the same open file, such as stdin.
  static Fd duplicate(int fd);
  /// A file in memory that holds `content`, positioned at its start.
  static Fd in_memory(std::string_view content);

  [[nodiscard]] int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }
  void close() noexcept;
  /// Makes the descriptor non-blocking. No other process may share it.
  void never_block() const;

 private:
  int fd_ = -1;
};

struct Pipe {
  Fd read;
  Fd write;

  static Pipe create();
  /// A pipe whose write end never blocks, for a LineWriter of our own.
  static Pipe for_writer();
};

/// Two connected Unix sockets that never block.
std::pair<Fd, Fd> socket_pair();

/// Blocks until all is written.
void write_all(int fd, std::string_view bytes);

/// Blocks until some bytes are there; 0 is the end of input.
std::size_t read_some(int fd, std::span<char> buffer);

/// Adds what one `read_some` gives to `text`, and returns false at the end of input.
bool append_some(int fd, std::string& text);

/// Reads to the end. More than `limit` bytes is an error that names `what`.
std::string read_all(int fd, std::size_t limit, std::string_view what);

/// Whether poll(2) reports `events`, an error or a hang-up within the time (-1: no limit).
bool is_ready(int fd, short events, int timeout_ms = 0);

}  // namespace raider
