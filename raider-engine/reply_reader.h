#pragma once

#include "common/http/event_stream.h"
#include "dialects/dialect.h"
#include "think_filter.h"

namespace raider {

/// Makes a Reply of the body of a successful response, whose bytes may be split anywhere.
class ReplyReader {
 public:
  ReplyReader(const Endpoint& endpoint, const Keys& keys, Listener listener);
  ReplyReader(const ReplyReader&) = delete;
  ReplyReader& operator=(const ReplyReader&) = delete;
  ~ReplyReader() = default;

  /// These two throw for an error in the stream, which may come even after the end marker.
  void feed(std::string_view bytes);
  /// The body has ended in good order.
  void end();
  [[nodiscard]] bool is_complete() const { return decoder_->is_complete(); }
  /// Counts the events, except those that only keep the connection alive.
  [[nodiscard]] std::size_t events() const { return event_count_; }
  /// Once it is complete.
  Reply finish();

 private:
  void take_bytes(std::string_view bytes);
  void take(const std::string& data, bool is_error);
  void pass_text_on();

  const Endpoint& endpoint_;
  const Keys& keys_;
  Listener listener_;
  std::unique_ptr<Decoder> decoder_;
  EventStream events_;
  /// The open line or document of the other framings.
  std::string pending_;
  ThinkFilter filter_;
  std::string text_;
  std::size_t passed_ = 0;
  std::string reasoning_;
  std::size_t event_count_ = 0;
};

}  // namespace raider
