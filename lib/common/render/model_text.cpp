#include "common/render/model_text.h"

#include <utility>

#include "common/text/text.h"

namespace raider {

std::string ModelText::follow(const Json& event, const Terminal& terminal) {
  const Json type = event["type"];
  if (type == "message.delta") {
    has_deltas_ = true;
    return add(event["content"].text(), terminal);
  }
  const bool ends_run = type == "run.finished";
  const bool has_text =
      ends_run || type == "model.turn" || (type == "message" && event["role"] == "assistant");
  if (!has_text && type != "turn.retry" && type != "tool.call" && type != "run.started") return "";

  // A turn's text can come four times: in deltas, `model.turn`, `message` and `run.finished`.
  std::string rows;
  if (has_text && !event.has("output")) {
    const Json content = event[ends_run ? "response" : "content"];
    if (!has_deltas_ && content.text() != shown_) rows = add(content.text(), terminal);
    if (content.is_string()) shown_ = content.text();
    has_deltas_ = has_deltas_ && !content.is_string() && !event.has("calls");
  }
  if (!has_text || ends_run) {
    has_deltas_ = false;
    shown_.clear();
  }
  return rows + finish(terminal);
}

std::string ModelText::finish(const Terminal& terminal) {
  return std::exchange(is_in_line_, false) ? "\n" : markdown_.finish(terminal);
}

std::string ModelText::add(const std::string& text, const Terminal& terminal) {
  if (terminal.can_redraw) return markdown_.add(text, terminal);
  std::string plain = plain_text(text);
  if (!plain.empty()) is_in_line_ = !plain.ends_with('\n');
  return plain;
}

}  // namespace raider
