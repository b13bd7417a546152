// raider-tool-bash: runs a command. It stays on as the owner of one that goes to the background.
#include <unistd.h>

#include "common/os/files.h"
#include "common/os/paths.h"
#include "common/tool/job.h"
#include "common/tool/progress.h"
#include "common/tool/read_records.h"
#include "common/tool/tool.h"
#include "excerpt.h"
#include "shell.h"
#include "spool.h"

using namespace raider;

namespace {

constexpr std::string_view description = R"({
  "name": "bash",
  "description": "Run a command in a fresh bash; cd and variables do not carry over. No stdin or terminal. At the timeout it moves to the background.",
  "parameters": {"type": "object", "required": ["command"], "properties": {
    "command": {"type": "string"},
    "description": {"type": "string"},
    "timeout": {"type": "integer", "description": "Seconds; default 120, at most 600"},
    "run_in_background": {"type": "boolean", "description": "You are told when it ends"},
    "working_directory": {"type": "string"},
    "outside_sandbox": {"type": "string", "description": "Only if sandboxed: why it must run outside"}}},
  "effect": "code", "command": "command", "protocol": "jsonl", "timeout": 610,
  "role": "run_shell", "leaves_sandbox": "outside_sandbox", "unlisted": ["description"],
  "core": {"description": "Run a shell command, such as a script, a test or git."},
  "claude": {"names": ["Bash"], "milliseconds": ["timeout"]},
  "aliases": {
    "names": ["shell", "shell_command", "exec_command", "run_shell_command", "run_command", "execute_command"],
    "arguments": {"cmd": "command", "workdir": "working_directory", "cwd": "working_directory",
                  "directory": "working_directory", "dir_path": "working_directory",
                  "is_background": "run_in_background", "background": "run_in_background",
                  "justification": "description"},
    "milliseconds": {"timeout_ms": "timeout", "yield_time_ms": "timeout"},
    "anyway": {"dangerouslyDisableSandbox": false, "tty": false, "login": false,
               "sandbox_permissions": "use_default", "with_escalated_permissions": false}}
})";

constexpr std::size_t max_notice_characters = 2000;

std::string directory_of(const ToolCall& call) {
  std::string directory =
      join_path(call.context.root, call.arguments.text("working_directory", "."));
  if (!is_directory(directory)) throw Error("no such directory '{}'", directory);
  return directory;
}

std::string with_output(std::string_view headline, const std::string& output) {
  return fmt::format("{}{}{}", headline, output.empty() ? "" : "\n", output);
}

/// A file that the command names, and of which `cat` showed all, counts as read.
void note_shown_files(const std::string& command, const std::string& directory,
                      std::string_view shown) {
  constexpr std::size_t max_command_size = 1000;
  if (command.size() > max_command_size || !contains(command, "cat ")) return;
  for (const std::string& word : split(replace_all(command, ";", " "), ' ')) {
    try {
      const std::string path = join_path(directory, word);
      if (!is_regular_file(path)) continue;
      const std::string bytes = read_file(path, shown.size() + 1);
      if (contains(shown, trim(bytes))) note_as_read(real_path(path), {}, bytes);
    } catch (const Error&) {
      continue;  // it is larger than the output, or we may not read it
    }
  }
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
        directory_(directory_of(call)),
        shell_(poller_, command_, directory_, [this](std::string_view bytes) {
          if (has_ended_) return;
          spool_.append(bytes);
          if (!job_) progress_.append(bytes);
          job_ ? job_->append(bytes) : output_->append(bytes);
        }) {}

  void run() {
    if (job_)
      run_in_background("Started", "");
    else
      run_in_foreground();
    has_ended_ = true;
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
    const bool is_in_time = poller_.wait_until([this] { return is_over(); }, timeout_);
    progress_.stop();
    if (!is_in_time && is_supervised_) {
      job_ = Job::create("bash", command_);
      return run_in_background(fmt::format("Still running after {:g} seconds, now", timeout_),
                               shown(output_->content(), excerpt_size(call_.context)));
    }
    const bool has_exited = shell_.status().has_value();
    if (!has_exited) shell_.stop(interrupt_grace_seconds);
    const std::string output = shown(output_->content(), excerpt_size(call_.context));
    note_shown_files(command_, directory_, output);
    if (has_exited && shell_.status()->ok())
      return call_.finish({.content = output.empty() ? "(no output)" : output});
    std::string headline = shell_.interrupted() ? "Stopped" : "Stopped at the timeout";
    if (has_exited) headline = fmt::format("Exit code {}", shell_.status()->shell_code());
    call_.finish({.content = with_output(headline, output), .failed = true});
  }

  [[nodiscard]] std::string shown(const Output& output, std::size_t size) const {
    // The spool's lines are those of `output` only if nobody has taken any from the job.
    const bool needs_whole = !output.tail.empty() && !job_;
    return excerpt(
        output,
        {.size = size, .spool = spool_.name(), .whole = needs_whole ? spool_.content() : ""});
  }

  void run_in_background(std::string_view how, const std::string& output_so_far) {
    spool_.open();
    job_->set_spool(spool_.name());
    write_record(STDOUT_FILENO,
                 record("job.started", {{"id", job_->id()}, {"label", one_line(label_, 200)}}));
    call_.finish({.content = with_output(
                      fmt::format("{} in the background with the id {}. bash_output reads its "
                                  "output, kill_shell stops it.",
                                  how, job_->id()),
                      output_so_far)});
    bool must_stop = false;
    const Poller::Watch requests =
        poller_.on_readable(job_->stop_requests(), [&] { must_stop = true; });
    poller_.wait_until([&] { return must_stop || is_over(); });
    const bool killed = !shell_.status();
    if (killed) shell_.stop(must_stop ? kill_grace_seconds : interrupt_grace_seconds);
    const JobEnd end{.killed = killed, .exit_code = shell_.status()->shell_code()};
    std::vector<Tagged> elements{{"status", end.status()},
                                 {"summary", fmt::format("The background command \"{}\" {}",
                                                         one_line(label_, 200), end.text())}};
    if (std::string output = shown(job_->peek_output(), max_notice_characters); !output.empty())
      elements.emplace_back("output", std::move(output));
    // First, so that the notice is ahead of the result of a call that waits for this job.
    print_job_notice(*job_, call_.context.call, std::move(elements));
    write_record(STDOUT_FILENO, record("job.ended", {{"id", job_->id()}}));
    job_->record_end(end);
  }

  ToolCall& call_;
  std::string command_;
  std::string label_;
  double timeout_;
  bool is_supervised_;
  std::optional<Job> job_;
  std::string directory_;
  Spool spool_{excerpt_size(call_.context)};
  /// What a process that was left behind prints from then on is for nobody.
  bool has_ended_ = false;
  std::unique_ptr<OutputBuffer> output_ = std::make_unique<OutputBuffer>();
  Poller poller_;
  Progress progress_{poller_};
  Shell shell_;
};

}  // namespace

int main(int argc, char** argv) {
  return tool_main(argc, argv, {.description = description, .run = [](ToolCall& call) {
                                  BashCall(call).run();
                                  return ToolResult{};
                                }});
}
