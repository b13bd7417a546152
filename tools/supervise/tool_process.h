#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/jsonl.h"
#include "common/line_writer.h"
#include "common/tool/log_tail.h"
#include "launch.h"

namespace raider {

/// A `tool.result`, its content cut to the size that a result may have.
Json tool_result(std::string_view call, std::string_view status, std::string_view content);

/// One started tool. Whatever it does, exactly one `tool.result` goes to `out`.
class ToolProcess {
 public:
  ToolProcess(Poller& poller, LineWriter& out, const Launch& launch)
      : ToolProcess(poller, out, launch, Pipe::for_writer(), Pipe::create(), Pipe::create()) {}

  [[nodiscard]] const std::string& call() const { return call_; }
  /// Its call has no result yet.
  [[nodiscard]] bool is_open() const { return !answered_; }
  /// Nothing more can come of it.
  [[nodiscard]] bool is_over() const { return exited_ && !(is_jsonl_ && stdout_); }
  [[nodiscard]] bool has_pid(pid_t pid) const { return !exited_ && pid == child_.pid(); }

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

  ToolProcess(Poller& poller, LineWriter& out, const Launch& launch, Pipe in, Pipe output,
              Pipe errors);

  void start_clock();
  void read_stdout();
  void read_stderr();
  void take_records();
  void take_record(Json record);
  void stop(std::string_view status, std::string_view problem);
  void refuse_output(std::string_view problem);
  void kill() const;
  void conclude(ExitStatus status);
  void finish(const Json& result);

  Poller& poller_;
  LineWriter& out_;
  std::string call_;
  std::string name_;
  bool is_jsonl_;
  bool is_sandboxed_;
  double timeout_;
  LineWriter stdin_;
  Child child_;
  Fd stdout_;
  Fd stderr_;
  Poller::Watch stdout_watch_;
  Poller::Watch stderr_watch_;
  Poller::Watch timer_;
  LineBuffer lines_;
  std::string printed_;
  LogTail complaints_{64 * KiB};
  std::optional<Verdict> verdict_;
  bool answered_ = false;
  bool exited_ = false;
};

}  // namespace raider
