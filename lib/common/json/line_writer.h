#pragma once

#include <string>
#include <string_view>

#include "common/json/jsonl.h"
#include "common/os/fd.h"
#include "common/os/poller.h"

namespace raider {

/// How much may wait for a reader that falls behind: two lines of the greatest length.
inline constexpr std::size_t max_backlog = 2 * max_line_size;

/// Writes without ever blocking: what the reader has no room for waits in memory.
///
/// A blocking descriptor, such as an inherited stdout, keeps its flags, which other processes
/// share. It is written in pieces that poll(2) has promised room for.
class LineWriter {
 public:
  LineWriter(Poller& poller, Fd fd);
  LineWriter(const LineWriter&) = delete;
  LineWriter& operator=(const LineWriter&) = delete;
  ~LineWriter() = default;

  void send(const Json& record) { write(record.dump() + '\n'); }
  /// After `close` or a failed write, the bytes are dropped.
  void write(std::string_view bytes);
  /// Ends the reader's input once all is written.
  void close();

  /// Bytes not yet written.
  [[nodiscard]] std::size_t backlog() const { return backlog_.size() - written_; }
  /// The errno of the write that failed, else 0.
  [[nodiscard]] int error() const { return error_; }
  /// Why nothing more should be written, else empty. A reader that has left is no problem.
  [[nodiscard]] std::string problem() const;

 private:
  void flush();

  Poller& poller_;
  Fd fd_;
  bool may_block_;
  std::string backlog_;
  std::size_t written_ = 0;
  bool closing_ = false;
  int error_ = 0;
  Poller::Watch writable_;
};

}  // namespace raider
