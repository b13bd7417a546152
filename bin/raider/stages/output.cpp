#include "stages/output.h"

#include <unistd.h>

#include <csignal>

#include "common/os/clock.h"
#include "common/raider/install.h"
#include "common/raider/program.h"

namespace raider {
namespace {

constexpr int status_descriptor = 3;
constexpr int journal_patience_seconds = 30;

Command stage_command(std::string_view name, const std::vector<std::string>& arguments) {
  // In our group, so that they may write to the terminal, but deaf to the signals that reach it.
  Command command{.argv = arguments, .group = Group::ours, .blocks_signals = true};
  command.argv.insert(command.argv.begin(), find_program(name));
  return command;
}

}  // namespace

Output::Output(EventLoop& event_loop, const Keys& keys, const OutputPlan& plan)
    : event_loop_(event_loop),
      keys_(keys),
      has_encoder_(!plan.encoder.empty()),
      shows_notices_(plan.has_front_end || has_encoder_),
      is_quiet_(plan.is_quiet),
      shows_errors_(is_among("--text", plan.encoder)),
      is_session_due_(plan.resumes) {
  behind_journal_ = plan.encoder.empty()
                        ? Fd::duplicate(STDOUT_FILENO)
                        : start(encoder_, stage_command("raider-encode", plan.encoder),
                                STDOUT_FILENO, &Output::on_encoder_exit);
  if (plan.journal.empty())
    writer_.emplace(event_loop_.poller(), std::move(behind_journal_));
  else
    start_journal(plan.journal);
  hangup_ = event_loop_.poller().on_hangup(STDOUT_FILENO, [this] { event_loop_.lose_reader(); });
  if (!plan.resumes) return;
  await_session();
  const std::string error = session_["error"].text();
  if (session_["type"] == "session.locked") throw LockedError("{}", error);
  if (session_["type"] == "session.unknown") throw UsageError("{}", error);
  if (session_["type"] == "session.failed") throw Error("{}", error);
}

Fd Output::start(std::optional<Stage>& stage, Command command, int out,
                 void (Output::*on_exit)(ExitStatus)) {
  Pipe in = Pipe::create();
  command.descriptors.insert({{STDIN_FILENO, in.read.get()}, {STDOUT_FILENO, out}});
  stage.emplace(Child::spawn(command));
  stage->exit = event_loop_.poller().on_readable(stage->child.exit_fd(), [this, &stage, on_exit] {
    const ExitStatus status = stage->child.wait();
    stage.reset();
    (this->*on_exit)(status);
  });
  return std::move(in.write);
}

void Output::start_journal(const std::vector<std::string>& arguments) {
  Pipe status = Pipe::create();
  Command command = stage_command("raider-journal", arguments);
  command.argv.insert(command.argv.end(), {"--status-fd", std::to_string(status_descriptor)});
  command.descriptors[status_descriptor] = status.write.get();
  journal_status_.emplace(
      event_loop_.poller(), std::move(status.read),
      RecordReader::Handlers{.on_record = [this](const Json& told) { on_journal_status(told); },
                             .on_malformed =
                                 [this](const std::string& problem) {
                                   event_loop_.fail("error",
                                                    "raider-journal printed garbage, " + problem);
                                 }});
  Fd in = start(journal_, command, behind_journal_.get(), &Output::on_journal_exit);
  in.never_block();
  writer_.emplace(event_loop_.poller(), std::move(in));
}

void Output::emit(Json event) {
  if (closed_) {
    if (is_among(event["type"].text(), {"notice", "hook.message"}))
      warn(keys_.redacted(event["text"]).text());
    return;
  }
  if (event["type"] == "tool.call" && journal_) ++unrecorded_calls_;
  if (event["type"] == "run.started" && journal_) is_session_due_ = true;
  if (event["type"] == "run.finished") {
    last_run_completed_ = event["status"] == "completed";
    last_error_ = event["error"].text();
  }
  std::string line = event.set("time", epoch_seconds()).dump();
  if (keys_.is_in(line)) line = keys_.redacted(event).dump();
  pending_.append(line).append("\n");
  // One write for a burst of events, and after the engine or a tool has got its work.
  if (!flush_) flush_ = event_loop_.poller().after(0, [this] { flush(); });
}

void Output::notice(const std::string& text) {
  if (shows_notices_)
    emit(record("notice", {{"text", text}}));
  else if (!is_quiet_)
    warn(text);
}

void Output::flush() {
  flush_.reset();
  writer_->write(pending_);
  pending_.clear();
  if (const std::string problem = writer_->problem(); !problem.empty()) fail_to_write(problem);
  if (!journal_ && !has_encoder_ && writer_->error() == EPIPE) event_loop_.lose_reader();
}

void Output::fail_to_write(const std::string& problem) {
  event_loop_.fail("error", "cannot write to standard output: " + problem);
}

std::string Output::await_session() {
  if (is_session_due_ && session_.is_null()) await_journal([this] { return !session_.is_null(); });
  return session_id();
}

void Output::await_calls_recorded() {
  await_journal([this] { return unrecorded_calls_ <= 0; });
}

void Output::await_all_recorded() {
  if (!journal_) return;
  ++unrecorded_calls_;
  emit(record("record.sync"));
  await_calls_recorded();
}

void Output::await_journal(const std::function<bool()>& done) {
  flush();
  // Second by second, so that a time in which we were suspended counts as one.
  for (int second = 0; second < journal_patience_seconds && !done(); ++second)
    event_loop_.wait(done, 1);
  if (done()) return;
  event_loop_.fail("error", fmt::format("raider-journal did not confirm a record in {} seconds",
                                        journal_patience_seconds));
  if (journal_) journal_->child.signal(SIGKILL);
  bypass_journal();
  event_loop_.check();
}

void Output::bypass_journal() {
  if (!behind_journal_) return;
  writer_.emplace(event_loop_.poller(), std::move(behind_journal_));
  if (has_encoder_) writer_->write(std::string(takeover_record) + '\n');
}

void Output::on_journal_status(const Json& status) {
  const Json type = status["type"];
  if (type == "record.written" || type == "record.failed") --unrecorded_calls_;
  if (type.text().starts_with("session.")) session_ = status;
  if (type == "session.failed") notice("this run is not recorded: " + status["error"].text());
  if (type == "output.failed") fail_to_write(status["error"].text());
  // An encoder tells by its exit whether the reader left or it broke.
  if (type == "output.closed" && !has_encoder_) event_loop_.lose_reader();
}

void Output::on_journal_exit(ExitStatus status) {
  journal_status_->drain();
  if (closed_ && status.ok()) return;
  if (status.signal == SIGPIPE && event_loop_.is_leaving()) return;
  event_loop_.fail("error", "raider-journal " + status.text());
  bypass_journal();
}

void Output::on_encoder_exit(ExitStatus status) {
  if (status.signal == SIGPIPE) return event_loop_.lose_reader();
  const bool tells_outcome = shows_errors_ && status.code == 1 && !last_run_completed_;
  if (closed_ && (status.ok() || tells_outcome)) return;
  shows_errors_ = false;
  event_loop_.fail("error",
                   fmt::format("raider-encode{} {}",
                               journal_ && status.code == 1 ? ", reading from raider-journal," : "",
                               status.text()));
}

void Output::close() {
  if (closed_) return;
  flush();
  closed_ = true;
  hangup_.reset();
  behind_journal_.close();
  writer_->close();
}

bool Output::may_await_reader() const { return has_encoder_ ? encoder_.has_value() : !is_done(); }

bool Output::is_done() const { return !journal_ && !encoder_ && writer_->backlog() == 0; }

}  // namespace raider
