#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/json/line_writer.h"
#include "common/json/record_reader.h"
#include "common/os/child.h"
#include "common/raider/keys.h"
#include "core/event_loop.h"

namespace raider {

/// The arguments of the two stages; an empty list leaves the stage out.
struct OutputPlan {
  std::vector<std::string> journal;
  std::vector<std::string> encoder;
  /// Whether a front end reads the events and shows the notices itself.
  bool has_front_end = false;
  bool is_quiet = false;
  bool resumes = false;
};

/// The way of every event: raider-journal tee, then raider-encode, then stdout.
class Output {
 public:
  /// A session to resume that is locked or unknown is an Error here, before any output.
  Output(EventLoop& event_loop, const Keys& keys, const OutputPlan& plan);

  /// Adds the time and takes out keys. It goes out when the loop next waits.
  void emit(Json event);
  /// A warning for the person.
  void notice(const std::string& text);
  /// Whether an encoder or a front end tells the person of notices and refusals, or
  /// nobody is to be told.
  [[nodiscard]] bool has_presenter() const { return shows_notices_ || is_quiet_; }
  /// The id of the session, once the journal has opened it; empty if there is none, or none yet.
  std::string await_session();
  [[nodiscard]] std::string session_id() const { return session_["id"].text(); }
  [[nodiscard]] std::string session_path() const { return session_["path"].text(); }
  /// Waits until every `tool.call` so far is in the journal, or cannot be.
  void await_calls_recorded();
  /// Waits until every event so far is in the journal, or cannot be. Call it before reading the
  /// journal.
  void await_all_recorded();

  /// Ends the stream. `is_done` tells when the stages have written all of it. From here on
  /// only words for the person get out, on stderr.
  void close();
  [[nodiscard]] bool is_done() const;
  /// Whether the last stage is still at work, and so may be held up by a slow reader.
  [[nodiscard]] bool may_await_reader() const;
  /// Whether the person has been told of `error` by way of the stream.
  [[nodiscard]] bool has_shown(const std::string& error) const {
    return shows_errors_ && error == last_error_;
  }

 private:
  struct Stage {
    Child child;
    Poller::Watch exit;
  };

  Fd start(std::optional<Stage>& stage, Command command, int out,
           void (Output::*on_exit)(ExitStatus));
  void start_journal(const std::vector<std::string>& arguments);
  /// Sends events past the journal, so that the end of the run still comes out.
  void bypass_journal();
  void on_journal_status(const Json& status);
  void on_journal_exit(ExitStatus status);
  void on_encoder_exit(ExitStatus status);
  void flush();
  void fail_to_write(const std::string& problem);
  void await_journal(const std::function<bool()>& done);

  EventLoop& event_loop_;
  const Keys& keys_;
  bool has_encoder_;
  bool shows_notices_;
  bool is_quiet_;
  bool shows_errors_;
  std::optional<Stage> encoder_;
  std::optional<Stage> journal_;
  std::optional<RecordReader> journal_status_;
  /// Where the journal writes, kept so that the end of the run gets out if the journal dies.
  Fd behind_journal_;
  std::optional<LineWriter> writer_;
  std::string pending_;
  Poller::Watch flush_;
  Poller::Watch hangup_;
  /// The journal's word on the session, which is due once a run has started.
  Json session_;
  bool is_session_due_;
  int unrecorded_calls_ = 0;
  bool last_run_completed_ = true;
  std::string last_error_;
  bool closed_ = false;
};

}  // namespace raider
