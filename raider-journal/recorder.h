#pragma once

#include <optional>
#include <string>

#include "session.h"

namespace raider {

/// Decides what of a stream goes into a session, and writes it there.
class Recorder {
 public:
  struct Copy {
    /// This line is to be passed on, and has its newline.
    std::string line;
    bool is_in_journal = false;
  };

  explicit Recorder(Session session) : session_(std::move(session)) {}

  /// A failed write is a warning, once in each run.
  Copy take(Json event);

 private:
  bool append(std::string_view line);

  Session session_;
  /// Names the current run, and is empty between runs.
  std::string run_;
  bool has_warned_ = false;
};

}  // namespace raider
