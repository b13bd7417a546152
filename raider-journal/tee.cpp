#include "tee.h"

#include <unistd.h>

#include "common/json/line_writer.h"
#include "common/raider/program.h"
#include "recorder.h"

namespace raider {
namespace {

std::string_view refusal_for(Exit exit) {
  if (exit == Exit::locked) return "session.locked";
  return exit == Exit::usage ? "session.unknown" : "session.failed";
}

class Tee {
 public:
  explicit Tee(const TeeSettings& settings) : settings_(settings) {
    // First, or a descriptor of our own could take the number of one that is not open.
    if (settings.status_fd) status_.emplace(poller_, Fd::duplicate(*settings.status_fd));
    output_.emplace(poller_, Fd::duplicate(STDOUT_FILENO));
  }

  Exit run() {
    const Exit exit = settings_.resumes ? resume() : Exit::ok;
    flush();
    if (exit == Exit::ok) copy_input();
    recorder_.reset();  // the lock does not wait for a slow reader either
    poller_.wait_until([&] {
      check_output();
      return output_->backlog() == 0 && (!status_ || status_->backlog() == 0);
    });
    if (!malformed_.empty()) throw Error("{}", malformed_);
    return exit;
  }

 private:
  Exit resume() {
    Json refusal;
    try {
      const FoundSession found = find_session(settings_.root, settings_.reference);
      refusal.set("id", found.id);
      use(Session::resume(found.store, found.id));
      return Exit::ok;
    } catch (const Error& error) {
      if (!status_) throw;
      report(refusal.set("type", refusal_for(error.exit())).set("error", error.what()));
      return error.exit();
    }
  }

  void create() {
    try {
      use(Session::create(settings_.root, settings_.facts));
    } catch (const Error& error) {
      report(record("session.failed", {{"error", error.what()}}));
      if (!status_) warn(fmt::format("nothing is recorded: {}", error.what()));
    }
  }

  void use(Session session) {
    Json opened = record("session.opened", {{"id", session.id()}, {"path", session.path()}});
    report(opened.set_if_any("damaged", session.damaged()));
    if (!status_ && !session.damaged().empty())
      warn(fmt::format("skipped damaged lines of '{}': {}", session.path(),
                       line_numbers_text(session.damaged())));
    recorder_.emplace(std::move(session));
  }

  void copy_input() {
    bool has_more = true;
    Poller::Watch input;
    // So that the run stops now, and not only after its next event.
    const Poller::Watch hangup = poller_.on_hangup(STDOUT_FILENO, [&] { report_closed_output(); });
    while (has_more && malformed_.empty()) {
      // Who reads the status is told to stop instead, and the end of the run is still recorded.
      if (!status_ && output_->backlog() > max_backlog)
        input.reset();
      else if (!input)
        input = poller_.on_readable(STDIN_FILENO, [&] { has_more = take_input(); });
      poller_.wait_once();
      flush();
      check_output();
    }
  }

  bool take_input() {
    const bool has_more = lines_.fill(STDIN_FILENO);
    try {
      while (const auto line = lines_.next()) take(parse_record(*line));
    } catch (const Error& error) {
      malformed_ = fmt::format("line {}: {}", lines_.line_number(), error.what());
    }
    return has_more;
  }

  void take(Json event) {
    const std::string type = event["type"].text();
    if (type == "session.created") return;  // the input is another journal
    if (type == "record.sync") return report(record("record.written", {{"call", ""}}));
    if (type == "run.started" && !std::exchange(has_started_, true) && !recorder_) create();
    const Json call = type == "tool.call" ? Json(event["call"].text()) : Json();
    const Recorder::Copy copy =
        recorder_ ? recorder_->take(std::move(event)) : Recorder::Copy{event.dump() + '\n'};
    copies_ += copy.line;
    if (type == "tool.call")
      report(record(copy.is_in_journal ? "record.written" : "record.failed", {{"call", call}}));
  }

  void report(const Json& status) {
    if (status_) reports_ += status.dump() + '\n';
  }

  /// One write each for all that one read brought. A tool may be waiting for the status.
  void flush() {
    if (!reports_.empty()) status_->write(reports_);
    if (!copies_.empty()) output_->write(copies_);
    reports_.clear();
    copies_.clear();
  }

  void check_output() {
    const int code = output_->error();
    if (code != 0 && !status_) throw SysError(code, "cannot write to standard output");
    if (code == EPIPE) report_closed_output();
    if (const std::string problem = output_->problem();
        !problem.empty() && !std::exchange(has_output_failed_, true))
      report(record("output.failed", {{"error", problem}}));
    flush();
  }

  void report_closed_output() {
    if (!std::exchange(is_output_closed_, true)) report(record("output.closed"));
  }

  const TeeSettings& settings_;
  Poller poller_;
  LineBuffer lines_;
  std::optional<LineWriter> status_;
  std::optional<LineWriter> output_;
  std::optional<Recorder> recorder_;
  std::string reports_;
  std::string copies_;
  std::string malformed_;
  bool has_started_ = false;
  bool is_output_closed_ = false;
  bool has_output_failed_ = false;
};

}  // namespace

Exit tee(const TeeSettings& settings) { return Tee(settings).run(); }

}  // namespace raider
