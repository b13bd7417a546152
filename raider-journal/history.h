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

  /// Ready for raider-engine: each is well-formed, and each call has one result.
  std::vector<Json> records;
  /// The items of the task tools.
  Json todos = Json::array();

  /// Reads to the end.
  static History read(JournalReader& reader, Depth depth);

  [[nodiscard]] std::size_t messages() const;
};

}  // namespace raider
