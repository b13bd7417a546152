#include "runs/run.h"

#include <unistd.h>

#include <csignal>

#include "common/os/clock.h"
#include "common/raider/install.h"
#include "common/raider/program.h"
#include "runs/launch.h"
#include "runs/logs.h"

namespace raider {
namespace {

constexpr double kill_grace_seconds = 5;
/// The run of a Hall that was killed holds its session for a moment longer.
constexpr double lock_patience_seconds = 10;

}  // namespace

Run::Run(const Workshop& shop, Mission its_mission, std::function<void(const RunResult&)> on_end)
    : mission(std::move(its_mission)),
      shop_(shop),
      on_end_(std::move(on_end)),
      session_(mission.attendance ? mission.attendance->session
                                  : shop.ledger.session_of(mission.binding)),
      binds_(!mission.binding.empty() && !mission.attendance),
      started_(steady_seconds()) {
  const std::string log_path = shop.layout.slot_log(mission.slot);
  rotate_log(log_path, shop.config.max_log_size);
  log_ = open_log(log_path);
  write_all(log_.get(), log_mark(mission.id, "started"));
  const Fd events = open_log(shop.layout.events(mission.id));
  Pipe pipe = Pipe::for_writer();
  encoder_.emplace(
      Child::spawn({.argv = {find_program("raider-encode"), "--stream-json"},
                    .descriptors = {{0, pipe.read.get()}, {1, events.get()}, {2, log_.get()}}}));
  encoder_exit_ = encoder_->exit_fd();
  events_.emplace(shop.poller, std::move(pipe.write));
  launch();
}

void Run::launch() {
  RpcCommand command = raider_command(shop_.layout, shop_.config, mission, shop_.keys);
  if (!session_.empty()) command.argv.push_back("--session=" + session_);
  command.descriptors[STDERR_FILENO] = log_.get();
  log_start_ = ::lseek(log_.get(), 0, SEEK_END);
  driver_ = std::make_unique<Coprocess>(
      shop_.poller, command,
      Coprocess::Handlers{
          .on_record = [this](const Json& event) { on_event(event); },
          .on_malformed = [this](const std::string& problem) { log_garbage(problem); },
          .on_exit = [this](ExitStatus status) { on_exit(status); }});
}

void Run::cancel() {
  if (!stopped_as_.empty()) return;
  stopped_as_ = "cancelled";
  send(record("cancel"));
  driver_->input().close();
  if (const double grace = shop_.config.cancel_grace; grace > 0)
    escalation_ = shop_.poller.after(grace, [this, grace] { term_then_kill(grace); });
}

void Run::terminate() {
  if (std::exchange(stopped_as_, "interrupted") != "interrupted")
    term_then_kill(kill_grace_seconds);
}

void Run::term_then_kill(double seconds) {
  driver_->signal(SIGTERM);
  escalation_ = shop_.poller.after(seconds, [this] { driver_->signal(SIGKILL); });
}

Json Run::summary() const {
  Json fields = mission.summary();
  return fields.set("pid", pid()).set_if_any("session", session_);
}

void Run::on_event(const Json& event) {
  const std::string type = event["type"].text();
  if (type == "ready") on_ready();
  if (type == "run.started" && event.has("session")) on_session(event["session"].text());
  if (type == "run.finished")
    result_ = {event["status"].text(), event["response"].text(), event["error"].text()};
  if (type == "reply") {
    if (event["id"] != "mission") return;
    if (event.has("error")) result_ = {.status = "failed", .error = event["error"].text()};
    return driver_->input().close();
  }
  if (!is_among(type, {"ready", "message.delta", "reasoning.delta", "tool.preview"}))
    events_->send(event);
  if (mission.attendance) mission.attendance->on_event(event);
}

// Only now, so that an attempt which ends earlier is known to have done nothing.
void Run::on_ready() {
  is_ready_ = true;
  if (!stopped_as_.empty()) return;
  Json prompt = mission.attendance ? mission.attendance->prompt
                                   : record("prompt", {{"content", mission.text}});
  send(prompt.set("id", "mission").set("literal", true));
  if (!mission.attendance) driver_->input().close();  // so it knows that nobody can be asked
}

void Run::on_session(const std::string& session) {
  if (std::exchange(session_, session) == session || !binds_) return;
  Json fields = Json::object({{"binding", mission.binding}, {"session", session}});
  try {
    shop_.ledger.bind(mission.binding, session);
    shop_.bus.emit("session.bound", fields);
  } catch (const Error& error) {
    shop_.bus.emit("hall.session_error", fields.set("id", mission.id).set("error", error.what()));
  }
}

void Run::on_exit(ExitStatus status) {
  if (!tries_again(status)) return finish(status);
  next_step_ = shop_.poller.after(0.1, [this, status] {
    if (!stopped_as_.empty()) return finish(status);
    try {
      launch();
    } catch (const Error& error) {
      result_ = {.status = "failed", .error = error.what()};
      finish(status);
    }
  });
}

bool Run::tries_again(ExitStatus status) {
  const bool is_locked = status.code == static_cast<int>(Exit::locked);
  const bool is_gone = status.code == static_cast<int>(Exit::usage);
  if (is_ready_ || session_.empty() || !stopped_as_.empty() || (!is_locked && !is_gone))
    return false;
  if (is_locked && steady_seconds() - started_ < lock_patience_seconds) return true;
  if (mission.attendance) return false;  // its client can be told
  shop_.bus.emit("hall.session_error", Json::object({{"id", mission.id},
                                                     {"binding", mission.binding},
                                                     {"error", explain_exit(status)}}));
  session_.clear();
  if (is_locked) binds_ = false;
  return true;
}

void Run::finish(ExitStatus status) {
  escalation_.reset();
  result_.exit = status;
  if (result_.status.empty()) result_.status = stopped_as_.empty() ? "failed" : stopped_as_;
  if (result_.status == "failed" && result_.error.empty()) result_.error = explain_exit(status);
  events_->close();
  next_step_ = shop_.poller.on_readable(encoder_exit_, [this] {
    encoder_->wait();
    std::exchange(on_end_, nullptr)(std::exchange(result_, {}));
  });
}

void Run::log_garbage(std::string_view problem) const {
  const std::string line = "raider printed garbage, " + std::string(problem) + '\n';
  [[maybe_unused]] const ssize_t written = ::write(log_.get(), line.data(), line.size());
}

std::string Run::explain_exit(ExitStatus status) const {
  std::string said(4 * KiB, '\0');
  const ssize_t size = ::pread(log_.get(), said.data(), said.size(), log_start_);
  said.resize(static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
  return exit_explanation(said.substr(0, said.find("[hall] ")), status);
}

}  // namespace raider
