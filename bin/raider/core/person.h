#pragma once

#include <optional>

#include "common/json/json.h"

namespace raider {

/// Whoever answers questions. A run without one refuses what it would ask.
class Person {
 public:
  virtual ~Person() = default;
  [[nodiscard]] virtual bool is_there() const = 0;
  /// Waits for the answer to `question`, an event just emitted; empty if none can come.
  virtual std::optional<Json> answer_to(const Json& question) = 0;
};

}  // namespace raider
