#pragma once

#include <functional>
#include <string>

#include "common/json/jsonl.h"
#include "common/os/fd.h"
#include "common/os/poller.h"

namespace raider {

/// Hands over the records of a descriptor as they arrive. A handler must not destroy its reader.
class RecordReader {
 public:
  struct Handlers {
    std::function<void(Json)> on_record;
    /// Gets "line N: what is wrong"; reading goes on.
    std::function<void(const std::string&)> on_malformed;
    std::function<void()> on_end;
    /// Set this to read lines that are JSON of another shape.
    Json (*parse)(std::string_view line) = parse_record;
  };

  RecordReader(Poller& poller, Fd fd, Handlers handlers);
  RecordReader(const RecordReader&) = delete;
  RecordReader& operator=(const RecordReader&) = delete;
  ~RecordReader() = default;

  [[nodiscard]] bool ended() const { return !fd_; }
  /// Returns the line number of the record being handled.
  [[nodiscard]] std::size_t line_number() const { return lines_.line_number(); }
  /// Handles what can be read without waiting.
  void drain();

 private:
  void read();
  std::optional<Json> next();

  Fd fd_;
  Handlers handlers_;
  LineBuffer lines_;
  Poller::Watch readable_;
};

}  // namespace raider
