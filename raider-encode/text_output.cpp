// The answer on stdout, and on stderr what a person must know about how it came about.
#include "common/render/remarks.h"
#include "common/text/text.h"
#include "output.h"

namespace raider {
namespace {

class Text : public Output {
 public:
  Text(Console& console, bool answer_only)
      : console_(console), follows_text_(console.prints_to_terminal() && !answer_only) {}

  void take(Json event) override {
    if (follows_text_) console_.print_text_of(event);
    if (event["type"] == "run.finished") end_run(event);
  }

  Exit finish(bool is_whole) override {
    if (!is_whole) throw Error("no answer: the input ended in the middle of a run");
    return exit_;
  }

 private:
  void end_run(const Json& finished) {
    exit_ = finished["status"] == "completed" ? Exit::ok : Exit::failed;
    if (exit_ == Exit::ok)
      print_answer(finished);
    else
      console_.tell(ending_of(finished));
    if (const Json id = finished["session"]["id"]; id.is_string())
      console_.note("session " + id.text());
  }

  /// A terminal has had the response as it arrived.
  void print_answer(const Json& finished) {
    if (follows_text_ && !finished.has("output")) return;
    const std::string answer =
        finished.has("output") ? finished["output"].dump() : finished["response"].text();
    console_.print(console_.prints_to_terminal() ? plain_text(answer) : answer);
    console_.print("\n");
  }

  Console& console_;
  bool follows_text_;
  Exit exit_ = Exit::ok;
};

}  // namespace

std::unique_ptr<Output> text_output(Console& console, bool answer_only) {
  return std::make_unique<Text>(console, answer_only);
}

}  // namespace raider
