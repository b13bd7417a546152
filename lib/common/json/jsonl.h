#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "common/json/json.h"
#include "common/text/text.h"

namespace raider {

/// The longest line that any stage takes.
inline constexpr std::size_t max_line_size = 64 * MiB;

/// The first line of a writer that takes over a pipe from a dead one. If that died in the middle of
/// a line, this ends it, and tells the reader to skip it.
inline constexpr std::string_view takeover_record = R"({"type":"takeover"})";

/// Makes an object with a `type`.
Json record(std::string_view type, std::initializer_list<Json::Member> fields = {});

/// Throws an Error that says why the line is no record.
Json parse_record(std::string_view line);

/// Blocks until the record and its newline are written.
void write_record(int fd, const Json& record);

/// Cuts bytes into lines, as they arrive. Drops a BOM, the CR of CRLF and blank lines.
class LineBuffer {
 public:
  explicit LineBuffer(std::size_t limit = max_line_size) : limit_(limit) {}

  /// Reads once from `fd`, and returns false at the end of input.
  bool fill(int fd);
  /// The next whole line, valid until `fill`; at the end of input also one without a newline.
  /// A line past the limit throws once and is skipped.
  std::optional<std::string_view> next();
  /// Returns the number of the line that `next` last gave or refused, counted from 1.
  [[nodiscard]] std::size_t line_number() const { return line_number_; }

 private:
  std::string bytes_;
  std::size_t start_ = 0;
  std::size_t searched_ = 0;
  std::size_t limit_;
  std::size_t line_number_ = 0;
  bool ended_ = false;
  bool skipping_ = false;
};

/// Reads to the end of input. A malformed line, or an Error from `handle`, is an Error that
/// names the line.
void read_records(int fd, const std::function<void(const Json&)>& handle);

}  // namespace raider
