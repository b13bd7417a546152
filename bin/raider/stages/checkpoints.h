#pragma once

#include <memory>
#include <optional>

#include "config/settings.h"
#include "core/person.h"
#include "stages/stages.h"

namespace raider {

/// Says what to take back of a session's last run that still stands.
struct UndoRequest {
  /// With no paths, all changes are taken back.
  std::vector<std::string> paths;
  /// A partial undo goes on without what cannot be restored.
  bool is_partial = false;
  /// It takes back all runs from this time on instead, in seconds since the epoch.
  std::optional<double> since;
};

/// Our end of `raider-checkpoint record`, which lives from a run's first change to its end.
/// Whatever goes wrong there is a warning.
class Checkpoints {
 public:
  Checkpoints(Stages& stages, const Options& options, const Settings& settings);
  Checkpoints(const Checkpoints&) = delete;
  Checkpoints& operator=(const Checkpoints&) = delete;
  /// Closes a checkpoint that is still open, once the run's processes have ended.
  ~Checkpoints();

  /// Whether this call is a shell command that can change no file.
  static bool only_reads_or_sleeps(const ToolInvocation& invocation);

  /// Returns once what this call may change can be brought back.
  void before(const ToolInvocation& invocation);
  /// Does what `before` does for the `change.due` of a subagent. It holds up the whole loop,
  /// because the call is the next record.
  void before_foreign(const Json& change);
  [[nodiscard]] bool is_recording() const { return recorder_ != nullptr && !has_failed_; }
  /// While recording: between these times the run has changed nothing.
  void note_pause(double from, double to);
  /// Closes the checkpoint. That of a one-shot run stays open if its processes are still to be
  /// ended.
  void end_run();

  /// Returns what it did. `person` may be null, and is asked about files that only the time ties to
  /// the run. Throws an Error if nothing is undone.
  std::string undo(const UndoRequest& request, Person* person);
  /// Returns a git diff of all that the session has changed. Throws an Error.
  std::string diff();

 private:
  struct Recorder;

  void announce(Json change);
  void tell(const Json& record);
  void close(std::function<void(const std::string&)> notice);
  void block_until(const std::function<bool()>& done);

  Stages& stages_;
  const Settings& settings_;
  bool is_on_;
  bool has_front_end_;
  std::unique_ptr<Recorder> recorder_;
  bool has_failed_ = false;
};

}  // namespace raider
