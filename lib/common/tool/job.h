#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/os/fd.h"
#include "common/tool/output.h"

namespace raider {

struct JobEnd {
  bool killed = false;
  int exit_code = 0;

  /// "completed", "failed" or "killed".
  [[nodiscard]] std::string status() const;
  /// The rest of a sentence about the job.
  [[nodiscard]] std::string text() const;
};

/// Work in the background, such as a command, as files in the state folder.
///
/// The tool that started it stays on as its owner, and holds the read end of a FIFO until the job
/// ends. Others write to that to ask for a stop and poll it to wait, so no process id is trusted.
class Job {
 public:
  enum class Kept { output, nothing };

  /// Takes the first free id of the form KIND_N and makes the caller the owner. Throws for a tool
  /// that runs alone.
  static Job create(std::string_view kind, std::string_view command, Kept kept = Kept::output);
  /// The ids of that kind whose owners live, oldest first.
  static std::vector<std::string> running(std::string_view kind);
  /// Empty if there is no such job.
  static std::optional<Job> open(const std::string& id);

  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] std::string command() const;
  [[nodiscard]] std::string spool() const;

  /// Gives the owner a descriptor that becomes readable once somebody wants the job stopped.
  [[nodiscard]] int stop_requests() const { return control_.get(); }
  /// Notes the name of a file in the state folder that has all of the output.
  void set_spool(std::string_view name);
  void append(std::string_view bytes);
  void record_end(JobEnd end);

  /// Empty while it runs; waits up to `seconds` for the end.
  std::optional<JobEnd> wait(double seconds);
  /// Waits for the end. Throws if it is not running, or does not stop.
  void stop();
  /// What is new. An unfinished character, or line, may be left for the next reader;
  /// `nothing` is for a job that has ended.
  enum class Leave { nothing, character, line };
  Output take_output(Leave leave);
  /// Returns the new output, but leaves it for the next reader too.
  [[nodiscard]] Output peek_output() const;

 private:
  struct Shared;

  Job(std::string id, Fd file, Fd control);
  void free_unused_space();

  std::string id_;
  Fd file_;
  Fd control_;
  std::shared_ptr<Shared> shared_;
};

using Tagged = std::pair<std::string_view, std::string>;

/// Prints a `job.notice`: a <task-notification> for the model, with these elements after the ids.
void print_job_notice(const Job& job, const std::string& call, std::vector<Tagged> elements);

/// Seconds from a tool's `timeout` argument: the fallback unless positive, and at most 600.
double bounded_timeout(std::int64_t seconds, int fallback);

}  // namespace raider
