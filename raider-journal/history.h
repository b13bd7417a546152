#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reader.h"

namespace raider {

/// What a resume restores.
struct History {
  enum class Depth {
    answers,  ///< the messages of the runs that got an answer
    full,     ///< also tool calls, their results and the other runs
  };

  /// Each is well-formed, and each call has one result. A message may have a `preface`.
  std::vector<Json> records;
  /// The items of the task tools.
  Json todos = Json::array();
  /// Where the conversation went on last and with which rights; see LastRun.
  Json last_run;
  /// What the crash rules found, less what an earlier resume has told.
  std::vector<std::string> notes;

  /// Throws a UsageError for anything but "answers" and "full".
  static Depth depth_named(const std::string& name);
  /// Reads to the end.
  static History read(JournalReader& reader, Depth depth);

  [[nodiscard]] std::size_t messages() const;
};

}  // namespace raider
