// raider-tool-bash: runs a command. It stays on as the owner of one that goes to the background.
#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/tool/job.h"
#include "common/tool/tool.h"
#include "shell.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "bash",
  "description": "Run a command in a fresh bash; cd and variables do not carry over. No stdin or terminal. Returns stdout and stderr, cut in the middle past 30000 characters. A command still running at the timeout moves to the background.",
  "parameters": {"type": "object", "required": ["command"], "properties": {
    "command": {"type": "string"},
    "description": {"type": "string", "description": "What it does, in a few words"},
    "timeout": {"type": "integer", "description": "Seconds; default 120, at most 600"},
    "run_in_background": {"type": "boolean", "description": "Return an id at once; you are told when it ends"},
    "working_directory": {"type": "string", "description": "Default: the root"}}},
  "effect": "code", "command": "command", "protocol": "jsonl", "timeout": 610,
  "role": "run_shell",
  "claude": {"names": ["Bash"], "milliseconds": ["timeout"]}
})";

std::string directory_of(const ToolCall& call) {
  std::string directory =
      join_path(call.context.root, call.arguments.text("working_directory", "."));
  if (!is_directory(directory)) throw Error("no such directory '{}'", directory);
  return directory;
}

ToolResult failure(std::string_view headline, const std::string& output) {
  return {.content = fmt::format("{}{}{}", headline, output.empty() ? "" : "\n", output),
          .failed = true};
}

class BashCall {
 public:
  explicit BashCall(ToolCall& call)
      : call_(call),
        command_(command_of(call)),
        label_(call.arguments.text("description", command_)),
        timeout_(bounded_timeout(call.arguments.integer("timeout", 0), 120)),
        is_supervised_(state_path(StateScope::process, "").has_value()),
        job_(job_if_asked()),
        shell_(poller_, command_, directory_of(call), [this](std::string_view bytes) {
          job_ ? job_->append(bytes) : output_->append(bytes);
        }) {}

  void run() {
    if (job_)
      run_in_background("Started");
    else
      run_in_foreground();
    // `server &` would die of SIGPIPE at its next log line if nobody read it.
    if (is_supervised_)
      poller_.wait_until([this] { return !shell_.output_is_open() || shell_.interrupted(); });
    if (shell_.interrupted()) shell_.stop(interrupt_grace_seconds);
  }

 private:
  [[nodiscard]] bool is_over() const { return shell_.status() || shell_.interrupted(); }

  [[nodiscard]] std::optional<Job> job_if_asked() const {
    if (!call_.arguments.flag("run_in_background")) return std::nullopt;
    return Job::create("bash", command_);
  }

  void run_in_foreground() {
    if (!poller_.wait_until([this] { return is_over(); }, timeout_) && is_supervised_) {
      job_ = Job::create("bash", command_);
      job_->adopt_output(*output_);
      return run_in_background(fmt::format("Still running after {:g} seconds, now", timeout_));
    }
    const bool has_exited = shell_.status().has_value();
    if (!has_exited) shell_.stop(interrupt_grace_seconds);
    const std::string output = output_->take().text();
    if (!has_exited)
      call_.finish(failure(shell_.interrupted() ? "Stopped" : "Stopped at the timeout", output));
    else if (!shell_.status()->ok())
      call_.finish(failure(fmt::format("Exit code {}", shell_.status()->shell_code()), output));
    else
      call_.finish({.content = output.empty() ? "(no output)" : output});
  }

  void run_in_background(std::string_view how) {
    call_.finish({.content = fmt::format("{} in the background with the id {}. bash_output reads "
                                         "its output, kill_shell stops it.",
                                         how, job_->id())});
    bool must_stop = false;
    const Poller::Watch requests =
        poller_.on_readable(job_->stop_requests(), [&] { must_stop = true; });
    poller_.wait_until([&] { return must_stop || is_over(); });
    const bool killed = !shell_.status();
    if (killed) shell_.stop(must_stop ? kill_grace_seconds : interrupt_grace_seconds);
    const JobEnd end{.killed = killed, .exit_code = shell_.status()->shell_code()};
    // First, so that the notice is ahead of the result of a call that waits for this job.
    print_job_notice(*job_, call_.context.call,
                     {{"status", end.status()},
                      {"summary", fmt::format("The background command \"{}\" {}",
                                              one_line(label_, 200), end.text())}});
    job_->record_end(end);
  }

  ToolCall& call_;
  std::string command_;
  std::string label_;
  double timeout_;
  bool is_supervised_;
  std::optional<Job> job_;
  std::unique_ptr<OutputBuffer> output_ = std::make_unique<OutputBuffer>();
  Poller poller_;
  Shell shell_;
};

}  // namespace

int main(int argc, char** argv) {
  return tool_main(argc, argv, {.description = description, .run = [](ToolCall& call) {
                                  BashCall(call).run();
                                  return ToolResult{};
                                }});
}
