#pragma once

#include <memory>

#include "config/settings.h"
#include "stages/stages.h"

namespace raider {

/// Our end of `raider-checkpoint record`, which lives from a run's first change to its end.
/// Whatever goes wrong there is a warning.
class Checkpoints {
 public:
  Checkpoints(Stages& stages, const Options& options, const Settings& settings);
  Checkpoints(const Checkpoints&) = delete;
  Checkpoints& operator=(const Checkpoints&) = delete;
  ~Checkpoints();

  /// Returns once what this call may change can be brought back.
  void before(const ToolInvocation& invocation);
  /// The same for the `change.due` of a subagent. It holds up the whole loop, because the call
  /// is the next record.
  void before_foreign(const Json& change);
  [[nodiscard]] bool is_recording() const { return recorder_ != nullptr && !has_failed_; }
  /// While recording: between these times the run has changed nothing.
  void note_pause(double from, double to);
  void end_run();

  /// For /undo: takes back the last run of this session that still stands, and says what it did.
  std::string undo();

 private:
  struct Recorder;

  void announce(const Json& change);
  void block_until(const std::function<bool()>& done);

  Stages& stages_;
  const Settings& settings_;
  bool is_on_;
  std::unique_ptr<Recorder> recorder_;
  bool has_failed_ = false;
};

}  // namespace raider
