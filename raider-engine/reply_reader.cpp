#include "reply_reader.h"

#include "failure.h"

namespace raider {
namespace {

constexpr std::size_t max_event_size = 16 * MiB;

}  // namespace

ReplyReader::ReplyReader(const Endpoint& endpoint, const Keys& keys, Listener listener)
    : endpoint_(endpoint),
      keys_(keys),
      listener_(std::move(listener)),
      decoder_(dialect_of(endpoint).decoder(
          endpoint, [this](const std::string& text) { text_ += filter_.feed(text); },
          [this](const std::string& text) { reasoning_ += text; })),
      events_([this](const ServerEvent& event) { take(event.data, event.name == "error"); },
              max_event_size),
      filter_(endpoint.options.think_tag_filter) {}

void ReplyReader::feed(std::string_view bytes) {
  take_bytes(bytes);
  pass_text_on();
}

void ReplyReader::take_bytes(std::string_view bytes) {
  const Framing framing = dialect_of(endpoint_).framing;
  if (framing == Framing::events) return events_.feed(bytes);
  while (true) {
    const std::size_t end = framing == Framing::lines ? bytes.find('\n') : std::string_view::npos;
    pending_ += bytes.substr(0, end);
    if (pending_.size() > max_event_size)
      throw Error("an event of the reply is larger than {}", size_text(max_event_size));
    if (end == std::string_view::npos) return;
    take(std::exchange(pending_, {}), false);
    bytes.remove_prefix(end + 1);
  }
}

void ReplyReader::end() {
  events_.finish();
  take(std::exchange(pending_, {}), false);
}

Reply ReplyReader::finish() {
  Reply reply = decoder_->finish();
  text_ += filter_.finish(reply.cut);
  pass_text_on();
  reply.text = std::move(text_);
  return reply;
}

void ReplyReader::take(const std::string& data, bool is_error) {
  const std::string_view text = trim(data);
  if (text.empty() || text == "[DONE]") return;
  const auto event = Json::try_parse(text);
  if (is_error || (event && is_error_event(*event))) throw event_failure(endpoint_, keys_, data);
  if (event && (*event)["type"] != "ping" && (*event)["type"] != "keepalive") ++event_count_;
  if (event) return decoder_->take(*event);
  // Skipping a damaged piece of the reply would leave a hole in a text or a file.
  if (text.starts_with('{'))
    throw Failure(fmt::format("{} sent an event that is not JSON", endpoint_.engine.name),
                  Remedy::retry);
}

// What came together goes on together: every stage behind us pays for each record.
void ReplyReader::pass_text_on() {
  reasoning_ += filter_.take_thoughts();
  if (!reasoning_.empty()) listener_.on_reasoning(std::exchange(reasoning_, {}));
  if (passed_ < text_.size()) listener_.on_text(text_.substr(std::exchange(passed_, text_.size())));
}

}  // namespace raider
