// raider-tool-monitor: runs a command in the background, and turns its lines into notifications.
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "common/os/clock.h"
#include "common/tool/job.h"
#include "common/tool/log_tail.h"
#include "line_batch.h"
#include "notice_allowance.h"
#include "shell.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "monitor",
  "description": "Run a command in the background, and be told of each line that it prints. A flood stops it.",
  "parameters": {"type": "object", "required": ["description", "command"], "properties": {
    "description": {"type": "string"},
    "command": {"type": "string"},
    "timeout_ms": {"type": "number"}}},
  "effect": "code", "command": "command", "protocol": "jsonl",
  "claude": {"names": ["Monitor"]}
})";

constexpr double batch_seconds = 0.2;
constexpr std::size_t max_error_lines = 20;
constexpr std::size_t max_error_bytes = 8000;

double seconds_of(const ToolCall& call) {
  const double asked = call.arguments.json()["timeout_ms"].number(300'000) / 1000;
  return std::clamp(asked, 1.0, call.context.interactive ? 1800.0 : 600.0);
}

class Monitor {
 public:
  explicit Monitor(ToolCall& call)
      : call_(call),
        label_(one_line(call.arguments.text("description"), 200)),
        command_(command_of(call)),
        job_(Job::create("monitor", command_)),
        shell_(
            poller_, command_, call.context.root,
            [this](std::string_view bytes) { take_output(bytes); }, errors_.write.get()) {}

  void run() {
    const double seconds = seconds_of(call_);
    write_record(STDOUT_FILENO, record("job.started", {{"id", job_.id()}, {"awaited", true}}));
    call_.finish({.content = fmt::format("Started {} for at most {:g} seconds. Notifications will "
                                         "come by themselves; kill_shell stops it.",
                                         job_.id(), seconds)});
    const std::array watches{
        poller_.on_readable(errors_.read.get(), [this] { error_tail_.fill(errors_.read.get()); }),
        poller_.on_readable(job_.stop_requests(), [this] { verdict_ = "was stopped"; }),
        poller_.after(seconds, [this] { verdict_ = "was stopped at its time limit"; })};
    poller_.wait_until([this] { return shell_.status() || shell_.interrupted() || verdict_; });
    const bool killed = !shell_.status();
    shell_.stop(shell_.interrupted() ? interrupt_grace_seconds : kill_grace_seconds);
    report_end({.killed = killed, .exit_code = shell_.status()->shell_code()});
  }

 private:
  void take_output(std::string_view bytes) {
    job_.append(bytes);
    batch_.append(bytes);
    if (!batch_.empty() && !batch_timer_)
      batch_timer_ = poller_.after(batch_seconds, [this] { report_batch(); });
  }

  void report_batch() {
    batch_timer_.reset();
    if (allowance_.take(steady_seconds()))
      notify("printed", {{"event", batch_.take()}});
    else
      verdict_ = "was stopped because it printed too often: filter its output";
  }

  void report_end(JobEnd end) {
    std::vector<Tagged> elements{{"status", end.status()}};
    batch_.end_line();
    if (!batch_.empty()) elements.emplace_back("event", batch_.take());
    if (end.status() == "failed") elements.emplace_back("stderr", last_errors());
    notify(end.killed && verdict_ ? *verdict_ : end.text(), elements);
    write_record(STDOUT_FILENO, record("job.ended", {{"id", job_.id()}}));
    job_.record_end(end);
  }

  std::string last_errors() {
    if (is_ready(errors_.read.get(), POLLIN)) error_tail_.fill(errors_.read.get());
    return error_tail_.last_lines(max_error_lines);
  }

  void notify(std::string_view what, std::vector<Tagged> elements) {
    elements.emplace_back("summary", fmt::format("The monitor \"{}\" {}", label_, what));
    print_job_notice(job_, call_.context.call, std::move(elements));
  }

  ToolCall& call_;
  std::string label_;
  std::string command_;
  Job job_;
  LineBatch batch_;
  NoticeAllowance allowance_;
  LogTail error_tail_{max_error_bytes};
  /// Why it has to stop.
  std::optional<std::string> verdict_;
  Pipe errors_ = Pipe::create();
  Poller poller_;
  Poller::Watch batch_timer_;
  Shell shell_;
};

}  // namespace

int main(int argc, char** argv) {
  return tool_main(argc, argv, {.description = description, .run = [](ToolCall& call) {
                                  Monitor(call).run();
                                  return ToolResult{};
                                }});
}
