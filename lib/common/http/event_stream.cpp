#include "common/http/event_stream.h"

#include <algorithm>

#include "common/os/error.h"

namespace raider {

void EventStream::feed(std::string_view bytes) {
  while (!bytes.empty()) {
    if (std::exchange(after_return_, false) && bytes.front() == '\n') bytes.remove_prefix(1);
    const std::size_t end =
        std::ranges::find_if(bytes, [](char c) { return c == '\n' || c == '\r'; }) - bytes.begin();
    if (event_.data.size() + line_.size() + end > limit_)
      throw Error("an event of the reply is larger than {}", size_text(limit_));
    line_ += bytes.substr(0, end);
    if (end == bytes.size()) return;
    after_return_ = bytes[end] == '\r';
    bytes.remove_prefix(end + 1);
    take_line(without_bom(line_));
    line_.clear();
  }
}

void EventStream::take_line(std::string_view line) {
  if (line.empty()) {
    if (!event_.data.empty()) {
      event_.data.pop_back();
      on_event_(event_);
    }
    event_.name.clear();
    event_.data.clear();
    return;
  }
  const std::string_view field = line.substr(0, line.find(':'));
  std::string_view value = line.substr(std::min(field.size() + 1, line.size()));
  if (value.starts_with(' ')) value.remove_prefix(1);
  if (field == "data") event_.data.append(value).push_back('\n');
  if (field == "event") event_.name = value;
  if (field == "id") event_.id = value;
  if (field == "retry") retry_ = parse_integer(value);
}

}  // namespace raider
