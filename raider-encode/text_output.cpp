// The answer on stdout, and on stderr what a person must know about how it came about.
#include "common/text.h"
#include "output.h"

namespace raider {
namespace {

std::string ending_of(const Json& finished) {
  const std::string status = finished["status"].text();
  if (finished.has("error")) return finished["error"].text();
  if (finished.has("signal")) return fmt::format("{} by SIG{}", status, finished["signal"].text());
  if (status != "failed") return fmt::format("the run was {}", status);
  return fmt::format("the run failed ({})", finished["reason"].text());
}

class Text : public Output {
 public:
  explicit Text(Console& console) : console_(console) {}

  void take(Json event) override {
    const Json type = event["type"];
    if (console_.prints_to_terminal()) show_as_it_arrives(event);
    if (type == "hook.message") console_.tell(event["text"].text());
    if (type == "agent.warning") console_.tell(event["message"].text());
    if (type == "run.finished") end_run(event);
  }

  Exit finish(bool is_whole) override {
    if (!is_whole) throw Error("no answer: the input ended in the middle of a run");
    return exit_;
  }

 private:
  void show_as_it_arrives(const Json& event) {
    const Json type = event["type"];
    const Json content = event["content"];
    if (type == "message.delta") {
      console_.print(plain_text(content.text()));
      has_deltas_ = true;
    } else if (type == "model.turn" || (type == "message" && event["role"] == "assistant")) {
      // A turn's text can come three times: in deltas, in `model.turn` and in `message`.
      if (!has_deltas_ && content.text() != shown_) console_.print(plain_text(content.text()));
      console_.end_line();
      if (content.is_string()) shown_ = content.text();
      has_deltas_ = has_deltas_ && !content.is_string() && !event.has("calls");
    } else if (type == "turn.retry" || type == "tool.call" || type == "run.started") {
      has_deltas_ = false;
      shown_.clear();
    }
  }

  void end_run(const Json& finished) {
    console_.end_line();
    exit_ = finished["status"] == "completed" ? Exit::ok : Exit::failed;
    if (exit_ == Exit::ok)
      print_answer(finished);
    else
      console_.tell(ending_of(finished));
    if (const Json id = finished["session"]["id"]; id.is_string())
      console_.tell("session " + id.text());
    has_deltas_ = false;
    shown_.clear();
  }

  void print_answer(const Json& finished) {
    const Json answer = finished.has("output") ? finished["output"].dump() : finished["response"];
    if (!console_.prints_to_terminal()) {
      console_.print(answer.text());
      console_.print("\n");
    } else if (answer.text() != shown_) {
      console_.print(plain_text(answer.text()));
      console_.end_line();
    }
  }

  Console& console_;
  bool has_deltas_ = false;
  std::string shown_;
  Exit exit_ = Exit::ok;
};

}  // namespace

std::unique_ptr<Output> text_output(Console& console) { return std::make_unique<Text>(console); }

}  // namespace raider
