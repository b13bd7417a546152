#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "common/json/jsonl.h"
#include "common/json/line_writer.h"
#include "common/os/late_output.h"
#include "common/tool/log_tail.h"
#include "launch.h"
#include "piped_child.h"

namespace raider {

/// One started tool. Whatever it does, exactly one `tool.result` goes to `out`.
class ToolProcess {
 public:
  /// `stood_by` is the process for it, if that runs already.
  ToolProcess(Poller& poller, LineWriter& out, ToolInvocation launch,
              std::optional<PipedChild> stood_by);

  [[nodiscard]] const ToolInvocation& launch() const { return launch_; }
  /// Tells whether the tool's call has no result yet.
  [[nodiscard]] bool is_open() const { return !answered_; }
  [[nodiscard]] bool is_working() const { return is_open() || has_job_; }
  /// Nothing more can come of it.
  [[nodiscard]] bool is_over() const {
    return exited_ && answered_ && !(launch_.is_jsonl && process_.out);
  }
  [[nodiscard]] bool has_pid(pid_t pid) const { return !exited_ && pid == process_.child.pid(); }
  /// True once, after a result with which the tool has offered to be started ahead.
  bool take_offer() { return std::exchange(offers_standby_, false); }

  void answer(const Json& answer);
  void cancel();
  void on_exit();
  /// Gives the result without waiting, once all processes were ended from outside.
  void abandon();

 private:
  /// Why we are ending the tool.
  struct Verdict {
    std::string status;
    std::string reason;
  };

  void start_clock();
  void read_stdout();
  void read_stderr();
  void close_stdout();
  void end_jobs();
  void take_records();
  void take_record(Json record);
  void stop(std::string_view status, std::string_view problem);
  void refuse_output(std::string_view problem);
  void kill() const;
  void drain();
  void await_late_output();
  void conclude();
  void finish(Json result);

  Poller& poller_;
  LineWriter& out_;
  ToolInvocation launch_;
  PipedChild process_;
  LineWriter stdin_;
  Poller::Watch stdout_watch_;
  Poller::Watch stderr_watch_;
  Poller::Watch timer_;
  std::optional<LateOutput> late_output_;
  LineBuffer lines_;
  std::string printed_;
  LogTail complaints_{64 * KiB};
  std::optional<Verdict> verdict_;
  std::set<std::string> awaited_jobs_;
  ExitStatus status_;
  bool offers_standby_ = false;
  bool has_job_ = false;
  bool answered_ = false;
  bool exited_ = false;
};

}  // namespace raider
