#include "encoder.h"

#include <poll.h>
#include <unistd.h>

#include "common/json/jsonl.h"
#include "common/os/fd.h"
#include "common/raider/program.h"
#include "common/render/question.h"
#include "common/render/trace.h"
#include "common/text/terminal_text.h"
#include "output.h"
#include "runs.h"

namespace raider {
namespace {

class Encoder {
 public:
  explicit Encoder(const EncodeSettings& settings)
      : console_(!settings.without_color, settings.is_quiet),
        runs_([this](Json event) { take(std::move(event)); }),
        shows_questions_(settings.with_questions) {
    if (settings.with_trace) trace_.emplace();
    if (settings.format)
      output_ = machine_output(console_, *settings.format, settings.with_deltas);
    else if (!settings.copies_events)
      output_ = text_output(console_, settings.answer_only);
  }

  Exit run() {
    try {
      // One write for all that one read brought, and nothing is held back while we wait.
      for (bool more = true; more;) {
        more = lines_.fill(STDIN_FILENO);
        take_lines();
        if (more) show_status_until_input();
      }
      console_.end_line();
      console_.flush();
      const bool is_whole = runs_.finish();
      const Exit exit = output_ ? output_->finish(is_whole) : Exit::ok;
      console_.flush();
      return exit;
    } catch (const Error&) {
      console_.end_line();
      console_.flush();
      throw;
    }
  }

 private:
  void take_lines() {
    while (true) {
      std::optional<std::string_view> line;
      Json event;
      try {
        line = lines_.next();
        if (!line) return;
        if (line->ends_with(takeover_record)) continue;
        event = parse_record(*line);
      } catch (const Error& error) {
        if (!runs_.is_journal()) throw Error("line {}: {}", lines_.line_number(), error.what());
        console_.tell(fmt::format("skipped the damaged line {}", lines_.line_number()));
        continue;
      }
      if (!output_) {
        console_.print(escaped_on_terminal(STDOUT_FILENO, std::string(*line)));
        console_.print("\n");
      }
      runs_.take(std::move(event));
    }
  }

  void take(Json event) {
    if (const std::string warning = warning_in(event); !warning.empty()) console_.note(warning);
    if (trace_)
      if (const auto line = trace_->follow(event, console_.terminal())) console_.show(*line);
    if (question_ && question_->is_settled_by(event)) question_.reset();
    if (shows_questions_ && event["type"] == "permission.asked") ask(event);
    if (output_) output_->take(std::move(event));
  }

  void ask(const Json& event) {
    const Terminal terminal = console_.terminal();
    question_.emplace(event);
    console_.end_line();
    console_.show(question_->text(terminal));
    print_aside(terminal.paint(Tone::yellow, question_->label() + ">") + ' ');
  }

  void show_status_until_input() {
    std::string status;
    do {
      const Terminal terminal = trace_ ? console_.terminal() : Terminal();
      status = terminal.can_redraw && !question_ ? trace_->running(terminal) : "";
      console_.flush(status);
    } while (!status.empty() && !is_ready(STDIN_FILENO, POLLIN, spinner_milliseconds));
  }

  Console console_;
  LineBuffer lines_;
  Runs runs_;
  bool shows_questions_;
  /// The person is typing the answer to this.
  std::optional<Question> question_;
  std::optional<Trace> trace_;
  /// None while events are copied.
  std::unique_ptr<Output> output_;
};

}  // namespace

Exit encode_input(const EncodeSettings& settings) { return Encoder(settings).run(); }

}  // namespace raider
